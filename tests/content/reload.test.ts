import { expect, test } from 'vitest';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { HALL, filesOf } from '../play.ts';

const solids = { step: { min: [0, 0, 0], max: [1, 1, 1] } };

async function terrainOf(change) {
  const files = filesOf({ 'level.json': { format: 1, rooms: HALL, solids, ...change } });
  return (await loadLevel(files, 'level.json')).value.terrain;
}

test('an edit that leaves the terrain alone keeps it', async () => {
  expect(await terrainOf({})).toBe(await terrainOf({ entities: { crate: { is: 'Crate' } } }));
});

test.each([
  ['a room', { rooms: { hall: { ...HALL.hall, ambient: 0.5 } } }, ({ rooms }) => rooms.all[0].ambient],
  ['a solid', { solids: { step: { ...solids.step, max: [1, 0.5, 1] } } }, (terrain) => terrain.solids[0].box.max.y],
  ['the moon', { moon: { brightness: 0.5 } }, ({ moon }) => moon.brightness],
])('an edit of %s reaches the terrain', async (_, change, read) => {
  expect(read(await terrainOf({}))).not.toBe(0.5);
  expect(read(await terrainOf(change))).toBe(0.5);
});
