import type { Box } from './box.ts';
import { cos, sin, wrapAngle } from './scalar.ts';
import { ZERO, vec, type Vec } from './vector.ts';

/** Where a group of rooms and things has been put, and how it is turned. */
export interface Frame {
  readonly at: Vec;
  readonly yaw: number;
}

export const UNMOVED: Frame = { at: ZERO, yaw: 0 };

/** To the micrometre, so that rooms which touch on paper touch in the world. */
const tidy = (metres: number): number => Math.round(metres * 1e6) / 1e6 + 0;

export function pointIn(frame: Frame, point: Vec): Vec {
  if (frame === UNMOVED) return point;
  const { at, yaw } = frame;
  const { x, y, z } = point;
  return vec(tidy(at.x + x * cos(yaw) + z * sin(yaw)), tidy(at.y + y), tidy(at.z - x * sin(yaw) + z * cos(yaw)));
}

export function frameIn(outer: Frame, { at, yaw }: Frame): Frame {
  return { at: pointIn(outer, at), yaw: wrapAngle(outer.yaw + yaw) };
}

/** From 0 to 3; none if the frame is not square to the world's axes. */
export function quarterTurnsOf({ yaw }: Frame): number | undefined {
  return yaw % 90 === 0 ? (yaw / 90 + 4) % 4 : undefined;
}

/** The frame must be square to the axes. */
export function boxIn(frame: Frame, { min, max }: Box): Box {
  const [a, b] = [pointIn(frame, min), pointIn(frame, max)];
  return {
    min: vec(Math.min(a.x, b.x), a.y, Math.min(a.z, b.z)),
    max: vec(Math.max(a.x, b.x), b.y, Math.max(a.z, b.z)),
  };
}
