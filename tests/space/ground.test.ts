import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SoundField } from '../../src/game/noise/sound-field.ts';
import { CharacterController } from '../../src/space/collision/character-controller.ts';
import { boundsOf } from '../../src/space/math/box.ts';
import { addScaled, distance, flatDistance, heading, raise, scale, vec } from '../../src/space/math/vector.ts';
import { Motion } from '../../src/space/physics/properties.ts';
import { near, play, shoot, start, until, y } from '../play.ts';
import { anyYaw } from './outlines.ts';

const WALKER = { radius: 0.3, height: 1.8, step: 0.35 };
const rooms = { field: { min: [-20, 0, -20], max: [20, 14, 20], sky: true } };
const heightsOf = (side, heightAt) =>
  Array.from({ length: side }, (_, row) =>
    Array.from({ length: side }, (_, column) => heightAt((16 * column) / (side - 1) - 8, (16 * row) / (side - 1) - 8)),
  );
const levelOf = (heights, entities = {}, keys = {}) => ({
  rooms,
  solids: { hill: { shape: 'ground', min: [-8, 0, -8], max: [8, 10, 8], heights, ...keys } },
  entities: { start: start([18, 0, 18]), ...entities },
});
/** Rolling ground, on which no slope is steeper than `slope`. */
const rolling = (side, slope, phase) =>
  heightsOf(side, (x, z) => 2 + 0.7 * slope * (Math.sin(x + phase) + Math.sin(1.7 * z + x / 3 + phase) / 2));
const whole = (min, max) => fc.integer({ min, max });
const anySide = fc.constantFrom(5, 9, 17, 33, 65);

function* walk(space, from, direction, ticks) {
  let feet = from;
  for (let tick = 0; tick < ticks; tick++) {
    const moved = new CharacterController(space, WALKER, feet, 0.1, () => false).move(
      feet,
      scale(direction, 3),
      1 / 60,
      true,
    );
    yield { ...moved, from: feet };
    feet = moved.feet;
  }
}
const standAt = (space, x, z) =>
  new CharacterController(space, WALKER, vec(x, 0, z), 1, () => false).depenetrate(vec(x, 0, z), 0.7);

describe('random ground', () => {
  test('stops a ray where its columns of earth do, also along its seams', async () => {
    const point = fc
      .tuple(whole(-20, 20), whole(1, 60), whole(-20, 20))
      .map(([x, y, z]) => vec(x / 2, y / 10.3, z / 2));
    const heights = fc.array(fc.array(whole(0, 5), { minLength: 9, maxLength: 9 }), { minLength: 5, maxLength: 5 });
    const rays = fc.array(fc.tuple(point, point), { minLength: 60, maxLength: 60 });
    await fc.assert(
      fc.asyncProperty(heights, fc.oneof(fc.constant(0), anyYaw), rays, async (written, yaw, segments) => {
        const { space } = await play(levelOf(written, {}, { yaw }));
        for (const [from, to] of segments.filter(([a, b]) => distance(a, b) > 0)) {
          const hulls = space.terrain.grounds[0].hullsWithin(boundsOf([from, to]));
          const fraction = Math.min(1, ...hulls.map((hull) => hull.ray(from, to)?.fraction ?? 1));
          expect(space.ray(from, to)?.fraction ?? 1).toBeCloseTo(fraction, 4);
        }
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  test('carries a walker at full speed, without a bump and without sinking', async () => {
    await fc.assert(
      fc.asyncProperty(anySide, anyYaw, anyYaw, whole(0, 60), async (side, yaw, bearing, phase) => {
        const { space } = await play(levelOf(rolling(side, 0.8, phase), {}, { yaw, material: 'wood' }));
        for (const { from, feet, ground } of walk(space, standAt(space, 0, 0), heading(bearing), 130)) {
          expect(flatDistance(from, feet)).toBeCloseTo(0.05, 4);
          expect(Math.abs(feet.y - from.y)).toBeLessThan(0.05);
          const above = feet.y - space.terrain.grounds[0].surfaceAt(feet).point.y;
          expect(above).toBeGreaterThan(-1e-4);
          expect(above).toBeLessThan(0.33);
          expect(space.materialAt(ground)).toBe('wood');
        }
      }),
      { seed: 2, numRuns: 8 },
    );
  });

  test('cannot be climbed where it is a cliff', async () => {
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(17, 33, 65), whole(-70, 70), whole(0, 60), async (side, bearing, phase) => {
        const heights = heightsOf(side, (x, z) => Math.min(10, Math.max(0, -2.2 * z + 0.4 * Math.sin(2 * x + phase))));
        const { space } = await play(levelOf(heights));
        const steps = [...walk(space, standAt(space, 0, 2), heading(bearing), 150)];
        expect(Math.max(...steps.map(({ feet }) => feet.y))).toBeLessThan(0.9);
      }),
      { seed: 3, numRuns: 10 },
    );
  });

  test('lets dropped props come to rest on it, and sleep', async () => {
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(5, 17, 65), anyYaw, whole(0, 60), async (side, yaw, phase) => {
        const entities = {
          crate: { is: 'Crate', at: [-3, 3, 1], yaw },
          barrel: { is: 'Barrel', at: [0, 2.6, -3] },
          small: { is: 'Crate', at: [3, 9, 2], scale: 0.2, roll: yaw },
        };
        const { world, space } = await play(levelOf(rolling(side, 0.25, phase), entities, { yaw }), [{ wait: 5 }]);
        for (const id of Object.keys(entities)) {
          const entity = world.named(id);
          const gaps = space.bodies
            .of(entity)
            .hull.vertices.map((each) => each.y - space.terrain.grounds[0].surfaceAt(each).point.y);
          expect(Math.abs(Math.min(...gaps)), id).toBeLessThan(0.03);
          expect(world.has(entity, Motion), id).toBe(false);
        }
      }),
      { seed: 4, numRuns: 5, endOnFailure: true },
    );
  });
});

test.each([
  [9, 0.9, 0],
  [33, 0.9, 30],
  [33, 0.3, 0],
])('a guard crosses ground of %d points a side and slope %d, at yaw %d', async (side, slope, yaw) => {
  const heights = rolling(side, slope, 0);
  const guard = { is: 'Guard', at: [-4, 0, -4], without: ['Watch'], links: { Patrol: ['far'] } };
  const far = { is: 'Waypoint', at: [0, 2, 0] };
  await play(levelOf(heights, { guard, far }, { yaw }), [until(['<', ['distance', 'guard', 'far'], 0.7], 10)]);
});

test('a guard goes onto ground at its low edge, and round a crag', async () => {
  const heights = heightsOf(17, (x, z) => (z + 8) / 4 + (Math.abs(x) < 4 && Math.abs(z) < 2 ? 4 : 0));
  const guard = { is: 'Guard', at: [10, 0, -3], without: ['Watch'], links: { Patrol: ['far'] } };
  const far = { is: 'Waypoint', at: [-1, 3, 4] };
  await play(levelOf(heights, { guard, far }), [until(['<', ['distance', 'guard', 'far'], 0.7], 30)]);
});

test('an arrow sticks in ground', async () => {
  const level = levelOf(rolling(17, 0.3, 0), { start: start([0, 2, 0]) }, { material: 'wood' });
  const { world, space } = await play(level, shoot('BroadheadArrow', [3, 2, -3]));
  const [arrow] = world.all(world.properties.find(({ name }) => name === 'Lodged'));
  const { origin } = space.bodies.of(arrow);
  expect(Math.abs(origin.y - space.terrain.grounds[0].surfaceAt(origin).point.y)).toBeLessThan(0.2);
});

test('someone who is placed inside ground stands up out of it', async () => {
  const entities = { start: start([0, 0, 0]), guard: { is: 'Guard', at: [5, 1.9, 5] } };
  await play(
    levelOf(
      heightsOf(33, () => 2),
      entities,
    ),
    [{ wait: 0.5 }, near(y(), 2), near(y('guard'), 2)],
  );
});

test('sound is muffled by a hill, but not by a swell', async () => {
  const obstruction = async (height) => {
    const { space } = await play(levelOf(heightsOf(9, (x) => (x === 0 ? height : 0))));
    const from = vec(-2.5, 0.005, 0);
    return new SoundField(space, from, 100).to(raise(addScaled(from, heading(-90), 9), 1.6), 'end').obstruction;
  };
  expect([await obstruction(0), await obstruction(0.9), await obstruction(3)]).toEqual([0, 0, 4]);
});
