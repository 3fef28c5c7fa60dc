import type { Box } from './box.ts';
import { cos, sin, wrapAngle } from './scalar.ts';
import { ZERO, vec, type Vec } from './vector.ts';

/** A coordinate frame: the position and yaw at which a group of rooms and entities is placed. */
export interface Frame {
  readonly at: Vec;
  readonly yaw: number;
}

export const IDENTITY_FRAME: Frame = { at: ZERO, yaw: 0 };

/** Rounding makes rooms that touch in a group's own coordinates also touch in the world. */
const roundToMicrometre = (metres: number): number => Math.round(metres * 1e6) / 1e6 + 0;

/** Transforms a point from the frame's coordinates to those of the world. */
export function pointFromFrame(frame: Frame, point: Vec): Vec {
  if (frame === IDENTITY_FRAME) return point;
  const { at, yaw } = frame;
  const { x, y, z } = point;
  return vec(
    roundToMicrometre(at.x + x * cos(yaw) + z * sin(yaw)),
    roundToMicrometre(at.y + y),
    roundToMicrometre(at.z - x * sin(yaw) + z * cos(yaw)),
  );
}

export function composeFrames(outer: Frame, { at, yaw }: Frame): Frame {
  return { at: pointFromFrame(outer, at), yaw: wrapAngle(outer.yaw + yaw) };
}

/** The frame's yaw in quarter turns, from 0 to 3, or `undefined` if the frame is not axis-aligned. */
export function quarterTurnsOf({ yaw }: Frame): number | undefined {
  return yaw % 90 === 0 ? (yaw / 90 + 4) % 4 : undefined;
}

/** Transforms a box to world coordinates. The frame must be axis-aligned. */
export function boxFromFrame(frame: Frame, { min, max }: Box): Box {
  const [a, b] = [pointFromFrame(frame, min), pointFromFrame(frame, max)];
  return {
    min: vec(Math.min(a.x, b.x), a.y, Math.min(a.z, b.z)),
    max: vec(Math.max(a.x, b.x), b.y, Math.max(a.z, b.z)),
  };
}
