import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lightAt } from '../../src/game/light/light-model.ts';
import { SoundField } from '../../src/game/noise/sound-field.ts';
import { CharacterController } from '../../src/space/collision/character-controller.ts';
import { pointFromFrame } from '../../src/space/math/frame.ts';
import {
  closestOnSegment,
  convexPartsOf,
  cornerAfter,
  isConvex,
  normalisePolygon,
  perimeterOf,
  polygonArea,
  polygonContains,
} from '../../src/space/math/polygon.ts';
import { ZERO, distance, flatDistance, heading, mix, scale, vec } from '../../src/space/math/vector.ts';
import { positionOf } from '../../src/space/placement.ts';
import { facesOf } from '../../src/space/terrain/faces.ts';
import { play, problemsIn } from '../play.ts';
import { anyOutline, anyYaw, turned } from './outlines.ts';

const polygonOf = (outline) => normalisePolygon(outline.map(([x, z]) => vec(x, 0, z)));
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const toWall = (corners, point) =>
  Math.min(
    ...corners.map((corner, index) =>
      flatDistance(closestOnSegment(corner, cornerAfter(corners, index), point), point),
    ),
  );
const coordinate = fc.integer({ min: -1000, max: 1000 }).map((each) => each / 100.7);
const anyPoint = fc.tuple(coordinate, coordinate).map(([x, z]) => vec(x, 1.5, z));
const points = fc.array(anyPoint, { minLength: 20, maxLength: 20 });
const roomOf = (outline) => ({ rooms: { room: { outline, y: [0, 3], ambient: 0 } } });
const staysInside = (corners, from, to) =>
  Array.from({ length: 400 }, (_, step) => mix(from, to, step / 399)).every(
    (each) => polygonContains(corners, each) || toWall(corners, each) < 0.002,
  );

describe('a random outline', () => {
  test('splits into convex parts that cover it once', () => {
    fc.assert(
      fc.property(anyOutline, points, (outline, samples) => {
        const corners = polygonOf(outline);
        const parts = convexPartsOf(corners);
        expect(parts.every(isConvex)).toBe(true);
        expect(sum(parts.map(polygonArea))).toBeCloseTo(polygonArea(corners), 6);
        for (const point of samples.filter((each) => parts.every((part) => toWall(part, each) > 1e-6)))
          expect(parts.filter((part) => polygonContains(part, point)).length).toBe(+polygonContains(corners, point));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('has faces that cover it, and stops rays and light exactly at them', async () => {
    await fc.assert(
      fc.asyncProperty(anyOutline, anyYaw, points, async (outline, yaw, samples) => {
        const lamp = { is: 'Object', at: [0, 1.5, 0], props: { Light: { radius: 30, brightness: 1, on: true } } };
        const { space } = await play(turned({ ...roomOf(outline), entities: { lamp } }, yaw));
        const [room] = space.terrain.rooms.all;
        const area = sum(facesOf(space.terrain.rooms, room).map((face) => face.area));
        expect(area).toBeCloseTo(2 * polygonArea(room.outline) + 3 * perimeterOf(room.outline), 3);
        const from = vec(0, 1.5, 0);
        for (const to of samples) {
          const hit = space.ray(from, to);
          expect(staysInside(room.outline, from, hit?.point ?? to)).toBe(true);
          if (hit) expect(toWall(room.outline, hit.point)).toBeLessThan(0.002);
          expect(lightAt(space, to) > 0).toBe(!hit);
        }
      }),
      { seed: 2, numRuns: 40 },
    );
  });

  test('carries noise round its corners, and never through them', async () => {
    await fc.assert(
      fc.asyncProperty(anyOutline, anyYaw, points, async (outline, yaw, samples) => {
        const { space } = await play(turned(roomOf(outline), yaw));
        const corners = space.terrain.rooms.all[0].outline;
        const [from = vec(0, 1.5, 0)] = samples.filter((each) => polygonContains(corners, each));
        const field = new SoundField(space, from, 100);
        for (const to of samples.filter((each) => toWall(corners, each) > 0.1)) {
          const path = field.to(to, 'end');
          expect(path !== undefined).toBe(polygonContains(corners, to));
          path?.points.slice(1).forEach((end, leg) => expect(staysInside(corners, path.points[leg], end)).toBe(true));
          if (path && space.isClear(from, to)) expect(path.metres).toBeLessThan(1.05 * distance(from, to) + 0.3);
        }
      }),
      { seed: 3, numRuns: 40 },
    );
  });

  test('keeps a walker off its walls, however the walker runs at them', async () => {
    const size = { radius: 0.3, height: 1.8, step: 0.35 };
    await fc.assert(
      fc.asyncProperty(
        anyOutline,
        anyYaw,
        fc.array(anyYaw, { minLength: 6, maxLength: 6 }),
        async (outline, yaw, ways) => {
          const { space } = await play(turned(roomOf(outline), yaw));
          const corners = space.terrain.rooms.all[0].outline;
          let feet = ZERO;
          for (const way of ways) {
            for (let tick = 0; tick < 60; tick++) {
              const controller = new CharacterController(space, size, feet, 1, () => true);
              feet = controller.move(feet, scale(heading(way), 8), 1 / 60, true).feet;
              expect(polygonContains(corners, feet) && toWall(corners, feet) > 0.299 && Math.abs(feet.y) < 1e-4).toBe(
                true,
              );
            }
          }
        },
      ),
      { seed: 4, numRuns: 40 },
    );
  });

  test('keeps thrown props inside, and on its floor', async () => {
    await fc.assert(
      fc.asyncProperty(anyOutline, anyYaw, anyYaw, async (outline, yaw, way) => {
        const entities = Object.fromEntries(
          ['Bottle', 'Crate', 'Bottle'].map((is, index) => {
            const { x, z } = heading(way + 120 * index);
            return [index, { is, at: [x * 0.8, 1, z * 0.8], props: { Motion: { x: 24 * x, y: 1, z: 24 * z } } }];
          }),
        );
        const { space, world } = await play(turned({ ...roomOf(outline), entities }, yaw), [{ wait: 3 }]);
        const crate = space.bodies.of(world.named('all.1'));
        expect(flatDistance(crate.middle, ZERO)).not.toBeCloseTo(0.8, 2);
        for (const id of Object.keys(entities)) {
          const middle = space.bodies.of(world.named(`all.${id}`))?.middle;
          if (middle) expect(space.terrain.rooms.at(middle)).toBeDefined();
        }
      }),
      { seed: 5, numRuns: 12 },
    );
  });
});

describe('G3', () => {
  const pair = (gap) => ({
    rooms: {
      west: { min: [-6, 0, -3], max: [0, 3, 3] },
      way: { min: [gap, 0, -0.5], max: [0.4, 2.1, 0.5] },
      east: { min: [0.4 + gap, 0, -3], max: [6, 3, 3] },
    },
    entities: { start: { is: 'PlayerStart', at: [-2, 0, 0], yaw: -90 } },
  });

  test.each([0, 0.0005, 0.001, -0.0005, -0.1, 0.003])('rooms %f m apart behave alike at any yaw', async (gap) => {
    const joins = gap <= 0.001;
    for (const yaw of [0, 0.1, 17, 45, 90, -123.4]) {
      const { space, world, player } = await play(turned(pair(gap), yaw), [{ hold: ['forward'], for: 2 }]);
      const [from, to] = [vec(-2, 1, 0.2), vec(3, 1.2, -0.3)].map((each) => pointFromFrame({ at: ZERO, yaw }, each));
      expect(space.terrain.rooms.portals.length).toBe(joins ? 2 : 0);
      expect([space.isClear(from, to), space.isClear(to, from)]).toEqual([joins, joins]);
      expect(new SoundField(space, from, 100).to(to, 'end') !== undefined).toBe(joins);
      expect(space.terrain.rooms.at(positionOf(world, player)).id).toBe(joins ? 'all.east' : 'all.west');
    }
  });

  test('a round room that touches a wall at one corner is not joined to it', async () => {
    const rooms = { tower: { centre: [0, 0], radius: 4, y: [0, 3] }, hall: { min: [4, 0, -3], max: [9, 3, 3] } };
    expect((await play({ rooms })).space.terrain.rooms.portals).toEqual([]);
  });

  test('a doorway into a round room leaves no face in the opening, and no gap beside it', async () => {
    const rooms = { tower: { centre: [0, 0], radius: 4, y: [0, 3] }, way: { min: [3.5, 0, -0.7], max: [6, 2, 0.7] } };
    const { terrain } = (await play({ rooms })).space;
    const faces = terrain.rooms.all.flatMap((room) => facesOf(terrain.rooms, room));
    // The faces of a closed surface, each weighted by its area, point in no direction overall.
    for (const axis of ['x', 'y', 'z'])
      expect(sum(faces.map((face) => face.area * face.normal[axis]))).toBeCloseTo(0, 6);
    expect(terrain.rooms.exit(vec(0, 1, 0), vec(5.9, 1, 0.6))).toBeUndefined();
  });
});

describe('G1 and G2', () => {
  const problemsWith = (room) => problemsIn({ format: 1, rooms: { room } });
  const y = [0, 3];
  const outline = (text) => text.split(' ').map((point) => point.split(',').map(Number));

  test.each([
    [
      { outline: outline('0,0 4,4 4,0 0,4'), y },
      /level.json:\d+:\d+.*from \[0, 0\] to \[4, 4\] meets the edge from \[4, 0\] to \[0, 4\]/,
    ],
    [{ outline: outline('0,0 2,2 4,0 4,4 2,2 0,4'), y }, /crosses itself/],
    [{ outline: outline('0,0 2,0 4,0'), y }, /crosses itself/],
    [{ outline: outline('0,0 4,0 4,0 0,0'), y }, /at least 3 different points, but this has 2/],
    [{ outline: [], y }, /at least 3/],
    [{ outline: outline('0,0,0 4,0,0 4,0,4'), y }, /\[x, z\]/],
    [{ outline: outline('0,0 4,0 4,4') }, /"y" is missing/],
    [{ outline: outline('0,0 4,0 4,4'), y: [3, 0] }, /top must be above the bottom/],
    [{ outline: outline('0,0 4,0 4,4'), y, min: [0, 0, 0] }, /"min" does not go with "outline"/],
    [{ centre: [0, 0], y }, /"radius" is missing/],
    [{ centre: [0, 0], radius: 2, sides: 2, y }, /3 or more/],
    [{ center: [0, 0], radius: 2, y }, /Did you mean "centre"/],
    [{ min: [0, 0, 0] }, /"max" is missing/],
    [{ style: 'hall' }, /has no shape/],
    [{ outline: Array.from({ length: 5000 }, (_, index) => [index / 10, index % 2]), y }, /may have 256 corners/],
  ])('a bad shape gets a located error (%#)', async (room, message) => {
    expect((await problemsWith(room)).join('\n')).toMatch(message);
  });

  test('repeated points, points on an edge and the winding make no difference', async () => {
    const shapeOf = async (text) => {
      const [room] = (await play({ rooms: { room: { outline: outline(text), y } } })).space.terrain.rooms.all;
      return [room.outline.length, room.parts.length, room.volume, room.bounds];
    };
    const plain = await shapeOf('0,0 6,0 6,2 2,2 2,6 0,6');
    expect(plain.slice(0, 3)).toEqual([6, 2, 60]);
    expect(await shapeOf('0,6 2,6 2,6 2,2 6,2 6,0 3,0 0,0 0,6')).toEqual(plain);
  });

  test('a box turns about its centre', async () => {
    const { space } = await play({ rooms: { room: { min: [10, 0, -1], max: [20, 3, 1], yaw: 45 } } });
    const holds = (x, z) => space.terrain.rooms.at(vec(x, 1, z)) !== undefined;
    expect([holds(15, 0), holds(18, -3), holds(12, 3), holds(18, 3), holds(19, 0)]).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});
