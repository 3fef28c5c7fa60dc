import { Mesh, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Hull } from '../../src/space/collision/hull.ts';
import { vec } from '../../src/space/math/vector.ts';
import { sowGrass } from '../../src/view/country/grass.ts';
import { SHORE_MAP, bakeShoreMap } from '../../src/view/effects/water/shore-map.ts';
import { LevelGeometry } from '../../src/view/level/level-geometry.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { ResourceCache } from '../../src/view/renderer/resource-cache.ts';
import { startGame } from './start-game.ts';

const MOOR = { min: [0, 0, 0], max: [12, 20, 12], style: 'moor' };

/** Returns a function that measures the distance to the first face that is drawn along a ray. */
async function rangeFinder(level: object) {
  const { game, art } = await startGame(level);
  const { group } = new LevelGeometry(game.space.terrain, art, new MaterialLibrary(art), [], new ResourceCache());
  const meshes = group.children.map(({ geometry }: Mesh) => new Mesh(geometry));
  return (from: number[], direction: number[]) =>
    new Raycaster(new Vector3(...from), new Vector3(...direction).normalize()).intersectObjects(meshes)[0]?.distance;
}

test('the land goes on beyond an open room, as its horizon says, and covers a cave without entering it', async () => {
  const cave = { min: [4, 0, -8], max: [8, 4, 0], style: 'cave' };
  const range = await rangeFinder({ horizon: ['hills', 'hills', 'sea', 'none'], rooms: { moor: MOOR, cave } });
  const heightAt = (x: number, z: number) => 200 - range([x, 200, z], [0, -1, 0]);
  expect(heightAt(6.1, 12.3)).toBeCloseTo(0, 1);
  expect(heightAt(-200, 6)).toBeGreaterThan(10);
  expect(range([6, 2, 6], [0, 0, 1])).toBeUndefined();
  expect(range([6, 2, 6], [1, 0, 0])).toBeUndefined();
  expect(heightAt(6, -4)).toBeGreaterThan(4);
  // The rock at the cave's far end stands out by no more than it may where people walk.
  expect(Math.abs(range([6.1, 1.5, 6], [0, 0, -1]) - 13.84)).toBeLessThan(0.16);
  expect(range([6.1, 3, 6], [0, 0.6, -1])).toBeUndefined();
});

test('grass grows under the sky, and not under a solid', async () => {
  const { game, art } = await startGame({
    rooms: { moor: MOOR },
    solids: { slab: { min: [0, 0, 0], max: [6, 0.1, 12] } },
  });
  const { root } = sowGrass(game.space.terrain, art.materials, -Infinity).attributes;
  expect(root.count).toBeGreaterThan(200);
  expect(Math.min(...Array.from({ length: root.count }, (_, at) => root.getX(at)))).toBeGreaterThanOrEqual(6);
});

test('the shore map marks a pile that breaks the surface, and not a deck above it', () => {
  const pile = Hull.ofBox({ min: vec(9, -5, 9), max: vec(11, 1, 11) });
  const deck = Hull.ofBox({ min: vec(30, 0.5, 30), max: vec(40, 1, 40) });
  const { texture } = bakeShoreMap({ min: vec(0, 0, 0), max: vec(51.2, 0, 51.2) }, 0, () => -2, [pile, deck]);
  const soundingAt = (x: number, z: number) => {
    const at = 2 * (10 * z * SHORE_MAP.size + 10 * x);
    const { data } = texture.image;
    return [(data[at] * SHORE_MAP.deepest) / 255, (data[at + 1] * SHORE_MAP.furthest) / 255].map(Math.round);
  };
  expect([soundingAt(10, 10), soundingAt(14, 10), soundingAt(35, 35)]).toEqual([
    [0, 0],
    [2, 3],
    [2, 12],
  ]);
});
