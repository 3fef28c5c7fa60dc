import type { Entity, World } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { fromAngles } from '../../space/math/quaternion.ts';
import { ZERO, addScaled, heading } from '../../space/math/vector.ts';
import { Position, place, positionOf } from '../../space/placement.ts';
import { Gait, Head, Helpless } from '../core/character.ts';
import { Carries } from '../core/possession.ts';
import { moverFor } from '../locomotion/build.ts';
import { Hands } from './properties.ts';

/** Metres in front of the carrier. */
const LAID_AT = 0.9;

/** A body on the shoulder has no place of its own, so nobody sees it and nothing catches on it. */
export function shoulder(world: World, carrier: Entity, person: Entity): void {
  if (!world.has(person, Helpless) || !world.has(carrier, Hands)) return;
  world.links(Carries).add(carrier, person);
  world.remove(person, Position);
}

/** Lays a body as far in front as the carrier himself could go, and across his way if there is room for that. */
export function layDown({ world, space }: Stage, carrier: Entity, person: Entity): void {
  const feet = positionOf(world, carrier);
  const yaw = world.get(carrier, Head.yaw);
  const mover = moverFor(space, carrier, 2 * LAID_AT);
  const end = addScaled(feet, heading(yaw), LAID_AT);
  const at = mover.sweep(feet, end)?.point ?? end;
  const roomAcross = [90, -90].every((turn) => !mover.sweep(at, addScaled(at, heading(yaw + turn), LAID_AT / 2)));
  place(world, person, at, fromAngles(roomAcross ? yaw + 90 : yaw));
  world.add(person, Gait, { ...ZERO, grounded: false });
}
