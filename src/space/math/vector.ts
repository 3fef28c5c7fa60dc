import { atan2, cos, sin } from './scalar.ts';

/** A point or a direction, in metres. y is up. */
export interface Vec {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export const AXES = ['x', 'y', 'z'] as const;
export type Axis = (typeof AXES)[number];

/**
 * This is a class to avoid V8's pretenuring of object literals. Once a level's long-lived vectors have come from a
 * literal, V8 allocates all later ones in the old generation, and each minor collection takes five times as long.
 */
class Vector implements Vec {
  // `declare` emits no initialiser. A field that starts as undefined is no longer stored as a raw number.
  declare readonly x: number;
  declare readonly y: number;
  declare readonly z: number;

  constructor(x: number, y: number, z: number) {
    this.x = x;
    this.y = y;
    this.z = z;
  }
}

/** Creates a vector. Always use this: an object with another hidden class slows all code that reads vectors. */
export const vec = (x: number, y: number, z: number): Vec => new Vector(x, y, z);
export const ZERO = vec(0, 0, 0);
export const UP = vec(0, 1, 0);

export const isSameVec = (a: Vec, b: Vec): boolean => a.x === b.x && a.y === b.y && a.z === b.z;
export const add = (a: Vec, b: Vec): Vec => vec(a.x + b.x, a.y + b.y, a.z + b.z);
export const subtract = (a: Vec, b: Vec): Vec => vec(a.x - b.x, a.y - b.y, a.z - b.z);
export const scale = (a: Vec, by: number): Vec => vec(a.x * by, a.y * by, a.z * by);
export const multiply = (a: Vec, b: Vec): Vec => vec(a.x * b.x, a.y * b.y, a.z * b.z);
export const addScaled = (a: Vec, b: Vec, by: number): Vec => vec(a.x + b.x * by, a.y + b.y * by, a.z + b.z * by);
export const raise = (a: Vec, by: number): Vec => vec(a.x, a.y + by, a.z);
export const atHeight = (a: Vec, y: number): Vec => vec(a.x, y, a.z);
export const withAxis = ({ x, y, z }: Vec, axis: Axis, metres: number): Vec =>
  vec(axis === 'x' ? metres : x, axis === 'y' ? metres : y, axis === 'z' ? metres : z);
export const flatten = (a: Vec): Vec => vec(a.x, 0, a.z);
export const dot = (a: Vec, b: Vec): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const cross = (a: Vec, b: Vec): Vec => vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const lengthOf = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);
export const length = (a: Vec): number => lengthOf(a.x, a.y, a.z);
export const distance = (a: Vec, b: Vec): number => lengthOf(a.x - b.x, a.y - b.y, a.z - b.z);
/** The distance as seen from above. */
export const flatDistance = (a: Vec, b: Vec): number => lengthOf(a.x - b.x, 0, a.z - b.z);
/** Linear interpolation from `a` to `b`. */
export const mix = (a: Vec, b: Vec, fraction: number): Vec =>
  vec(a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction, a.z + (b.z - a.z) * fraction);

export function normalise(a: Vec): Vec {
  const size = length(a);
  return size === 0 ? ZERO : vec(a.x / size, a.y / size, a.z / size);
}

export function clampLength(a: Vec, maxLength: number): Vec {
  const size = length(a);
  return size > maxLength ? scale(a, maxLength / size) : a;
}

/** The unit vector for a yaw and a pitch. Yaw 0 faces -z, positive yaw turns left, and positive pitch looks up. */
export function heading(yaw: number, pitch = 0): Vec {
  return vec(-sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch));
}

export const yawOf = (direction: Vec): number => atan2(-direction.x, -direction.z);
export const pitchOf = (direction: Vec): number => atan2(direction.y, length(flatten(direction)));
