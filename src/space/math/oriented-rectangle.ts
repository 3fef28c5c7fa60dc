import { cornerAfter, type Polygon } from './polygon.ts';
import { addScaled, dot, heading, normalise, scale, subtract, vec, type Vec } from './vector.ts';

/** A rectangle on the plan, at any angle. */
export interface OrientedRectangle {
  /** The corner from which both axes start. */
  readonly origin: Vec;
  /** Unit vectors. `across` points to the right of `along`. */
  readonly along: Vec;
  readonly across: Vec;
  readonly length: number;
  readonly span: number;
}

/** The smallest rectangle round a polygon that lies along a given direction. */
export function rectangleAlong(corners: Polygon, along: Vec): OrientedRectangle {
  const across = vec(0 - along.z, 0, along.x);
  const [xs, ys] = [along, across].map((axis) => corners.map((corner) => dot(corner, axis)));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const origin = addScaled(scale(along, x), across, y);
  return { origin, along, across, length: Math.max(...xs) - x, span: Math.max(...ys) - y };
}

/** The smallest rectangle round a polygon, along its longer side. In a near tie, the axes of `yaw` win. */
export function smallestRectangle(corners: Polygon, yaw: number): OrientedRectangle {
  let best = rectangleAlong(corners, heading(yaw - 90));
  corners.forEach((corner, index) => {
    const next = rectangleAlong(corners, normalise(subtract(cornerAfter(corners, index), corner)));
    if (next.length * next.span < 0.95 * best.length * best.span) best = next;
  });
  return best.length > best.span - 1e-6 ? best : rectangleAlong(corners, best.across);
}
