// Loose things fall without the rigid-body solver: they keep their rotation, and each tick's fall is a ray for each foot.
import { NOBODY, type Entity } from '../../ecs/index.ts';
import { causeBehind } from '../../rules/blame.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { rayOnBody, type Body } from '../../space/collision/body.ts';
import { Liquid } from '../../space/fields/properties.ts';
import { GRAVITY, TICK, toTicks } from '../../space/math/time.ts';
import {
  ZERO,
  add,
  addScaled,
  atHeight,
  clampLength,
  dot,
  length,
  raise,
  scale,
  subtract,
  vec,
  type Vec,
} from '../../space/math/vector.ts';
import { place, positionOf, vectorOf } from '../../space/placement.ts';
import type { Hit } from '../../space/space.ts';
import { bringLoadAlong } from '../core/support.ts';
import { immersionAt } from '../fluids/immersion.ts';
import { Buoyancy } from '../props/buoyancy.ts';
import { MIN_SEAT_NORMAL_Y, SEAT_TOLERANCE, canBear, feetOf } from './find-bearer.ts';
import { Adrift, Falling } from './properties.ts';
import { seat } from './supports.ts';

/** The limit on a fall's speed, in m/s. */
const MAX_FALL_SPEED = 40;
/** The fraction of its speed that a sinking thing keeps in a tick. */
const KEPT_IN_WATER = 0.88;
/** A sliding thing keeps this many metres off its slope. */
const STAND_OFF = 0.01;
/** A thing that has slid for this long is wedged between two slopes. */
const MAX_SLIDING_TICKS = toTicks(4);

export function moveFallingThings(stage: Stage): void {
  const { world, space } = stage;
  for (const thing of world.all(Falling)) {
    const body = space.bodies.of(thing);
    if (!body || !space.roomOf(thing)) world.remove(thing, Falling);
    else if (mayUpdate(stage, thing)) fall(stage, body);
  }
}

function fall(stage: Stage, body: Body): void {
  const { world, space } = stage;
  const { entity, bounds } = body;
  const feet = feetOf(world, body);
  const inAir = clampLength(raise(vectorOf(world, entity, Falling), -GRAVITY * TICK), MAX_FALL_SPEED);
  const liquid = immersionAt(space, addScaled(feet[0], inAir, TICK));
  const velocity = liquid ? scale(inAir, KEPT_IN_WATER) : inAir;
  const step = scale(velocity, TICK);
  const contact = firstContact(stage, body, feet, step);

  // Furniture stands on the bed of a flood.
  const isPool = liquid !== undefined && !world.has(liquid.liquid, Liquid);
  const density = world.get(entity, Buoyancy.density) / (liquid?.density ?? 1);
  const riseToFloat =
    !liquid || density >= 1 || (body.solid && isPool)
      ? -Infinity
      : liquid.surface - density * (bounds.max.y - bounds.min.y) - feet[0].y;
  if (riseToFloat >= (contact?.shift ?? step).y) {
    if (isPool) world.add(entity, Adrift);
    return land(stage, body, vec(0, riseToFloat, 0), 0, NOBODY);
  }
  if (!contact) {
    world.add(entity, Falling, velocity);
    return shift(stage, body, step);
  }
  const { normal, entity: ground } = contact.hit;
  const slid = world.get(entity, Falling.slid);
  if (normal.y >= MIN_SEAT_NORMAL_Y || contact.hit.fraction === 0 || slid >= MAX_SLIDING_TICKS)
    return land(stage, body, contact.shift, length(velocity), ground);
  const { x, y, z } = addScaled(velocity, normal, -Math.min(0, dot(velocity, normal)));
  world.add(entity, Falling, { x, y, z, slid: slid + 1 });
  // The ray slants down from above the foot, so where it meets a wall is higher than the foot should go.
  shift(stage, body, addScaled(normal.y > 0.1 ? contact.shift : atHeight(contact.shift, 0), normal, STAND_OFF));
}

/** The first surface that a foot meets in a step, and the shift that brings the foot to it. */
function firstContact(
  stage: Stage,
  thing: Body,
  feet: readonly Vec[],
  step: Vec,
): { hit: Hit; shift: Vec } | undefined {
  let first: { hit: Hit; shift: Vec } | undefined;
  for (const foot of feet) {
    // The ray starts above the foot, so that it finds a lift that has risen to meet the thing.
    const [from, to] = [raise(foot, SEAT_TOLERANCE), add(foot, step)];
    const stops = (body: Body): boolean =>
      body.entity !== thing.entity && canBear(stage, body) && rayOnBody(body, from, to)?.fraction !== 0;
    const hit = stage.space.ray(from, to, stops);
    if (!hit || (hit.fraction === 0 && foot !== feet[0]) || (first && first.hit.fraction <= hit.fraction)) continue;
    first = { hit, shift: hit.fraction === 0 ? ZERO : subtract(hit.point, foot) };
  }
  return first;
}

function shift({ world, space }: Stage, body: Body, by: Vec): void {
  place(world, body.entity, add(positionOf(world, body.entity), by));
  bringLoadAlong(world, space, body);
}

function land(stage: Stage, body: Body, by: Vec, speed: number, ground: Entity): void {
  const { world, space, rules } = stage;
  const { entity } = body;
  shift(stage, body, by);
  world.remove(entity, Falling);
  seat(stage, space.bodies.of(entity) ?? body);
  if (speed === 0) return;
  stage.stimulate(
    {
      stimulus: rules.types.Landed,
      receiver: entity,
      source: ground,
      intensity: speed,
      via: 'landing',
      broadcast: true,
    },
    causeBehind(stage, entity),
  );
}
