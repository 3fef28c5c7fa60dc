import type { Entity, ReadonlyWorld, World } from '../../ecs/index.ts';
import { addScaled, heading, raise, type Vec } from '../../space/math/vector.ts';
import { Scale, Shape, positionOf } from '../../space/placement.ts';
import { Head, Lean, Walker } from './character.ts';

/** The position of a walker's eyes, including any lean. */
export function eyesOf(world: ReadonlyWorld, walker: Entity): Vec {
  const height = world.get(walker, Shape.height) - world.get(walker, Walker.eyes);
  const upright = raise(positionOf(world, walker), height * world.get(walker, Scale.y));
  const lean = world.get(walker, Lean.right);
  return lean === 0 ? upright : addScaled(upright, heading(world.get(walker, Head.yaw) - 90), lean);
}

/** The direction in which a walker looks, as a unit vector. */
export function gazeOf(world: World, walker: Entity): Vec {
  return heading(world.get(walker, Head.yaw), world.get(walker, Head.pitch));
}
