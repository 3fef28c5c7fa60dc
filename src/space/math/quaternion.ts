import { cos, sin } from './scalar.ts';
import { vec, type Vec } from './vector.ts';

export interface Quat {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
}

export const IDENTITY_ROTATION: Quat = { x: 0, y: 0, z: 0, w: 1 };

export const isSameRotation = (a: Quat, b: Quat): boolean => a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w;

/** The rotation `b` followed by the rotation `a`. */
export function compose(a: Quat, b: Quat): Quat {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

/** Rolls about z, then pitches about x, then yaws about y. */
export function fromAngles(yaw: number, pitch = 0, roll = 0): Quat {
  const yawed = { x: 0, y: sin(yaw / 2), z: 0, w: cos(yaw / 2) };
  if (pitch === 0 && roll === 0) return yawed;
  const pitched = { x: sin(pitch / 2), y: 0, z: 0, w: cos(pitch / 2) };
  return compose(compose(yawed, pitched), { x: 0, y: 0, z: sin(roll / 2), w: cos(roll / 2) });
}

export function normaliseRotation({ x, y, z, w }: Quat): Quat {
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return size === 0 || (x === 0 && y === 0 && z === 0 && w > 0)
    ? IDENTITY_ROTATION
    : { x: x / size, y: y / size, z: z / size, w: w / size };
}

export function invert({ x, y, z, w }: Quat): Quat {
  return { x: -x, y: -y, z: -z, w };
}

/** Rotates a point. The arithmetic is inlined, because this runs for every corner of every moving body. */
export function rotate({ x, y, z, w }: Quat, point: Vec): Vec {
  const a = (y * point.z - z * point.y) * 2;
  const b = (z * point.x - x * point.z) * 2;
  const c = (x * point.y - y * point.x) * 2;
  return vec(point.x + a * w + (y * c - z * b), point.y + b * w + (z * a - x * c), point.z + c * w + (x * b - y * a));
}

/** The direction in which an entity with this rotation faces. */
export function forwardOf(rotation: Quat): Vec {
  return rotate(rotation, vec(0, 0, -1));
}
