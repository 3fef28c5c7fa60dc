import fc from 'fast-check';
import { cos, sin } from '../../src/space/math/scalar.ts';

const millimetres = (metres) => Math.round(metres * 1000) / 1000;

/** A star-shaped outline round the origin, as written in a level. It holds the circle of 1.5 m round the origin. */
export const starOutline = fc
  .tuple(
    fc.array(fc.tuple(fc.integer({ min: 200, max: 900 }), fc.integer({ min: 0, max: 60 })), {
      minLength: 8,
      maxLength: 20,
      size: 'max',
    }),
    fc.boolean(),
  )
  .map(([spokes, isReversed]) => {
    const points = spokes.map(([centimetres, lag], index) => {
      const angle = (360 * (index + lag / 100)) / spokes.length;
      return [millimetres((centimetres / 100) * sin(angle)), millimetres((centimetres / 100) * cos(angle))];
    });
    return isReversed ? points.toReversed() : points;
  });

/** A comb: teeth of any length along a spine that holds the circle of 1.5 m round the origin. */
export const combOutline = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 2, maxLength: 6 }).map((teeth) => [
  [-2, -2],
  ...teeth.flatMap((length, index) => [
    [2 * index - 2, 2 + length / 2],
    [2 * index - 0.5, 2 + length / 2],
    [2 * index - 0.5, 2],
    [2 * index, 2],
  ]),
  [2 * teeth.length - 2, -2],
]);

export const anyOutline = fc.oneof(starOutline, combOutline);
export const anyYaw = fc.integer({ min: -1800, max: 1800 }).map((tenths) => tenths / 10);

/** A level whose rooms, solids and entities are one group, turned about the origin. */
export const turned = (group, yaw) => ({
  rooms: {},
  groups: { All: group },
  places: { all: { group: 'All', at: [0, 0, 0], yaw } },
});
