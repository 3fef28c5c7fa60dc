import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CharacterController } from '../../src/space/collision/character-controller.ts';
import { containsPoint } from '../../src/space/math/box.ts';
import { distance, mix, vec } from '../../src/space/math/vector.ts';
import { findPath } from '../../src/space/navigation/find-path.ts';
import { NO_NODE, NavGrid } from '../../src/space/navigation/nav-grid.ts';
import { isPassable } from '../../src/space/navigation/passable-portals.ts';
import { place } from '../../src/space/placement.ts';
import { play } from '../play.ts';

const AGENT = { radius: 0.3, height: 1.8, step: 0.35, drop: 0.7, stops: () => false };

const legsOf = (start, { corners }) => corners.map((corner, index) => [corners[index - 1] ?? start, corner]);
const metresOf = (start, path) => legsOf(start, path).reduce((sum, [from, to]) => sum + distance(from, to), 0);

test('a search goes round by the door, and spends nothing on the window that looks nearer', async () => {
  const rooms = {
    west: { min: [0, 0, 0], max: [20, 3, 30] },
    window: { min: [20, 1, 1], max: [20.4, 2, 2] },
    doorway: { min: [20, 0, 28], max: [20.4, 2.1, 29] },
    east: { min: [20.4, 0, 0], max: [30, 3, 30] },
  };
  const { space } = await play({ rooms });
  const path = findPath(space, AGENT, vec(18, 0, 1.5), { point: vec(22, 0, 1.5), area: 250 });
  expect(path.complete).toBe(true);
  expect(metresOf(vec(18, 0, 1.5), path)).toBeCloseTo(55, -0.5);
});

test('a path that first leads away from the goal, within one room, costs work in proportion to its length', async () => {
  const rooms = { yard: { min: [0, 0, 0], max: [8, 3, 24] } };
  const { space } = await play({ rooms, solids: { fence: { min: [3.9, 0, 0], max: [4.1, 3, 22] } } });
  const path = findPath(space, AGENT, vec(2, 0, 1), { point: vec(6, 0, 1), area: 1000 });
  expect(path.complete).toBe(true);
  expect(metresOf(vec(2, 0, 1), path)).toBeCloseTo(44, -0.5);
  // The floor has 4,800 nodes.
  expect(path.effort).toBeLessThan(1500);
});

test('a goal that is shut in is approached as far as the window', async () => {
  const rooms = {
    hall: { min: [0, 0, 0], max: [20, 3, 20] },
    window: { min: [20, 1, 14], max: [20.4, 2, 15] },
    cell: { min: [20.4, 0, 0], max: [24, 3, 20] },
  };
  const { space } = await play({ rooms });
  const { complete, corners } = findPath(space, AGENT, vec(2, 0, 2), { point: vec(22, 0, 2), area: 1000 });
  expect(complete).toBe(false);
  expect(distance(corners.at(-1), vec(19.6, 0, 14))).toBeLessThan(0.5);
});

test('a path takes another door round an avoided area, and crosses the area if both doors are avoided', async () => {
  const rooms = {
    west: { min: [0, 0, 0], max: [6, 3, 12] },
    near: { min: [6, 0, 1], max: [6.4, 2.1, 2.2] },
    far: { min: [6, 0, 9], max: [6.4, 2.1, 10.2] },
    east: { min: [6.4, 0, 0], max: [12, 3, 12] },
  };
  const { space } = await play({ rooms });
  const [start, fires] = [vec(3, 0, 1.6), [0, 8].map((z) => ({ min: vec(5.5, -1, z), max: vec(7, 1, z + 3) }))];
  const pathAvoiding = (avoids) => findPath(space, { ...AGENT, avoids }, start, { point: vec(9, 0, 1.6), area: 1000 });
  const crosses = (path, fire) =>
    legsOf(start, path).some(([from, to]) =>
      Array.from({ length: 50 }).some((_, part) => containsPoint(fire, mix(from, to, part / 50), -0.2)),
    );
  expect(pathAvoiding([]).corners).toHaveLength(1);
  expect(fires.map((fire) => crosses(pathAvoiding([fires[0]]), fire))).toEqual([false, true]);
  expect(fires.map((fire) => crosses(pathAvoiding(fires), fire))).toEqual([true, false]);
});

function reachable(grid, from) {
  const nodes = new Set([from]);
  for (const node of nodes)
    for (const columns of [-1, 0, 1])
      for (const rows of [-1, 0, 1]) {
        const next = grid.stepFrom(node, columns, rows);
        if (next !== NO_NODE) nodes.add(next);
      }
  return nodes;
}

test('among walls, steps and ledges, a path is complete just when steps lead to the goal, and has room at its corners', async () => {
  const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((count) => count / 10);
  const solid = fc
    .tuple(tenths(-6, 5), tenths(-6, 5), tenths(0.2, 7), tenths(0.2, 2), fc.constantFrom(0.2, 0.3, 0.6, 3, 3))
    .chain(([x, z, long, wide, high]) =>
      fc.constantFrom(0, 90, 35).map((yaw) => ({ min: [x, 0, z], max: [x + long, high, z + wide], yaw })),
    );
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(solid, { minLength: 8, maxLength: 16 }), fc.nat(), fc.nat(), async (solids, a, b) => {
      const rooms = { hall: { min: [-6, 0, -6], max: [6, 3, 6] } };
      const { space } = await play({ rooms, solids: Object.fromEntries(solids.map((each, id) => [`s${id}`, each])) });
      const grid = new NavGrid(space, AGENT);
      const nodes = Array.from({ length: 3600 }, (_, at) => grid.at((at % 60) - 30, Math.floor(at / 60) - 30)).flat();
      for (let pair = 1; pair <= 6; pair++) {
        const [from, to] = [a, b].map((seed) => nodes[(seed + 977 * pair * (seed % 7) + 389 * pair) % nodes.length]);
        const { complete, corners } = findPath(space, AGENT, grid.positionOf(from), {
          point: grid.positionOf(to),
          area: 1000,
        });
        expect(complete).toBe(reachable(grid, from).has(to));
        outcomes.add(complete);
        for (const corner of corners)
          expect(new CharacterController(space, AGENT, corner, 0, AGENT.stops).fits(corner)).toBe(true);
      }
    }),
    { seed: 4, numRuns: 20, endOnFailure: true },
  );
  expect(outcomes.size).toBe(2);
});

test('what earlier searches have cached does not change a later search', async () => {
  const rooms = {
    west: { min: [0, 0, 0], max: [6, 3, 12] },
    near: { min: [6, 0, 1], max: [6.4, 2.1, 2.2] },
    far: { min: [6, 0.6, 9], max: [6.4, 2.7, 10.2] },
    east: { min: [6.4, 0, 0], max: [12, 3, 12] },
  };
  const solids = {
    tread: { min: [4.4, 0, 9], max: [5.2, 0.3, 10.2] },
    landing: { min: [5.2, 0, 9], max: [6, 0.6, 10.2] },
  };
  const block = { is: 'Object', at: [1, 0, 11], props: { Shape: { width: 1.2, height: 2, depth: 1.2 } } };
  // Levels with the same rooms share one terrain, and its navigation caches.
  const fresh = (name) =>
    play({ rooms: { ...rooms, [name]: { min: [50, 0, 0], max: [52, 3, 2] } }, solids, entities: { block } });
  const search = ({ world, space }, { at, drop, fire }) => {
    place(world, world.named('block'), vec(at[0], 0, at[1]));
    const agent = {
      ...AGENT,
      drop,
      avoids: fire ? [{ min: vec(7, -1, 0), max: vec(8, 1, 3) }] : [],
      stops: () => true,
    };
    const grid = new NavGrid(space, agent);
    const exits = [];
    for (let point = 0; point < 400; point++)
      for (const node of grid.at(3 * (point % 20), 3 * Math.floor(point / 20)))
        grid.eachNeighbour(node, (centre, extraCost) => exits.push([grid.positionOf(centre), extraCost]));
    return {
      exits: JSON.stringify(exits),
      passable: space.terrain.rooms.portals.map((portal) => isPassable(grid, portal)),
      path: findPath(space, agent, vec(3, 0, 1.6), { point: vec(9, 0, 1.6), area: 1000 }),
    };
  };
  const setting = fc.record({
    at: fc.tuple(fc.constantFrom(5.4, 6.2, 7.1, 8.2), fc.constantFrom(1.6, 3, 9.6)),
    drop: fc.constantFrom(0.35, 0.7),
    fire: fc.boolean(),
  });
  const used = await fresh('used');
  const outcomes = new Set();
  for (const [run, each] of fc.sample(setting, { seed: 6, numRuns: 30 }).entries()) {
    const found = search(used, each);
    expect(found).toEqual(search(await fresh(`fresh${run}`), each));
    outcomes.add(found.path.complete);
  }
  expect(outcomes.size).toBe(2);
});
