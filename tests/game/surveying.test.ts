import { expect, test, vi } from 'vitest';
import { travellerOf } from '../../src/game/ai/planning.ts';
import { surveyAhead } from '../../src/game/ai/surveying.ts';
import { vec } from '../../src/space/math/vector.ts';
import { findPath } from '../../src/space/navigation/find-path.ts';
import { play } from '../play.ts';

/** Gives the way across a long hall, and how many tiles had to be surveyed for it. */
async function firstSearch(room, prepare) {
  const rooms = { [room]: { min: [0, 0, 0], max: [30, 3, 8] } };
  const entities = { guard: { is: 'Guard', at: [1, 0, 1] }, crate: { is: 'Crate', at: [15, 0, 4] } };
  const game = await play({ rooms, entities }, [{ wait: 1 }]);
  const hash = game.hash();
  prepare(game);
  expect(game.hash()).toBe(hash);
  const surveys = vi.spyOn(game.space.terrain, 'blocksWithin');
  const traveller = travellerOf(game, game.world.named('guard'));
  const path = findPath(game.space, traveller, vec(1, 0, 1), { point: vec(28, 0, 7), area: 1000 });
  return { path, surveys: surveys.mock.calls.length };
}

test('after a survey in spare time, a guard finds the same way and has nothing left to survey', async () => {
  const unprepared = await firstSearch('one', () => {});
  expect(unprepared.surveys).toBeGreaterThan(10);
  expect(await firstSearch('other', (game) => [...surveyAhead(game)])).toEqual({ path: unprepared.path, surveys: 0 });
});

test('a guard who goes while it is under way is passed over', async () => {
  const game = await play({ entities: { guard: { is: 'Guard', at: [1, 0, 1] } } });
  const steps = surveyAhead(game);
  steps.next();
  game.world.destroy(game.world.named('guard'));
  expect([...steps]).toEqual([]);
});
