import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CharacterController } from '../../src/space/collision/character-controller.ts';
import { containsPoint } from '../../src/space/math/box.ts';
import { fromAngles, rotate } from '../../src/space/math/quaternion.ts';
import { distance, mix, raise, vec } from '../../src/space/math/vector.ts';
import { findPath } from '../../src/space/navigation/find-path.ts';
import { NavQuery } from '../../src/space/navigation/nav-query.ts';
import { testReachability } from '../../src/space/navigation/reachability.ts';
import { place } from '../../src/space/placement.ts';
import { play, start as playerStart, until } from '../play.ts';
import { anyOutline, anyYaw, turned } from './outlines.ts';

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
  const path = findPath(space, AGENT, vec(18, 0, 1.5), { point: vec(22, 0, 1.5) });
  expect(path.outcome).toBe('complete');
  expect(metresOf(vec(18, 0, 1.5), path)).toBeCloseTo(55, -0.5);
});

test('a path that first leads away from the goal, within one room, costs work in proportion to its length', async () => {
  const rooms = { yard: { min: [0, 0, 0], max: [8, 3, 24] } };
  const { space } = await play({ rooms, solids: { fence: { min: [3.9, 0, 0], max: [4.1, 3, 22] } } });
  const path = findPath(space, AGENT, vec(2, 0, 1), { point: vec(6, 0, 1) });
  expect(path.outcome).toBe('complete');
  expect(metresOf(vec(2, 0, 1), path)).toBeCloseTo(44, -0.5);
  expect(path.effort).toBeLessThan(40);
});

test('a goal that is shut in is approached as far as the window', async () => {
  const rooms = {
    hall: { min: [0, 0, 0], max: [20, 3, 20] },
    window: { min: [20, 1, 14], max: [20.4, 2, 15] },
    cell: { min: [20.4, 0, 0], max: [24, 3, 20] },
  };
  const { space } = await play({ rooms });
  const { outcome, corners } = findPath(space, AGENT, vec(2, 0, 2), { point: vec(22, 0, 2) });
  expect(outcome).toBe('blocked');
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
  const pathAvoiding = (boxes, cost = 25) =>
    findPath(space, { ...AGENT, areas: boxes.map((bounds) => ({ bounds, cost })) }, start, { point: vec(9, 0, 1.6) });
  const crosses = (path, fire) =>
    legsOf(start, path).some(([from, to]) =>
      Array.from({ length: 50 }).some((_, part) => containsPoint(fire, mix(from, to, part / 50), -0.2)),
    );
  expect(pathAvoiding([]).corners).toHaveLength(1);
  expect(fires.map((fire) => crosses(pathAvoiding([fires[0]]), fire))).toEqual([false, true]);
  expect(fires.map((fire) => crosses(pathAvoiding(fires), fire))).toEqual([true, false]);
  expect(pathAvoiding(fires, Infinity).outcome).toBe('blocked');
});

const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((count) => count / 10);
const anySolids = (heights, minLength, maxLength) =>
  fc
    .array(
      fc.tuple(
        tenths(-6, 5),
        tenths(-6, 5),
        tenths(0.2, 7),
        tenths(0.2, 2),
        fc.constantFrom(...heights),
        fc.constantFrom(0, 90, 35),
      ),
      { minLength, maxLength, size: 'max' },
    )
    .map((list) =>
      Object.fromEntries(
        list.map(([x, z, long, wide, high, yaw], id) => [
          `s${id}`,
          { min: [x, 0, z], max: [x + long, high, z + wide], yaw },
        ]),
      ),
    );

/** Walks a path with the character controller, and returns where the walker ends. */
function walk(space, feet, { corners }) {
  for (const corner of corners) {
    for (let steps = 0; steps < 2000; steps++) {
      const metres = Math.hypot(corner.x - feet.x, corner.z - feet.z);
      if (metres < 0.005) break;
      const velocity = vec((corner.x - feet.x) / metres, 0, (corner.z - feet.z) / metres);
      const mover = new CharacterController(space, AGENT, feet, 1, AGENT.stops);
      ({ feet } = mover.move(feet, velocity, Math.min(metres, 0.05), true));
      feet = mover.groundBelow(feet, AGENT.drop)?.point ?? feet;
    }
  }
  return feet;
}

test('among walls, steps and ledges, the mesh is just where a walker fits, and a walker can follow each path', async () => {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(anySolids([0.2, 0.3, 0.6, 3, 3], 8, 16), async (solids) => {
      const { space } = await play({ rooms: { hall: { min: [-6, 0, -6], max: [6, 3, 6] } }, solids });
      const query = new NavQuery(space, AGENT);
      const places = [];
      for (let at = 0; at < 200; at++) {
        const point = vec(((at * 7.5488) % 11.9) - 5.953, 0, ((at * 5.6984) % 11.9) - 5.957);
        const layers = query.pointsAround(point, 0, -0.1, 1);
        const mover = new CharacterController(space, AGENT, point, 2, AGENT.stops);
        const floor = [0, 0.2, 0.3, 0.6].find((y) => mover.fits(raise(point, y)));
        expect(layers.map(({ at: { y } }) => y.toFixed(3).replace('-', ''))).toEqual(
          floor === undefined ? [] : [floor.toFixed(3)],
        );
        places.push(...layers);
      }
      for (let pair = 0; pair < 6; pair++) {
        const [from, to] = [places[pair], places.at(-1 - 3 * pair)];
        const path = findPath(space, AGENT, from.at, { point: to.at });
        expect(path.outcome).toBe(
          { way: 'complete', noWay: 'blocked' }[testReachability(query, [from], [to], 1e4).verdict],
        );
        outcomes.add(path.outcome);
        expect(distance(walk(space, from.at, path), path.corners.at(-1))).toBeLessThan(
          path.outcome === 'complete' ? 0.01 : 0.61,
        );
      }
    }),
    { seed: 4, numRuns: 15, endOnFailure: true },
  );
  expect(outcomes.size).toBe(2);
});

test('whatever can be walked to in a room of any outline still can be at any yaw, and a guard gets there', async () => {
  let walks = 0;
  await fc.assert(
    fc.asyncProperty(anyOutline, anySolids([0.2, 3], 0, 3), anyYaw, async (outline, solids, yaw) => {
      // A passage of 0.8 m leads out of the room, and a stair as narrow leads up to a loft.
      const rooms = {
        hall: { outline, y: [0, 3] },
        passage: { min: [-12, 0, -0.4], max: [0, 2.1, 0.4] },
        well: { min: [-12.8, 0, -4], max: [-12, 4, 0.4] },
        loft: { min: [-14, 1.5, -7], max: [-11, 4, -4] },
      };
      const stair = Object.fromEntries(
        [1, 2, 3, 4, 5].map((step) => [
          `step${step}`,
          { min: [-12.8, 0, -4], max: [-12, 0.25 * step, -2.5 - 0.3 * (step - 1)] },
        ]),
      );
      const [loft, turn] = [vec(-12.5, 1.5, -6), (point) => rotate(fromAngles(yaw), point)];
      const group = { rooms, solids: { ...solids, ...stair } };
      const { space } = await play(turned(group, 0));
      // The bevels of a corner lie along the world's axes, so they take up to a twelfth of the radius more at some yaws.
      const wide = { ...AGENT, radius: 0.33 };
      const goals = outline
        .flatMap(([x, z]) => new NavQuery(space, wide).pointsAround(vec(0.7 * x, 0, 0.7 * z), 0, -1, 0.5))
        .map(({ at }) => at)
        .filter((point) => findPath(space, wide, loft, { point }).outcome === 'complete');
      if (goals.length === 0) return;
      const { x, y, z } = goals[0];
      const entities = {
        start: playerStart([-11.5, 1.5, -6.5]),
        guard: { is: 'Guard', at: [loft.x, loft.y, loft.z], without: ['Watch'], props: { Brain: { tree: 'go' } } },
      };
      const to = ['x', 'y', 'z'].map((axis) => turn(vec(x, y, z))[axis]);
      const level = { ...turned({ ...group, entities }, yaw), behaviours: { go: { act: 'goTo', to, pace: 'run' } } };
      const game = await play(level, [until(['<', ['distance', 'all.guard', to], 0.5], 20)]);
      for (const goal of goals)
        for (const [from, point] of [
          [loft, goal],
          [goal, loft],
        ])
          expect(findPath(game.space, AGENT, turn(from), { point: turn(point) }).outcome).toBe('complete');
      walks++;
    }),
    { seed: 9, numRuns: 10, endOnFailure: true },
  );
  expect(walks).toBeGreaterThan(5);
});

test('a walk across a room of 2 km is found in stages, each of which is quick', async () => {
  const { space } = await play({
    rooms: { plain: { min: [-1000, 0, -1000], max: [1000, 4, 1000], style: 'opening' } },
  });
  let [feet, path] = [vec(-900, 0, -700), undefined];
  for (let stage = 0; stage < 90 && path?.outcome !== 'complete'; stage++) {
    path = findPath(space, AGENT, feet, { point: vec(900, 0, 800), inStages: true });
    expect(path.effort).toBeLessThan(300);
    expect(path.corners).toHaveLength(1);
    [feet] = path.corners;
  }
  expect(feet).toEqual(vec(900, expect.closeTo(0), 800));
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
      areas: fire ? [{ bounds: { min: vec(7, -1, 0), max: vec(8, 1, 3) }, cost: 25 }] : [],
      stops: () => true,
    };
    const query = new NavQuery(space, agent);
    const links = query
      .pointsAround(vec(6, 0, 6), 9, -1, 3)
      .map(({ polygon }) => query.linksOf(polygon))
      .map(({ targets, numbers }) => [targets.map(({ region }) => region), numbers]);
    return { links: JSON.stringify(links), path: findPath(space, agent, vec(3, 0, 1.6), { point: vec(9, 0, 1.6) }) };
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
    outcomes.add(found.path.outcome);
  }
  expect(outcomes.size).toBe(2);
});
