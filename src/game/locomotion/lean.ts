import type { Entity } from '../../ecs/index.ts';
import { CharacterController } from '../../space/collision/character-controller.ts';
import { approach } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { addScaled, heading, raise } from '../../space/math/vector.ts';
import { Head, Intent, Lean, Walker } from '../core/character.ts';
import { eyesOf } from '../core/eyes.ts';
import type { Game } from '../core/game.ts';
import { obstacleTestFor } from './walker-collision.ts';

/** The speed of the head in m/s. */
const LEANING_SPEED = 2.2;
/** The collision cylinder around the eyes, which keeps the camera out of walls. */
const HEAD_SIZE = { radius: 0.16, height: 0.2, step: 0 };

export function lean({ world, space }: Game, walker: Entity): void {
  const before = world.get(walker, Lean.right);
  const wanted = approach(
    before,
    world.get(walker, Intent.lean) * world.get(walker, Walker.lean),
    LEANING_SPEED * TICK,
  );
  if (wanted === 0) return world.remove(walker, Lean);
  const right = heading(world.get(walker, Head.yaw) - 90);
  const neck = raise(addScaled(eyesOf(world, walker), right, -before), -HEAD_SIZE.height / 2);
  const hit = new CharacterController(space, HEAD_SIZE, neck, Math.abs(wanted), obstacleTestFor(world, walker)).sweep(
    neck,
    addScaled(neck, right, wanted),
  );
  world.set(walker, Lean.right, wanted * (hit?.fraction ?? 1));
}
