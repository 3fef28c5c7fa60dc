import { clamp } from './scalar.ts';
import { add, mix, subtract, vec, type Vec } from './vector.ts';

/** An axis-aligned bounding box (AABB). */
export interface Box {
  readonly min: Vec;
  readonly max: Vec;
}

/** The tolerance in metres within which lengths are equal. It only absorbs rounding errors. */
export const EPSILON = 1e-6;

export const sizeOf = ({ min, max }: Box): Vec => subtract(max, min);
export const centreOf = ({ min, max }: Box): Vec => mix(min, max, 0.5);
export const boxAround = (centre: Vec, half: Vec): Box => ({ min: subtract(centre, half), max: add(centre, half) });

export function volumeOf(box: Box): number {
  const { x, y, z } = sizeOf(box);
  return x * y * z;
}

export function expandBox({ min, max }: Box, by: number): Box {
  return { min: vec(min.x - by, min.y - by, min.z - by), max: vec(max.x + by, max.y + by, max.z + by) };
}

export function boundsOf(points: readonly Vec[]): Box {
  const min = { x: Infinity, y: Infinity, z: Infinity };
  const max = { x: -Infinity, y: -Infinity, z: -Infinity };
  for (const { x, y, z } of points) {
    min.x = Math.min(min.x, x);
    min.y = Math.min(min.y, y);
    min.z = Math.min(min.z, z);
    max.x = Math.max(max.x, x);
    max.y = Math.max(max.y, y);
    max.z = Math.max(max.z, z);
  }
  return { min: vec(min.x, min.y, min.z), max: vec(max.x, max.y, max.z) };
}

export function containsPoint({ min, max }: Box, { x, y, z }: Vec, margin = EPSILON): boolean {
  return (
    x >= min.x - margin &&
    x <= max.x + margin &&
    y >= min.y - margin &&
    y <= max.y + margin &&
    z >= min.z - margin &&
    z <= max.z + margin
  );
}

/** Whether two boxes touch or overlap. */
export function intersects(a: Box, b: Box): boolean {
  return (
    a.min.x <= b.max.x + EPSILON &&
    a.max.x >= b.min.x - EPSILON &&
    a.min.y <= b.max.y + EPSILON &&
    a.max.y >= b.min.y - EPSILON &&
    a.min.z <= b.max.z + EPSILON &&
    a.max.z >= b.min.z - EPSILON
  );
}

export function closestPointInBox({ min, max }: Box, { x, y, z }: Vec): Vec {
  return vec(clamp(x, min.x, max.x), clamp(y, min.y, max.y), clamp(z, min.z, max.z));
}

/** The intersection of two boxes, which must touch or overlap. */
export function intersectionOf(a: Box, b: Box): Box {
  return { min: closestPointInBox(a, b.min), max: closestPointInBox(a, b.max) };
}
