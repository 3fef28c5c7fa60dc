import type { Entity, World } from '../../ecs/index.ts';
import { forwardOf, fromAngles } from '../../space/math/quaternion.ts';
import { approach, clamp, turnTowards, wrapAngle } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { yawOf } from '../../space/math/vector.ts';
import { Rotation, rotationOf } from '../../space/placement.ts';
import { Head } from '../core/character.ts';

/** Turning speeds in degrees a second. */
const BODY_TURN_SPEED = 260;
const HEAD_TURN_SPEED = 200;
/** Degrees that the head can turn to either side of the body. */
const MAX_HEAD_YAW = 75;

export function facingOf(world: World, walker: Entity): number {
  return yawOf(forwardOf(rotationOf(world, walker)));
}

/** One tick of turning the body. Returns the degrees that are left. */
export function turnBody(world: World, walker: Entity, yaw: number): number {
  const facing = facingOf(world, walker);
  const left = Math.abs(wrapAngle(yaw - facing));
  if (left > 0.01) world.add(walker, Rotation, fromAngles(turnTowards(facing, yaw, BODY_TURN_SPEED * TICK)));
  return left;
}

/** One tick of turning the head, as far as the neck allows. */
export function turnHead(world: World, walker: Entity, yaw: number, pitch = 0): void {
  const facing = facingOf(world, walker);
  const withinNeck = (angle: number): number => clamp(wrapAngle(angle - facing), -MAX_HEAD_YAW, MAX_HEAD_YAW);
  const twist = approach(withinNeck(world.get(walker, Head.yaw)), withinNeck(yaw), HEAD_TURN_SPEED * TICK);
  world.set(walker, Head.yaw, wrapAngle(facing + twist));
  world.set(walker, Head.pitch, approach(world.get(walker, Head.pitch), clamp(pitch, -60, 60), HEAD_TURN_SPEED * TICK));
}
