import type { Hull } from '../../space/collision/hull.ts';
import { centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { UNTURNED, rotate } from '../../space/math/quaternion.ts';
import {
  AXES,
  add,
  addScaled,
  distance,
  mix,
  multiply,
  scale,
  vec,
  withAxis,
  type Vec,
} from '../../space/math/vector.ts';

const CIRCLE_SIDES = 40;

/** @param across A unit vector, square to `along`. */
export function circle(centre: Vec, radius: number, across: Vec, along: Vec): Vec[] {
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

/** @param rotation About its middle. */
export function boxEdges(box: Box, rotation = UNTURNED): Vec[][] {
  return hullEdges({ centre: centreOf(box), half: scale(sizeOf(box), 0.5), rotation });
}

/** The edges of the box round a hull, turned with it. */
export function hullEdges({ centre, half, rotation }: Pick<Hull, 'centre' | 'half' | 'rotation'>): Vec[][] {
  return EDGES.map((edge) => edge.map((corner) => add(centre, rotate(rotation, multiply(corner, half)))));
}

export function lengthOf(path: readonly Vec[]): number {
  return path.slice(1).reduce((sum, point, index) => sum + distance(path[index], point), 0);
}

/** The stretch of a path between two shares of its length. */
export function stretchOf(path: readonly Vec[], from: number, to: number): Vec[] {
  const whole = lengthOf(path);
  const stretch: Vec[] = [];
  let passed = 0;
  for (let index = 1; index < path.length; index++) {
    const metres = distance(path[index - 1], path[index]);
    const [first, last] = [from, to].map((share) => (metres > 0 ? (share * whole - passed) / metres : NaN));
    if (first <= 1 && last >= 0) {
      if (stretch.length === 0) stretch.push(mix(path[index - 1], path[index], Math.max(0, first)));
      stretch.push(mix(path[index - 1], path[index], Math.min(1, last)));
    }
    passed += metres;
  }
  return stretch;
}

export function pointOn(path: readonly Vec[], share: number): Vec {
  return stretchOf(path, share, share).at(0) ?? path[share < 0.5 ? 0 : path.length - 1];
}
