import {
  IDENTITY_ROTATION,
  compose,
  fromAngles,
  invert,
  isSameRotation,
  normaliseRotation,
  rotate,
  type Quat,
} from './quaternion.ts';
import { atan2, wrapAngle } from './scalar.ts';
import { add, isSameVec, subtract, type Vec } from './vector.ts';

export interface Placement {
  readonly origin: Vec;
  readonly rotation: Quat;
}

export const isSamePlacement = (a: Placement, b: Placement): boolean =>
  isSameVec(a.origin, b.origin) && isSameRotation(a.rotation, b.rotation);

/** The rigid transform that takes a body from one placement to another. It also moves what the body carries. */
export class RigidMotion {
  /** The part of the rotation that is about the vertical, in degrees. */
  readonly yaw: number;
  private readonly turn: Quat;

  constructor(
    private readonly from: Placement,
    private readonly to: Placement,
  ) {
    const isTranslation = isSameRotation(from.rotation, to.rotation);
    this.turn = isTranslation ? IDENTITY_ROTATION : compose(to.rotation, invert(from.rotation));
    this.yaw = isTranslation ? 0 : wrapAngle(2 * atan2(this.turn.y, this.turn.w));
  }

  move(point: Vec): Vec {
    if (this.turn === IDENTITY_ROTATION) return add(point, subtract(this.to.origin, this.from.origin));
    return add(this.to.origin, rotate(this.turn, subtract(point, this.from.origin)));
  }

  rotate(rotation: Quat): Quat {
    return this.turn === IDENTITY_ROTATION ? rotation : normaliseRotation(compose(this.turn, rotation));
  }

  /** Applies only the yaw, for a thing that stays upright. */
  rotateUpright(rotation: Quat): Quat {
    return this.yaw === 0 ? rotation : normaliseRotation(compose(fromAngles(this.yaw), rotation));
  }
}
