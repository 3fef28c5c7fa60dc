import { boundsOf, type Box } from '../../space/math/box.ts';
import { cross, dot, subtract, vec, type Vec } from '../../space/math/vector.ts';

/**
 * A right-handed coordinate frame to build geometry in. On a wall, x runs to the right, y up, and z out into the room.
 */
export interface Frame {
  readonly origin: Vec;
  readonly x: Vec;
  readonly y: Vec;
  readonly z: Vec;
}

export type Point = readonly [number, number];
export type Outline = readonly Point[];

export const frameOf = (origin: Vec, y: Vec, z: Vec): Frame => ({ origin, x: cross(y, z), y, z });

export function pointIn({ origin, x: right, y: up, z: out }: Frame, x: number, y: number, z = 0): Vec {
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
export const patch = (left: number, bottom: number, right: number, top: number): Box => ({
  min: vec(left, bottom, -1),
  max: vec(right, top, 1),
});

/** Projects a world-space box to a rectangle in an axis-aligned frame. */
export function patchOf(frame: Frame, box: Box): Box {
  const [a, b] = [box.min, box.max].map((corner) => subtract(corner, frame.origin));
  const { min, max } = boundsOf([a, b].map((direction) => vec(dot(direction, frame.x), dot(direction, frame.y), 0)));
  return patch(min.x, min.y, max.x, max.y);
}

/** Returns the world-space box that a rectangle fills between two depths. */
export function boxOf(frame: Frame, { min, max }: Box, back: number, front: number): Box {
  return boundsOf([pointIn(frame, min.x, min.y, back), pointIn(frame, max.x, max.y, front)]);
}

export const outlineOf = ({ min, max }: Box): Outline => [
  [min.x, min.y],
  [max.x, min.y],
  [max.x, max.y],
  [min.x, max.y],
];

/** The outline of a straight bar between two points. */
export function barOutline([ax, ay]: Point, [bx, by]: Point, width: number): Outline {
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

export const pairs = (stops: readonly number[]): Point[] => stops.slice(1).map((end, at) => [stops[at], end]);
