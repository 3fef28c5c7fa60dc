import { expect, test } from 'vitest';
import { checkFile } from '../../src/content/check.ts';
import { lightAt } from '../../src/game/light/light-model.ts';
import { vec } from '../../src/space/math/vector.ts';
import { positionOf } from '../../src/space/placement.ts';
import { roughen } from '../../src/space/terrain/roughen.ts';
import { filesOf } from '../play.ts';
import { startGame } from '../view/start-game.ts';

const MOOR = { min: [0, 0, 0], max: [30, 20, 30], style: 'moor' };
const HEIGHTS = [
  [1, 1, 9, 9],
  [1, 1, 9, 9],
  [1, 2, 9, 9],
  [1, 3, 5, 7],
];
const LAND = { min: [0, 0, 0], max: [30, 9, 30], shape: 'ground', rough: 1, heights: HEIGHTS };

test('rough ground keeps to its heights, stays level where they are, and meets its neighbour', () => {
  const fine = roughen(HEIGHTS, vec(30, 9, 30), 1);
  expect([fine.length, fine[0].length]).toEqual([25, 25]);
  expect([Math.min(...fine.flat()), Math.max(...fine.flat())]).toEqual([1, 9]);
  expect([fine[3][3], fine[4][21]]).toEqual([1, 9]);
  // The rise of 8 m in 10 m has gathered into a slope of over 45°.
  expect(Math.max(...fine[0].slice(1).map((height, at) => height - fine[0][at]))).toBeGreaterThan(1.25);
  expect(roughen([HEIGHTS[3], [0, 0, 0, 0]], vec(30, 9, 10), 1)[0]).toEqual(fine.at(-1));
});

test('entities stand on the ground, and scattered ones keep to their limits and off solids', async () => {
  const { game } = await startGame({
    rooms: { moor: MOOR },
    solids: { land: LAND, plinth: { min: [22, 9, 2], max: [28, 10, 8] } },
    entities: {
      lamp: { is: 'Lamp', at: [4, 2, 4], onGround: true },
      rock: { is: 'Boulder', at: [20, 0, 10], scatter: { count: 12, radius: 12, y: [8, 10] } },
    },
  });
  const { world, space } = game;
  expect(positionOf(world, world.named('lamp')).y).toBeCloseTo(3);
  const rocks = ['rock', ...Array.from({ length: 11 }, (_, at) => `rock.${at + 2}`)];
  const points = rocks.map((id) => positionOf(world, world.named(id)));
  expect(new Set(points.map(({ x }) => x)).size).toBe(12);
  for (const point of points) {
    expect(point.y).toBeCloseTo(space.terrain.grounds[0].surfaceAt(point).point.y, 3);
    expect(point.y).toBeGreaterThanOrEqual(8);
    expect(Math.hypot(point.x - 20, point.z - 10)).toBeLessThanOrEqual(12);
    expect(point.x > 21 && point.z < 9).toBe(false);
  }
});

test('a low moon shines through the edge of an open room, and not through a wall', async () => {
  const lightIn = async (style: string) => {
    const { game } = await startGame({ moon: { pitch: 10, brightness: 0.3 }, rooms: { moor: { ...MOOR, style } } });
    return lightAt(game.space, vec(15, 1, 15));
  };
  expect([await lightIn('moor'), await lightIn('yard')]).toEqual([0.3, 0.03]);
});

const scattered = (scatter: object) => ({ entities: { rock: { is: 'Boulder', at: [9, 0, 9], scatter } } });

test.each([
  [{ horizon: 'see' }, /"sea"/],
  [{ horizon: [] }, /from 1 to 16/],
  [{ solids: { box: { min: [0, 0, 0], max: [1, 1, 1], rough: 1 } } }, /"rough" needs "shape": "ground"/],
  [scattered({ count: 5, radius: 5, y: [4, 5] }), /only 0 of these 5/],
  [scattered({ count: 5, radius: 5, size: [2, 1] }), /\[least, most\]/],
])('%j is one problem', async (keys, message) => {
  const problems = await checkFile(filesOf({ 'a.json': { format: 1, rooms: { moor: MOOR }, ...keys } }), 'a.json');
  expect(problems.map((problem) => problem.message)).toEqual([expect.stringMatching(message)]);
});
