import type { Box } from '../../space/math/box.ts';
import { cross, vec, type Vec } from '../../space/math/vector.ts';

/**
 * A right-handed coordinate frame to build geometry in. On a wall, x runs to the right, y up, and z out into the room.
 */
export interface SurfaceFrame {
  readonly origin: Vec;
  readonly x: Vec;
  readonly y: Vec;
  readonly z: Vec;
}

export type SurfacePoint = readonly [number, number];
export type SurfaceOutline = readonly SurfacePoint[];

export const surfaceFrame = (origin: Vec, y: Vec, z: Vec): SurfaceFrame => ({ origin, x: cross(y, z), y, z });

export function surfaceToWorld({ origin, x: right, y: up, z: out }: SurfaceFrame, x: number, y: number, z = 0): Vec {
  return vec(
    origin.x + right.x * x + up.x * y + out.x * z,
    origin.y + right.y * x + up.y * y + out.y * z,
    origin.z + right.z * x + up.z * y + out.z * z,
  );
}

/**
 * A rectangle in a frame's plane. It is stored as a box through the plane, so that the functions for boxes can carve
 * it.
 */
export const surfaceRect = (left: number, bottom: number, right: number, top: number): Box => ({
  min: vec(left, bottom, -1),
  max: vec(right, top, 1),
});

export const rectOutline = ({ min, max }: Box): SurfaceOutline => [
  [min.x, min.y],
  [max.x, min.y],
  [max.x, max.y],
  [min.x, max.y],
];

/** The outline of a straight bar between two points. */
export function barOutline([ax, ay]: SurfacePoint, [bx, by]: SurfacePoint, width: number): SurfaceOutline {
  const fraction = width / 2 / Math.hypot(bx - ax, by - ay);
  const [x, y] = [(by - ay) * fraction, (ax - bx) * fraction];
  return [
    [ax + x, ay + y],
    [bx + x, by + y],
    [bx - x, by - y],
    [ax - x, ay - y],
  ];
}

/**
 * Divides an interval into equal parts of roughly the length `about`, and returns the cut points, both ends included.
 */
export function divide(from: number, to: number, about: number): number[] {
  const parts = Math.max(1, Math.round((to - from) / about));
  return Array.from({ length: parts + 1 }, (_, at) => from + ((to - from) * at) / parts);
}

/** The points of `divide(0, length, about)` that lie between `from` and `to`, with one or two more on either side. */
export function divideNear(length: number, about: number, from: number, to: number): number[] {
  const parts = Math.max(1, Math.round(length / about));
  const first = Math.max(0, Math.floor((from * parts) / length) - 1);
  const last = Math.min(parts, Math.ceil((to * parts) / length) + 1);
  return Array.from({ length: last - first + 1 }, (_, at) => (length * (first + at)) / parts);
}

export const pairs = (stops: readonly number[]): SurfacePoint[] => stops.slice(1).map((end, at) => [stops[at], end]);
