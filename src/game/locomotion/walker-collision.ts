import type { Entity, ReadonlyWorld, World } from '../../ecs/index.ts';
import { Brain } from '../../rules/behaviour/run-behaviour.ts';
import { CharacterController, type WalkerSize } from '../../space/collision/character-controller.ts';
import type { Vec } from '../../space/math/vector.ts';
import { Scale, Shape, positionOf } from '../../space/placement.ts';
import type { BodyTest, Space } from '../../space/space.ts';
import { Walker } from '../core/character.ts';
import { Carries } from '../core/possession.ts';

/** The most metres that a walker is pushed in one tick by a body that has come to overlap it. */
const MAX_PUSH = 0.7;

/** Whether the walker is carrying a body. */
export function isCarryingBody(world: World, walker: Entity): boolean {
  return world.has(world.links(Carries).target(walker), Walker);
}

/** The size of a walker's collision cylinder, and the height that it can step up. */
export function walkerSizeOf(
  world: ReadonlyWorld,
  walker: Entity,
  height = world.get(walker, Shape.height),
): WalkerSize {
  return {
    radius: (world.get(walker, Shape.width) * world.get(walker, Scale.x)) / 2,
    height: height * world.get(walker, Scale.y),
    step: world.get(walker, Walker.step),
  };
}

/**
 * A test for the bodies that block a walker. Two AI walkers do not collide but only steer round each other, so they
 * never jam a doorway. People do not block or push a fallen body.
 */
export function obstacleTestFor(world: ReadonlyWorld, walker: Entity): BodyTest {
  const load = world.links(Carries).target(walker);
  const hasBrain = world.has(walker, Brain);
  const solid = world.get(walker, Shape.solid);
  const passes = (other: Entity): boolean =>
    world.has(other, Walker) && (!solid || (hasBrain && world.has(other, Brain)));
  return ({ entity }) => entity !== walker && entity !== load && !passes(entity);
}

/** @param range How far the walker may move from its current position, in metres. */
export function moverFor(space: Space, walker: Entity, range: number, height?: number): CharacterController {
  const { world } = space;
  return new CharacterController(
    space,
    walkerSizeOf(world, walker, height),
    positionOf(world, walker),
    range,
    obstacleTestFor(world, walker),
  );
}

/**
 * Prepares a move of up to `range` metres. If a body overlaps the walker, the move starts from the nearest free place.
 */
export function prepareMove(space: Space, walker: Entity, range: number): { mover: CharacterController; from: Vec } {
  const feet = positionOf(space.world, walker);
  const near = moverFor(space, walker, range);
  if (near.fits(feet)) return { mover: near, from: feet };
  const mover = moverFor(space, walker, range + MAX_PUSH);
  return { mover, from: mover.depenetrate(feet, MAX_PUSH) ?? feet };
}
