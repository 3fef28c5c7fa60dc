import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Grid } from '../../src/space/collision/grid.ts';
import { Hull } from '../../src/space/collision/hull.ts';
import { CUBE, CYLINDER, WEDGE } from '../../src/space/collision/polyhedra.ts';
import { boundsOf, containsPoint, intersects } from '../../src/space/math/box.ts';
import { fromAngles } from '../../src/space/math/quaternion.ts';
import { add, vec } from '../../src/space/math/vector.ts';

/** Coordinates on the edges of cells, between them, and far enough away that the grid's table wraps. */
const metres = fc
  .tuple(fc.integer({ min: -24, max: 24 }), fc.constantFrom(0, 0, 0, 2048, -2100))
  .map(([quarters, far]) => quarters / 4 + far);
const point = fc.tuple(metres, fc.integer({ min: 0, max: 3 }), metres).map((parts) => vec(...parts));
const box = fc.tuple(point, point).map(([a, b]) => boundsOf([add(a, vec(0.25, 0.25, 0.25)), a, b]));

test('a grid finds what a brute-force search would, also after moves and removals', () => {
  fc.assert(
    fc.property(fc.array(box, { maxLength: 12 }), box, point, point, (boxes, zone, from, to) => {
      const grid = new Grid();
      const entries = boxes.map((each, index) => grid.insert(each, index % 2 ? each : zone, index));
      entries.forEach((entry, index) => grid.replace(entry, boxes[index], boxes[index]));
      for (const entry of entries.filter((_, index) => index % 3 === 1)) grid.remove(entry);
      const kept = boxes.filter((_, index) => index % 3 !== 1);
      expect(grid.within(zone)).toEqual(kept.filter((each) => intersects(each, zone)));
      expect(grid.at(from, () => true)).toBe(kept.find((each) => containsPoint(each, from)));
      expect(grid.along(from, to)).toEqual(
        expect.arrayContaining(kept.filter((each) => Hull.ofBox(each).ray(from, to))),
      );
    }),
    { seed: 9, numRuns: 300, endOnFailure: true },
  );
});

test("a hull's bounds are those of its corners, to the last bit", () => {
  const angle = fc.integer({ min: -180, max: 180 });
  fc.assert(
    fc.property(fc.constantFrom(CUBE, CYLINDER, WEDGE), point, angle, angle, (form, centre, yaw, pitch) => {
      const hull = new Hull(form, centre, vec(0.3, 0.9, 0.17), fromAngles(yaw, pitch));
      expect(hull.bounds).toEqual(boundsOf(hull.vertices));
    }),
    { seed: 9, endOnFailure: true },
  );
});
