import fc from 'fast-check';
import { expect, test } from 'vitest';
import { World } from '../../src/ecs/index.ts';
import { containsPoint } from '../../src/space/math/box.ts';
import { atan2, cos, sin } from '../../src/space/math/scalar.ts';
import { add, distance, dot, mix, vec } from '../../src/space/math/vector.ts';
import { Position } from '../../src/space/placement.ts';
import { Space } from '../../src/space/space.ts';
import { facesOf } from '../../src/space/terrain/faces.ts';
import { extrudeBox } from '../../src/space/terrain/room.ts';
import { Rooms } from '../../src/space/terrain/rooms.ts';
import { BOX_SHAPES, hullsOf } from '../../src/space/terrain/solids.ts';
import { Terrain } from '../../src/space/terrain/terrain.ts';

const room = (id, min, max) => ({ id, ...extrudeBox({ min: vec(...min), max: vec(...max) }) });
const whole = (min, max) => fc.integer({ min, max });
const triple = (each) => fc.tuple(each, each, each).map((parts) => vec(...parts));
const box = fc.tuple(triple(whole(0, 6)), triple(whole(1, 6))).map(([min, size]) => ({ min, max: add(min, size) }));
const solid = fc.record({
  box,
  shape: fc.constantFrom(...BOX_SHAPES),
  rises: fc.constantFrom('-z', '+x'),
  yaw: whole(0, 359),
  pitch: whole(0, 30),
  roll: whole(0, 30),
});
const point = triple(whole(1, 1200).map((hundredths) => hundredths / 100.3));

test('sines, cosines and arctangents agree with those of Math, and are exact at right angles', () => {
  for (let degrees = -720; degrees <= 720; degrees += 0.37) {
    const radians = (degrees * Math.PI) / 180;
    expect(sin(degrees)).toBeCloseTo(Math.sin(radians), 13);
    expect(cos(degrees)).toBeCloseTo(Math.cos(radians), 13);
    expect((atan2(3 * sin(degrees), cos(degrees)) * Math.PI) / 180).toBeCloseTo(
      Math.atan2(3 * Math.sin(radians), Math.cos(radians)),
      12,
    );
  }
  expect([sin(90), cos(90), cos(180), sin(-90)].map((each) => each + 0)).toEqual([1, 0, -1, -1]);
});

test('a ray stops where small steps along it first leave the air', () => {
  const scene = fc.tuple(
    fc.array(box, { minLength: 2, maxLength: 6 }),
    fc.array(solid, { maxLength: 2 }),
    point,
    point,
  );
  fc.assert(
    fc.property(scene, ([boxes, solids, offset, to]) => {
      const terrain = new Terrain(
        boxes.map((each, id) => ({ id: `${id}`, ...extrudeBox(each) })),
        solids,
      );
      const hulls = solids.flatMap(hullsOf);
      const inAir = (at) =>
        boxes.some((each) => containsPoint(each, at)) &&
        !hulls.some(({ planes }) => planes.every(({ normal, offset: far }) => dot(normal, at) < far));
      const from = add(boxes[0].min, vec(offset.x / 12, offset.y / 12, offset.z / 12));
      fc.pre(inAir(from) && distance(from, to) > 0.1);
      const hit = new Space(new World({ properties: [Position], flavors: [] }), terrain).ray(from, to);
      const free = hit?.fraction ?? 1;
      for (let step = 0; step < 200; step++) expect(inAir(mix(from, to, (free * step) / 200))).toBe(true);
      if (hit) expect(inAir(mix(from, to, free + 1e-4))).toBe(false);
    }),
    { seed: 7, numRuns: 400 },
  );
});

test('F1: rooms that share a face or overlap are joined, and those that share only an edge are not', () => {
  const rooms = new Rooms([
    room('a', [0, 0, 0], [4, 3, 4]),
    room('door', [4, 0, 1], [5, 2, 2]),
    room('inside', [1, 0, 1], [2, 1, 2]),
    room('corner', [4, 0, 4], [6, 3, 6]),
  ]);
  expect(
    rooms.portals.map((portal) => portal.rooms.map(({ id }) => id).join()).toSorted((a, b) => a.localeCompare(b)),
  ).toEqual(['door,a', 'inside,a']);
  expect(rooms.exit(vec(3, 1, 3), vec(5, 1, 5))?.fraction).toBe(0.5);
});

test('F1: a point is in the smallest room that holds it, and ties go by id', () => {
  const rooms = new Rooms([
    room('hall', [0, 0, 0], [9, 3, 9]),
    room('b', [0.1, 0, 0], [1.3, 1, 1]),
    room('a', [0.7, 0, 0], [1.9, 1, 1]),
  ]);
  expect([vec(0.2, 0, 0.5), vec(1, 0, 0.5), vec(5, 0, 5), vec(5, -1, 5)].map((at) => rooms.at(at)?.id)).toEqual([
    'b',
    'a',
    'hall',
    undefined,
  ]);
});

test('the faces of two joined rooms cover their walls once, and leave the opening out', () => {
  const rooms = new Rooms([room('a', [0, 0, 0], [4, 3, 4]), room('b', [3, 0, 1], [6, 2, 2])]);
  // The hall's 80 m², less a 2 m² opening, and the 14 m² of the passage that sticks out of it.
  expect(rooms.all.flatMap((each) => facesOf(rooms, each)).reduce((sum, face) => sum + face.area, 0)).toBe(92);
});
