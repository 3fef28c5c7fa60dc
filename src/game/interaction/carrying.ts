import type { Entity } from '../../ecs/index.ts';
import { attributeToCause } from '../../rules/blame.ts';
import { firstCause } from '../../rules/cause.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import { compose, forwardOf, fromAngles, invert } from '../../space/math/quaternion.ts';
import {
  ZERO,
  addScaled,
  clampLength,
  distance,
  flatten,
  heading,
  length,
  raise,
  scale,
  subtract,
  vec,
  yawOf,
} from '../../space/math/vector.ts';
import { Physics, setPropVelocity } from '../../space/physics/properties.ts';
import { Head, Helpless, StandsOn, Walker } from '../core/character.ts';
import { eyesOf, gazeOf } from '../core/eyes.ts';
import { Carries } from '../core/possession.ts';
import { Portable, dislodge, isPortable } from '../props/portable.ts';
import { layDownBody, pickUpBody } from './carry-body.ts';
import { Hands } from './properties.ts';

/** A carried prop's speed towards its goal, in m/s for each metre that it is away. */
const PULL_RATE = 14;
/** The limit on that speed, in m/s. */
const MAX_PULL_SPEED = 6;
/** Distance in metres between the carrier's middle and the near side of the prop. */
const HOLD_DISTANCE = 0.6;
/** A prop of this many kg is thrown at half the speed of a light one. */
const HALF_SPEED_MASS = 25;

export function pickUp(stage: Stage, carrier: Entity, prop: Entity): void {
  const { world, space } = stage;
  const body = space.bodies.of(prop);
  if (body && world.has(prop, Walker)) return pickUpBody(world, carrier, prop);
  const isProp = world.has(prop, Physics);
  const mass = world.get(prop, isProp ? Physics.mass : Portable.mass);
  const liftable = (isProp || isPortable(world, prop)) && mass <= world.get(carrier, Hands.strength);
  if (!body || !liftable || !world.has(carrier, Hands) || world.links(StandsOn).target(carrier) === prop) return;
  const context = contextOf(stage, carrier, firstCause(carrier));
  dislodge(context, prop);
  // The prop snaps to the nearest right angle to the carrier, which makes stacks neat.
  const turn = 90 * Math.round((yawOf(forwardOf(body.rotation)) - world.get(carrier, Head.yaw)) / 90);
  world.links(Carries).add(carrier, prop, { turn });
  attributeToCause(context, prop);
}

export function putDown(stage: Stage, carrier: Entity, thrown: boolean): void {
  const { world } = stage;
  const carries = world.links(Carries);
  const load = carries.target(carrier);
  carries.removeFrom(carrier);
  if (world.has(load, Walker)) layDownBody(stage, carrier, load);
  if (!world.has(load, Physics)) return;
  const speed = world.get(carrier, Hands.throwSpeed) / (1 + world.get(load, Physics.mass) / HALF_SPEED_MASS);
  const tumble = heading(world.get(carrier, Head.yaw) + 90);
  if (thrown) setPropVelocity(world, load, scale(raise(gazeOf(world, carrier), 0.15), speed), scale(tumble, 2));
  else setPropVelocity(world, load, ZERO, ZERO);
}

/** Moves carried props. Each stays a rigid body and is steered by its velocity, so it never passes through a wall. */
export function moveCarriedProps(stage: Stage): void {
  const { world, space } = stage;
  const carries = world.links(Carries);
  for (const link of carries.all()) {
    const [carrier, load] = [carries.source(link), carries.destination(link)];
    if ((world.has(load, Walker) && world.has(load, Helpless)) || world.is(load, stage.rules.types.Held)) continue;
    const body = space.bodies.of(load);
    const eyes = eyesOf(world, carrier);
    if (!body?.hull || !world.has(load, Physics) || distance(eyes, body.middle) > world.get(carrier, Hands.reach) + 1) {
      putDown(stage, carrier, false);
      continue;
    }
    const { yaw } = world.read(carrier, Head);
    const out = HOLD_DISTANCE + length(flatten(body.hull.half));
    const height = gazeOf(world, carrier).y * 1.2 - body.hull.half.y - 0.1;
    const goal = raise(addScaled(eyes, heading(yaw), out), height);
    const error = compose(fromAngles(yaw + carries.get(link, Carries.turn)), invert(body.rotation));
    const spin = scale(vec(error.x, error.y, error.z), 2 * PULL_RATE * (error.w < 0 ? -1 : 1));
    setPropVelocity(
      world,
      load,
      clampLength(scale(subtract(goal, body.middle), PULL_RATE), MAX_PULL_SPEED),
      clampLength(spin, 10),
    );
  }
}
