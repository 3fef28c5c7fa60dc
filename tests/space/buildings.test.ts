import fc from 'fast-check';
import { Raycaster, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { addScaled, distance, heading, vec } from '../../src/space/math/vector.ts';
import { PITCH_SHAPES } from '../../src/space/terrain/pitch.ts';
import { LevelGeometry } from '../../src/view/level/level-geometry.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { ResourceCache } from '../../src/view/renderer/resource-cache.ts';
import { filesOf } from '../play.ts';

const FIELD = { min: [-20, 0, -20], max: [20, 30, 20], style: 'opening', sky: true };
const PLANS = {
  round: { centre: [0, 0], radius: 4, sides: 14, y: [0, 5] },
  turned: { min: [-5, 0, -3], max: [5, 5, 3], yaw: 25 },
  concave: {
    outline: [
      [-3, -3],
      [7, -3],
      [7, 2],
      [2, 2],
      [2, 7],
      [-3, 7],
    ],
    y: [0, 5],
  },
};
const entities = { player: { is: 'Player', at: [15, 0, 15] } };
const load = (keys) => loadLevel(filesOf({ 'level.json': { format: 1, entities, ...keys } }), 'level.json');

async function build(rooms, solids = {}) {
  const { value: mission, problems } = await load({ rooms, solids });
  expect(mission, problems.map(formatProblem).join('\n')).toBeDefined();
  const { terrain, art } = mission;
  const { space } = new Simulation(mission);
  let geometry;
  return {
    space,
    terrain,
    /** The metres to the first hit, in the simulation and in the picture. */
    hit: (from, direction) => distance(from, space.ray(from, addScaled(from, direction, 99)).point),
    seen: (from, direction) => {
      geometry ??= new LevelGeometry(terrain, art, new MaterialLibrary(art), [], new ResourceCache());
      const ray = new Raycaster(new Vector3().copy(from), new Vector3().copy(direction));
      return ray.intersectObject(geometry.group)[0]?.distance ?? Infinity;
    },
  };
}

const directions = fc
  .sample(fc.tuple(fc.integer({ min: 0, max: 35999 }), fc.integer({ min: -1000, max: 8900 })), {
    seed: 16,
    numRuns: 30,
    unbiased: true,
  })
  .map(([yaw, pitch]) => heading(yaw / 100 + 0.003, pitch / 100 + 0.003));
const [UP, DOWN] = [vec(0, 1, 0), vec(0, -1, 0)];

describe.each(Object.keys(PLANS))('a %s building', (plan) => {
  test.each(PITCH_SHAPES)('with a %s ceiling and roof is sealed, and is drawn where it collides', async (shape) => {
    const house = { ...PLANS[plan], style: 'opening', ceilingShape: shape, roof: shape, exterior: { taper: 0.3 } };
    const { terrain, hit, seen } = await build({ field: FIELD, house });
    expect(terrain.rooms.portals).toEqual([]);
    expect(terrain.pieces).toEqual([]);
    const inside = vec(0.1, 1, 0.2);
    for (const direction of directions) {
      expect(seen(inside, direction)).toBeCloseTo(hit(inside, direction), 2);
      if (direction.y < 0) continue;
      const outside = addScaled(inside, direction, 18);
      const back = vec(-direction.x, -direction.y, -direction.z);
      expect(hit(outside, back)).toBeLessThan(18 - hit(inside, direction) - 0.29);
      // Only trim stands in front of what collides.
      expect(seen(outside, back)).toBeLessThan(hit(outside, back) + 0.01);
    }
    expect(hit(vec(-2, 1, -1.5), UP)).toBeLessThan(3.99);
    expect(hit(vec(0.7, 20, 0.4), DOWN)).toBeLessThan(14.5);
  });
});

test('a tall door and a skylight stay open through a gabled ceiling, which muffles no sound', async () => {
  const { terrain, hit, seen } = await build({
    loft: { min: [0, 0, -3], max: [12, 4, 3], ceilingShape: 'gable', ceilingRise: 3, style: 'opening' },
    door: { min: [2, 0, 3], max: [3, 2.5, 4], style: 'opening' },
    skylight: { min: [8, 4, 1], max: [9, 5, 2], style: 'opening' },
  });
  const south = vec(0, 0, 1);
  for (const measure of [hit, seen]) {
    expect(measure(vec(2.5, 2.4, 0), south)).toBeCloseTo(4);
    expect(measure(vec(3.5, 2.4, 0), south)).toBeCloseTo(1.6);
    expect(measure(vec(8.5, 1, 1.5), UP)).toBeCloseTo(4);
    expect(measure(vec(8.5, 3.5, 1.5), vec(1, 0, 0))).toBeCloseTo(0.5);
  }
  const segment = [vec(5, 2.4, 0), vec(5, 2.4, 2.9)];
  expect([terrain.hasSolidOn(...segment), terrain.mufflesSound(...segment, 0)]).toEqual([true, false]);
});

test('a doorway pierces a tapering wall, and ground keeps under the floor', async () => {
  const { space, hit, seen } = await build(
    {
      field: FIELD,
      tower: { ...PLANS.round, roof: 'cone', exterior: { taper: 1 } },
      door: { min: [-0.6, 0, 3.5], max: [0.6, 2.2, 4.5], style: 'opening' },
    },
    { hill: { shape: 'ground', min: [-12, 0, -12], max: [12, 2, 12], heights: Array(9).fill(Array(9).fill(0.5)) } },
  );
  expect(space.isClear(vec(0, 1.5, 9), vec(0, 1.5, 0))).toBe(true);
  expect(seen(vec(0.1, 1.5, 9), vec(0, 0, -1))).toBeGreaterThan(12);
  expect(hit(vec(0, 2.65, 9), vec(0, 0, -1))).toBeCloseTo(9 - 4.41 - 0.5, 1);
  for (const measure of [hit, seen]) {
    expect(measure(vec(1, 1, 1), DOWN)).toBeCloseTo(1);
    expect(measure(vec(11, 1, 10), DOWN)).toBeCloseTo(0.5);
  }
  expect(space.materialAt(space.ray(vec(2, 20, 1), vec(2, 0, 1)))).toBe('slate');
});

test('each face of a building has its own material', async () => {
  const { space } = await build({
    field: { ...FIELD, walls: 'rock', floor: 'turf' },
    house: {
      ...PLANS.turned,
      walls: 'plaster',
      ceiling: 'planks',
      ceilingShape: 'gable',
      ceilingRise: 2,
      roof: 'gable',
      exterior: { material: 'brick' },
    },
  });
  const materialOn = (from, to) => space.materialAt(space.ray(vec(...from), vec(...to)));
  expect(materialOn([0, 1, 15], [0, 1, 0])).toBe('brick');
  expect(materialOn([0, 1, 15], [0, 1, 25])).toBe('rock');
  expect(materialOn([0, 1, 3.8], [0, -1, 3.8])).toBe('turf');
  expect(materialOn([0, 2.9, 0], [0, 2.9, 9])).toBe('plaster');
  expect(materialOn([0, 1, 1], [0, 9, 1])).toBe('planks');
});

test('a village of round towers fits in one sky room', async () => {
  const tower = (n) => ({
    centre: [(n % 5) * 12 - 24, Math.floor(n / 5) * 12 - 24],
    radius: 3,
    y: [0, 5 + n / 4],
    roof: 'cone',
  });
  const towers = Object.fromEntries(Array.from({ length: 15 }, (_, n) => [`tower${n}`, tower(n)]));
  const { terrain } = await build({ field: { ...FIELD, min: [-50, 0, -50], max: [50, 30, 50] }, ...towers });
  expect([0, 3.2, 4].map((x) => terrain.rooms.at(vec(x, 1, 0))?.id)).toEqual(['tower12', undefined, 'field']);
});

test('the houses of a high street stand on masonry, seen from a shore below', async () => {
  const { seen } = await build({
    shore: { min: [-20, 0, 0], max: [20, 4, 20], style: 'opening', sky: true },
    street: { min: [-10, 15, -30], max: [10, 20, -22], style: 'street' },
  });
  for (let y = 9; y < 20; y++) {
    const [eye, target] = [vec(0, 1.6, 19), vec(0, y, -16)];
    const towards = new Vector3().subVectors(target, eye).normalize();
    expect(seen(eye, towards)).toBeLessThan(distance(eye, target));
  }
});

test.each([
  [{ ceilingRise: 1 }, '"ceilingRise" needs "ceilingShape"'],
  [{ ceilingShape: 'dome', ceilingRise: 9 }, 'cannot rise 9 m'],
  [{ sky: true, roof: 'cone' }, 'cannot have a pitched roof'],
  [{ radius: 9000, roof: 'flat', exterior: { parapet: 'railing' } }, 'may have 50000 pieces'],
])('%j is an error', async (keys, message) => {
  const { problems } = await load({ rooms: { field: FIELD, house: { ...PLANS.round, ...keys } } });
  expect(problems.map(formatProblem).join()).toContain(message);
});
