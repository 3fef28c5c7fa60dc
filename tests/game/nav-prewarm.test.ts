import { expect, test, vi } from 'vitest';
import { prewarmNavTiles } from '../../src/game/ai/nav-prewarm.ts';
import { navAgentOf } from '../../src/game/ai/planning.ts';
import { vec } from '../../src/space/math/vector.ts';
import { findPath } from '../../src/space/navigation/find-path.ts';
import { play } from '../play.ts';

/** Returns the path across a long hall, and how many navigation tiles had to be built for it. */
async function firstSearch(room, prepare) {
  const rooms = { [room]: { min: [0, 0, 0], max: [30, 3, 8] } };
  const entities = { guard: { is: 'Guard', at: [1, 0, 1] }, crate: { is: 'Crate', at: [15, 0, 4] } };
  const game = await play({ rooms, entities }, [{ wait: 1 }]);
  const hash = game.hash();
  prepare(game);
  expect(game.hash()).toBe(hash);
  const tilesBuilt = vi.spyOn(game.space.terrain, 'blocksWithin');
  const agent = navAgentOf(game, game.world.named('guard'));
  const path = findPath(game.space, agent, vec(1, 0, 1), { point: vec(28, 0, 7), area: 1000 });
  return { path, tilesBuilt: tilesBuilt.mock.calls.length };
}

test('after prewarming, a guard finds the same path and builds no tile', async () => {
  const unprepared = await firstSearch('one', () => {});
  expect(unprepared.tilesBuilt).toBeGreaterThan(10);
  expect(await firstSearch('other', (game) => [...prewarmNavTiles(game)])).toEqual({
    path: unprepared.path,
    tilesBuilt: 0,
  });
});

test('a guard who is destroyed during prewarming is skipped', async () => {
  const game = await play({ entities: { guard: { is: 'Guard', at: [1, 0, 1] } } });
  const steps = prewarmNavTiles(game);
  steps.next();
  game.world.destroy(game.world.named('guard'));
  expect([...steps]).toEqual([]);
});
