import type { Entity, ReadonlyWorld, World } from '../../ecs/index.ts';
import { Brain } from '../../rules/behaviour/think.ts';
import { Mover, type Build } from '../../space/collision/walk.ts';
import type { Vec } from '../../space/math/vector.ts';
import { Scale, Shape, positionOf } from '../../space/placement.ts';
import type { BodyTest, Space } from '../../space/space.ts';
import { Walker } from '../core/character.ts';
import { Carries } from '../core/possession.ts';

/** Metres that someone may be pushed in one tick by a thing that has come to overlap him. */
const FURTHEST_PUSH = 0.7;

/** Whether he has a body on his shoulder. */
export function isBurdened(world: World, walker: Entity): boolean {
  return world.has(world.links(Carries).target(walker), Walker);
}

export function buildOf(world: ReadonlyWorld, walker: Entity, height = world.get(walker, Shape.height)): Build {
  return {
    radius: (world.get(walker, Shape.width) * world.get(walker, Scale.x)) / 2,
    height: height * world.get(walker, Scale.y),
    step: world.get(walker, Walker.step),
  };
}

/** What stops a walker. Two with brains only steer round each other, so they can never jam a doorway, and nobody shoves a body. */
export function obstructs(world: ReadonlyWorld, walker: Entity): BodyTest {
  const load = world.links(Carries).target(walker);
  const thinks = world.has(walker, Brain);
  const solid = world.get(walker, Shape.solid);
  const passes = (other: Entity): boolean =>
    world.has(other, Walker) && (!solid || (thinks && world.has(other, Brain)));
  return ({ entity }) => entity !== walker && entity !== load && !passes(entity);
}

/** @param range How far he may get from where he is now, in metres. */
export function moverFor(space: Space, walker: Entity, range: number, height?: number): Mover {
  const { world } = space;
  return new Mover(space, buildOf(world, walker, height), positionOf(world, walker), range, obstructs(world, walker));
}

/** Readies a move of up to `range` metres. If a thing has come to overlap him, it starts from the nearest free place. */
export function setOut(space: Space, walker: Entity, range: number): { mover: Mover; from: Vec } {
  const feet = positionOf(space.world, walker);
  const near = moverFor(space, walker, range);
  if (near.fits(feet)) return { mover: near, from: feet };
  const mover = moverFor(space, walker, range + FURTHEST_PUSH);
  return { mover, from: mover.escape(feet, FURTHEST_PUSH) ?? feet };
}
