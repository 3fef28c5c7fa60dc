import type { Entity, World } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { fromAngles } from '../../space/math/quaternion.ts';
import { ZERO, addScaled, heading } from '../../space/math/vector.ts';
import { Position, place, positionOf } from '../../space/placement.ts';
import { Gait, Head, Helpless } from '../core/character.ts';
import { Carries } from '../core/possession.ts';
import { moverFor } from '../locomotion/walker-collision.ts';
import { Hands } from './properties.ts';

/** Distance in metres in front of the carrier at which a body is laid down. */
const LAY_DISTANCE = 0.9;

/** Picks up a helpless person. A carried body has no `Position`, so nobody sees it and nothing collides with it. */
export function pickUpBody(world: World, carrier: Entity, person: Entity): void {
  if (!world.has(person, Helpless) || !world.has(carrier, Hands)) return;
  world.links(Carries).add(carrier, person);
  world.remove(person, Position);
}

/** Lays a body down as far in front as the carrier could walk, and sideways if there is room for that. */
export function layDownBody({ world, space }: Stage, carrier: Entity, person: Entity): void {
  const feet = positionOf(world, carrier);
  const yaw = world.get(carrier, Head.yaw);
  const mover = moverFor(space, carrier, 2 * LAY_DISTANCE);
  const end = addScaled(feet, heading(yaw), LAY_DISTANCE);
  const at = mover.sweep(feet, end)?.point ?? end;
  const roomAcross = [90, -90].every((turn) => !mover.sweep(at, addScaled(at, heading(yaw + turn), LAY_DISTANCE / 2)));
  place(world, person, at, fromAngles(roomAcross ? yaw + 90 : yaw));
  world.add(person, Gait, { ...ZERO, grounded: false });
}
