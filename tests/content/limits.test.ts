import { expect, test } from 'vitest';
import { LEVEL_LIMITS } from '../../src/content/limits.ts';
import { HALL, play, problemsIn, until, x } from '../play.ts';

const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}`, make(n)]));
const cell = (n) => {
  const [east, south] = [(n % 200) * 4, Math.floor(n / 200) * 4];
  return { min: [east, 0, south], max: [east + 2, 2, south + 2] };
};
const stairs = { min: [0, 0, 0], max: [1, 1, 1], shape: 'stairs', steps: 500 };
const padded = (bytes) => Buffer.from('{ "format": 1 }'.padEnd(bytes));
const libraries = Object.keys(many(LEVEL_LIMITS.files, () => 0));

test.each([
  ['a file may have 100 MB', () => [new Uint8Array(LEVEL_LIMITS.document + 1)]],
  ['16 MB is the most', () => [padded(LEVEL_LIMITS.json + 1)]],
  [
    'over its limit of 16 MB',
    () => [{ format: 1, use: ['big.json'] }, { 'big.json': new Uint8Array(LEVEL_LIMITS.json) }],
  ],
  ['may have 1000 files', () => [{ format: 1, use: libraries }, many(LEVEL_LIMITS.files, () => ({ format: 1 }))]],
  ['may hold 4000000 values', () => [`[${'0,'.repeat(LEVEL_LIMITS.values)}0]`]],
  ['may have 10000 rooms', () => [{ format: 1, rooms: many(LEVEL_LIMITS.rooms + 1, cell) }]],
  ['may have 300 others within a metre', () => [{ format: 1, rooms: many(400, () => HALL.hall) }]],
  ['may have 100000 solids', () => [{ format: 1, solids: many(201, () => stairs) }]],
  ['would need 572 steps', () => [{ format: 1, solids: { a: { min: [0, 0, 0], max: [1, 100, 1], shape: 'stairs' } } }]],
  ['must be 10000 or less', () => [{ format: 1, entities: { a: { is: 'Crate', at: [10_001, 0, 0] } } }]],
  ['16 deep', () => [{ format: 1, behaviours: many(20, (n) => (n === 0 ? { wait: 1 } : { tree: `n${n - 1}` })) }]],
])('past a limit: %s', async (cause, make) => {
  const [level, others] = make();
  expect(await problemsIn(level, others)).toEqual([expect.stringContaining(cause)]);
});

test('a guard sets out for a waypoint at the far end of the world', async () => {
  const rooms = { plain: { min: [-10_000, 0, -10_000], max: [10_000, 5, 10_000] } };
  const entities = { guard: { is: 'Guard', links: { Patrol: ['far'] } }, far: { is: 'Waypoint', at: [9000, 0, 0] } };
  const game = await play({ rooms, entities }, [until(['>', x('guard'), 1], 4)]);
  expect(game.evaluate(x('guard'))).toBeGreaterThan(1);
});

test('thousands of errors are each reported, up to the limit', async () => {
  const entities = many(6000, (n) => ({ is: 'Object', links: { Controls: [`m${n}`] } }));
  const problems = await problemsIn({ format: 1, entities });
  expect(problems.filter((each) => each.includes('There is no entity'))).toHaveLength(LEVEL_LIMITS.problems);
  expect(problems.filter((each) => each.includes('Checking stops here'))).toHaveLength(1);
});
