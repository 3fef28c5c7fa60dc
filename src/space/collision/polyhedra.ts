import { cos, sin } from '../math/scalar.ts';
import { vec, type Vec } from '../math/vector.ts';

/** A convex shape that fits the cube from -1 to 1. Each face lists its corners anticlockwise, seen from outside. */
export interface Polyhedron {
  readonly vertices: readonly Vec[];
  readonly faces: readonly (readonly number[])[];
  /** Whether it is one of many that make up a surface, which walkers must cross without feeling the seams. */
  readonly isSeamless?: boolean;
  /** Whether it is seamless, and has neighbours on every side, so that only its top can be touched. */
  readonly isSurrounded?: boolean;
}

/** Points with `dot(normal, point) <= offset` are behind it. */
export interface Plane {
  readonly normal: Vec;
  readonly offset: number;
}

/** Where a ray or a swept walker first touches a shape. */
export interface RayIntersection {
  /** The fraction of the segment before the hit, from 0 to 1. */
  readonly fraction: number;
  readonly normal: Vec;
}

/** An upright prism over an outline of (x, z) corners that runs anticlockwise, seen from above. */
export function uprightPolyhedron(outline: readonly (readonly [number, number])[]): Polyhedron {
  const sides = outline.length;
  const ring = outline.map((_, index) => index);
  return {
    vertices: [-1, 1].flatMap((y) => outline.map(([x, z]) => vec(x, y, z))),
    faces: [
      ring.toReversed(),
      ring.map((index) => index + sides),
      ...ring.map((index) => [index, (index + 1) % sides, ((index + 1) % sides) + sides, index + sides]),
    ],
  };
}

export const CUBE = uprightPolyhedron([
  [-1, 1],
  [1, 1],
  [1, -1],
  [-1, -1],
]);

const CYLINDER_SIDES = 12;

export const CYLINDER = uprightPolyhedron(
  Array.from({ length: CYLINDER_SIDES }, (_, side) => {
    const angle = (360 * side) / CYLINDER_SIDES;
    return [sin(angle), cos(angle)] as const;
  }),
);

/** A cylinder whose axis is x. */
export const WHEEL: Polyhedron = {
  vertices: CYLINDER.vertices.map(({ x, y, z }) => vec(y, -x, z)),
  faces: CYLINDER.faces,
};

/** A ramp that rises towards -z. */
export const WEDGE: Polyhedron = {
  vertices: [vec(-1, -1, 1), vec(1, -1, 1), vec(1, -1, -1), vec(-1, -1, -1), vec(1, 1, -1), vec(-1, 1, -1)],
  faces: [
    [3, 2, 1, 0],
    [0, 1, 4, 5],
    [2, 3, 5, 4],
    [1, 2, 4],
    [3, 0, 5],
  ],
};
