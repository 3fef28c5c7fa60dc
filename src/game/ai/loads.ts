// How people other than the player hold things. A load is placed and not steered, so that it never snags on the way.
import { NOBODY, type Entity } from '../../ecs/index.ts';
import { applyMeta, revokeMeta } from '../../rules/objects.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import { fromAngles } from '../../space/math/quaternion.ts';
import { approach } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { ZERO, addScaled, flatDistance, heading, raise } from '../../space/math/vector.ts';
import { setPropVelocity } from '../../space/physics/properties.ts';
import { Position, place, positionOf } from '../../space/placement.ts';
import { Helpless } from '../core/character.ts';
import { Carries } from '../core/possession.ts';
import { moverFor } from '../locomotion/walker-collision.ts';
import { Arms, InHand } from './properties.ts';
import { facingOf } from './turning.ts';

/** How fast a load moves to where the arms hold it, in m/s and in degrees a second. */
const LIFT_SPEED = 3;
const TIP_SPEED = 400;
/** Metres in front of the feet at which a load is set down. */
const SET_DOWN_DISTANCE = 0.6;

export const loadOf = ({ world }: Stage, holder: Entity): Entity => world.links(Carries).target(holder);

/** Puts a prop in a walker's hands, which must be free. It moves there from where it is. */
export function holdLoad(stage: Stage, holder: Entity, load: Entity): void {
  const { world } = stage;
  const [feet, at] = [positionOf(world, holder), positionOf(world, load)];
  world.links(Carries).removeTo(load);
  world.links(Carries).add(holder, load);
  world.add(load, InHand, { up: at.y - feet.y, ahead: flatDistance(feet, at), pitch: 0 });
  applyMeta(contextOf(stage, holder), load, stage.rules.types.Held);
}

function restorePhysics(stage: Stage, load: Entity): void {
  stage.world.remove(load, InHand);
  revokeMeta(contextOf(stage, load), load, stage.rules.types.Held);
  setPropVelocity(stage.world, load, ZERO, ZERO);
}

/** Stands a walker's load on the floor, as far in front as there is room. */
export function setDownLoad(stage: Stage, holder: Entity): void {
  const { world, space } = stage;
  const load = loadOf(stage, holder);
  if (!world.has(load, InHand)) return;
  if (world.has(holder, Position)) {
    const feet = positionOf(world, holder);
    const yaw = facingOf(world, holder);
    const end = addScaled(feet, heading(yaw), SET_DOWN_DISTANCE);
    const at = moverFor(space, holder, 2 * SET_DOWN_DISTANCE).sweep(feet, end)?.point ?? end;
    place(world, load, raise(at, 0.01), fromAngles(yaw));
  }
  world.links(Carries).removeFrom(holder);
  restorePhysics(stage, load);
}

/** Moves each load with its holder, and lets go of one whose holder is down, or has been robbed of it. */
export function placeLoads(stage: Stage): void {
  const { world } = stage;
  for (const load of world.all(InHand)) {
    const holder = world.links(Carries).origin(load);
    if (holder === NOBODY || holder === stage.player) restorePhysics(stage, load);
    else if (world.has(holder, Helpless) || !world.has(holder, Position)) setDownLoad(stage, holder);
    else {
      const [now, wanted] = [world.read(load, InHand), world.read(holder, Arms)];
      const up = approach(now.up, wanted.up, LIFT_SPEED * TICK);
      const ahead = approach(now.ahead, wanted.ahead, LIFT_SPEED * TICK);
      const pitch = approach(now.pitch, wanted.pitch, TIP_SPEED * TICK);
      const yaw = facingOf(world, holder);
      world.add(load, InHand, { up, ahead, pitch });
      place(world, load, raise(addScaled(positionOf(world, holder), heading(yaw), ahead), up), fromAngles(yaw, pitch));
    }
  }
}
