import type { Hull } from '../../space/collision/hull.ts';
import { centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import type { Polygon } from '../../space/math/polygon.ts';
import { IDENTITY_ROTATION, rotate } from '../../space/math/quaternion.ts';
import {
  AXES,
  add,
  addScaled,
  atHeight,
  distance,
  mix,
  multiply,
  scale,
  vec,
  withAxis,
  type Vec,
} from '../../space/math/vector.ts';

const CIRCLE_SIDES = 40;

/** Returns a circle as a closed polyline. `across` and `along` are perpendicular unit vectors in its plane. */
export function circlePoints(centre: Vec, radius: number, across: Vec, along: Vec): Vec[] {
  return Array.from({ length: CIRCLE_SIDES + 1 }, (_, side) => {
    const angle = (2 * Math.PI * side) / CIRCLE_SIDES;
    return addScaled(addScaled(centre, across, radius * Math.cos(angle)), along, radius * Math.sin(angle));
  });
}

const SIGNS = [-1, 1];
const CORNERS = SIGNS.flatMap((x) => SIGNS.flatMap((y) => SIGNS.map((z) => vec(x, y, z))));
const EDGES = CORNERS.flatMap((from) =>
  AXES.filter((axis) => from[axis] < 0).map((axis) => [from, withAxis(from, axis, 1)]),
);

/** Returns the twelve edges of a box that is rotated about its centre. */
export function boxEdges(box: Box, rotation = IDENTITY_ROTATION): Vec[][] {
  return orientedBoxEdges({ centre: centreOf(box), half: scale(sizeOf(box), 0.5), rotation });
}

/** Returns the edges of a hull's oriented bounding box. */
export function orientedBoxEdges({ centre, half, rotation }: Pick<Hull, 'centre' | 'half' | 'rotation'>): Vec[][] {
  return EDGES.map((edge) => edge.map((corner) => add(centre, rotate(rotation, multiply(corner, half)))));
}

/** Returns each edge of a convex hull once. */
export function hullEdges({ form, vertices }: Hull): Vec[][] {
  return form.faces.flatMap((face) =>
    face.flatMap((from, index) => {
      const to = face[(index + 1) % face.length];
      return from < to ? [[vertices[from], vertices[to]]] : [];
    }),
  );
}

/** Returns the edges of a polygon that is extruded from the bottom of a box to its top. */
export function extrusionEdges(corners: Polygon, { min, max }: Box): Vec[][] {
  const loop = (y: number): Vec[] => [...corners, corners[0]].map((corner) => atHeight(corner, y));
  return [loop(min.y), loop(max.y), ...corners.map((corner) => [atHeight(corner, min.y), atHeight(corner, max.y)])];
}

export function polylineLength(path: readonly Vec[]): number {
  return path.slice(1).reduce((sum, point, index) => sum + distance(path[index], point), 0);
}

/** Returns the part of a polyline between two fractions of its length. */
export function slicePolyline(path: readonly Vec[], from: number, to: number): Vec[] {
  const whole = polylineLength(path);
  const slice: Vec[] = [];
  let passed = 0;
  for (let index = 1; index < path.length; index++) {
    const metres = distance(path[index - 1], path[index]);
    const [first, last] = [from, to].map((fraction) => (metres > 0 ? (fraction * whole - passed) / metres : NaN));
    if (first <= 1 && last >= 0) {
      if (slice.length === 0) slice.push(mix(path[index - 1], path[index], Math.max(0, first)));
      slice.push(mix(path[index - 1], path[index], Math.min(1, last)));
    }
    passed += metres;
  }
  return slice;
}

/** Returns the point at a fraction of a polyline's length. */
export function pointOnPolyline(path: readonly Vec[], fraction: number): Vec {
  return slicePolyline(path, fraction, fraction).at(0) ?? path[fraction < 0.5 ? 0 : path.length - 1];
}
