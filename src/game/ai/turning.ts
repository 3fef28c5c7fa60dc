import type { Entity, World } from '../../ecs/index.ts';
import { forwardOf, fromAngles } from '../../space/math/quaternion.ts';
import { approach, clamp, turnTowards, wrapAngle } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { yawOf } from '../../space/math/vector.ts';
import { Rotation, rotationOf } from '../../space/placement.ts';
import { Head } from '../core/character.ts';

/** Degrees a second. */
const BODY_TURN = 260;
const HEAD_TURN = 200;
/** Degrees to either side of the body. */
const NECK = 75;

export function facingOf(world: World, walker: Entity): number {
  return yawOf(forwardOf(rotationOf(world, walker)));
}

/** One tick of turning the body. Gives the degrees that are left. */
export function turnBody(world: World, walker: Entity, yaw: number): number {
  const facing = facingOf(world, walker);
  const left = Math.abs(wrapAngle(yaw - facing));
  if (left > 0.01) world.add(walker, Rotation, fromAngles(turnTowards(facing, yaw, BODY_TURN * TICK)));
  return left;
}

/** One tick of turning the head, as far as the neck allows. */
export function turnHead(world: World, walker: Entity, yaw: number, pitch = 0): void {
  const facing = facingOf(world, walker);
  const withinNeck = (angle: number): number => clamp(wrapAngle(angle - facing), -NECK, NECK);
  const twist = approach(withinNeck(world.get(walker, Head.yaw)), withinNeck(yaw), HEAD_TURN * TICK);
  world.set(walker, Head.yaw, wrapAngle(facing + twist));
  world.set(walker, Head.pitch, approach(world.get(walker, Head.pitch), clamp(pitch, -60, 60), HEAD_TURN * TICK));
}
