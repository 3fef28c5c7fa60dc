import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CharacterController } from '../../src/space/collision/character-controller.ts';
import { convexHullOf } from '../../src/space/collision/convex-hull.ts';
import { Hull } from '../../src/space/collision/hull.ts';
import { centreOf } from '../../src/space/math/box.ts';
import { pointFromFrame } from '../../src/space/math/frame.ts';
import { polygonContains } from '../../src/space/math/polygon.ts';
import {
  ZERO,
  atHeight,
  dot,
  flatten,
  heading,
  normalise,
  scale,
  subtract,
  vec,
  yawOf,
} from '../../src/space/math/vector.ts';
import { HALL, near, play, problemsIn, start, until, y } from '../play.ts';
import { anyOutline, anyYaw, turned } from './outlines.ts';

const whole = (min, max) => fc.integer({ min, max });
const rooms = { hall: { min: [-30, 0, -30], max: [30, 20, 30] } };

test('a convex hull is closed, and holds all its points', () => {
  const cloud = whole(1, 300).chain((most) =>
    fc.array(fc.tuple(whole(0, most), whole(0, most), whole(0, 3)), { minLength: 4, maxLength: 80, size: 'max' }),
  );
  fc.assert(
    fc.property(cloud, (written) => {
      const points = written.map(([x, y, z]) => vec(x / 10, y / 100 - 7, z + 900));
      const mesh = convexHullOf(points);
      fc.pre(mesh !== undefined);
      expect(mesh.corners.length - mesh.faces.flat().length / 2 + mesh.faces.length).toBe(2);
      for (const { normal, offset } of Hull.ofCorners(mesh.corners, mesh.faces).planes)
        expect(Math.max(...points.map((point) => dot(normal, point) - offset))).toBeCloseTo(0, 6);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('an outline solid fills its outline, in a group at any yaw', async () => {
  const samples = fc.array(fc.tuple(whole(-900, 900), whole(-900, 900)), { minLength: 40, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(anyOutline, anyYaw, samples, async (outline, yaw, points) => {
      const { space } = await play(turned({ rooms, solids: { dais: { outline, y: [0, 1] } } }, yaw));
      const corners = outline.map(([x, z]) => vec(x, 0, z));
      for (const point of points.map(([x, z]) => vec(x / 100 + 0.0031, 5, z / 100 + 0.0017))) {
        const from = pointFromFrame({ at: ZERO, yaw }, point);
        expect(space.ray(from, atHeight(from, -1)).point.y).toBeCloseTo(+polygonContains(corners, point));
      }
    }),
    { seed: 2, numRuns: 8 },
  );
});

test('a walker goes up and down any spiral that loads, either way round', async () => {
  const spiral = fc.record({
    radius: whole(8, 40),
    turns: whole(3, 35),
    pitch: whole(22, 50),
    way: fc.constantFrom(1, -1),
    yaw: anyYaw,
  });
  await fc.assert(
    fc.asyncProperty(spiral, async (keys) => {
      const [radius, turns, height] = [keys.radius / 10, (keys.way * keys.turns) / 10, (keys.turns * keys.pitch) / 100];
      const stair = { shape: 'spiral', centre: [0, 0], radius, y: [0, height], turns };
      const level = turned({ rooms, solids: { stair } }, keys.yaw);
      fc.pre(!(await problemsIn({ format: 1, ...level })).join().includes('headroom'));
      const { space } = await play(level);
      const out = radius - 0.3;
      let feet = scale(heading(keys.yaw + keys.way * 2), out);
      feet = atHeight(
        feet,
        new CharacterController(space, { radius: 0.3, height: 0, step: 0 }, feet, 2, () => false).groundBelow(
          atHeight(feet, 1),
          1,
        ).point.y,
      );
      for (const [way, goal] of [
        [keys.way, height],
        [-keys.way, 0],
      ]) {
        for (let tick = 0; tick < 2000 && Math.abs(feet.y - goal) > (goal ? 1e-3 : 0.4); tick++) {
          const ahead = subtract(scale(heading(yawOf(feet) + 6 * way), out), flatten(feet));
          const walker = new CharacterController(
            space,
            { radius: 0.3, height: 1.8, step: 0.35 },
            feet,
            0.1,
            () => false,
          );
          feet = walker.move(feet, scale(normalise(ahead), 3), 1 / 60, true).feet;
        }
        expect(Math.abs(feet.y - goal)).toBeLessThanOrEqual(goal ? 1e-3 : 0.4);
      }
    }),
    { seed: 3, numRuns: 10, endOnFailure: true },
  );
});

test.each([2.25, -2.25])('a guard climbs a spiral of %d turns to the room above', async (turns) => {
  const level = {
    rooms: {
      foot: { centre: [0, 0], radius: 4, y: [0, 3] },
      well: { centre: [0, 0], radius: 1.7, y: [0, 7] },
      top: { centre: [0, 0], radius: 4, y: [7, 10] },
    },
    solids: { stair: { shape: 'spiral', centre: [0, 0], radius: 1.7, y: [0, 7], turns } },
    entities: {
      start: start([0, 0, 3.5]),
      guard: { is: 'Guard', at: [0, 0, -3], without: ['Watch'], links: { Patrol: ['high'] } },
      high: { is: 'Waypoint', at: [0, 7, 3], links: { Patrol: ['low'] } },
      low: { is: 'Waypoint', at: [0, 0, -3] },
    },
  };
  await play(level, [
    until(['<', ['distance', 'guard', 'high'], 0.5], 40),
    near(y('guard'), 7),
    until(['<', y('guard'), 0.01], 40),
  ]);
});

test('a repeat makes a row, a ring or a helix, and turns with its group', async () => {
  const post = { min: [4, 0, -0.5], max: [6, 1, 0.5] };
  const centresOf = async (repeat, yaw = 0) => {
    const { space } = await play(turned({ rooms, solids: { post: { ...post, repeat } } }, yaw));
    return space.terrain.solids.map(({ box }) => Object.values(centreOf(box)).map((each) => +each.toFixed(3) + 0));
  };
  expect(await centresOf({ count: 2, step: [0, 0, 3] }, 90)).toEqual([
    [0, 0.5, -5],
    [3, 0.5, -5],
  ]);
  expect(await centresOf({ count: 4, about: [2, 0] })).toEqual([
    [5, 0.5, 0],
    [2, 0.5, -3],
    [-1, 0.5, 0],
    [2, 0.5, 3],
  ]);
  expect(await centresOf({ count: 2, turn: 30, step: [0, 1, 0] })).toEqual([
    [5, 0.5, 0],
    [4.33, 1.5, -2.5],
  ]);
});

const BOX = { min: [0, 0, 0], max: [4, 2, 4] };
const ground = (heights, keys = {}) => ({ shape: 'ground', ...BOX, heights, ...keys });
const flat = (side) => Array.from({ length: side }, () => Array(side).fill(1));
const spiral = (keys) => ({ shape: 'spiral', centre: [0, 0], radius: 2, y: [0, 4], turns: 1, ...keys });

test.each([
  [ground([[0, 1], [0]]), 'equally long'],
  [ground([[0, 1]]), 'at least 2 rows'],
  [ground([[0], [1]]), 'at least 2 numbers'],
  [
    ground([
      [0, 1],
      [0, 2.5],
    ]),
    'from 0 to 2. This is 2.5',
  ],
  [
    ground([
      [0, -1],
      [0, 1],
    ]),
    'This is -1',
  ],
  [ground(flat(2), { pitch: 5 }), 'cannot take "pitch"'],
  [ground(flat(90)), '0.05 m apart'],
  [ground([Array(514).fill(0)]), '513 rows of 513'],
  [ground(flat(30), { repeat: { count: 700, step: [4, 0, 0] } }), '600000 heights'],
  [ground(undefined), '"heights" is missing'],
  [{ ...BOX, heights: flat(2) }, 'needs "shape": "ground"'],
  [
    {
      shape: 'hull',
      points: [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
    },
    'at least 4 points',
  ],
  [
    {
      shape: 'hull',
      points: [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
        [1 / 3, 1 / 3, 1 / 3],
      ],
    },
    'one plane',
  ],
  [{ shape: 'hull', points: Array(4).fill([1, 1, 1]) }, 'one plane'],
  [{ shape: 'hull', ...BOX }, '"min" does not belong'],
  [spiral({ turns: 0 }), 'at least 0.05 turns'],
  [spiral({ turns: 2.5 }), 'of headroom'],
  [spiral({ radius: 0.3 }), 'radius of 0.75'],
  [spiral({ steps: 3 }), '4 steps in each turn'],
  [spiral({ y: [0, 900] }), '500 is the most'],
  [{ shape: 'ramp', centre: [0, 0], radius: 1, y: [0, 1] }, 'does not belong'],
  [{ ...BOX, repeat: { count: 1e9, step: [1, 0, 0] } }, '1000 or less'],
  [{ ...BOX, repeat: { count: 3 } }, 'all be in one place'],
  [{ ...BOX, repeat: { count: 900, step: [900, 0, 0] } }, 'from the origin'],
  [{ ...BOX, shape: 'stairs', steps: 200, repeat: { count: 900, turn: 1 } }, '100000 solids'],
])('bad solid %# is a located error', async (bad, message) => {
  const problems = await problemsIn({
    format: 1,
    rooms: HALL,
    solids: { bad },
    entities: { start: start([-5, 0, -5]) },
  });
  expect(problems).toEqual([expect.stringMatching(/^level.json:\d+:\d+/)]);
  expect(problems[0]).toContain(message);
});
