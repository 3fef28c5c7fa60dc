// Light loose things float on the field's liquid without the rigid-body solver, as they fall without it.
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { Physics } from '../../space/physics/properties.ts';
import { approach } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { ZERO, add, addScaled, atHeight, length, normalise, scale, vec, type Vec } from '../../space/math/vector.ts';
import { place, positionOf } from '../../space/placement.ts';
import { Loose, liesLoose } from '../core/support.ts';
import { poolUnder, type Immersion } from '../fluids/immersion.ts';
import { Buoyancy, FLOOD_TICKS, bodiesInPools } from '../props/buoyancy.ts';
import { canBear } from './find-bearer.ts';
import { Adrift, Falling } from './properties.ts';

/** The fastest that a thing rises or sinks with the surface, in m/s. */
const FOLLOWING_SPEED = 1;
/** A thing lifts off when it would float this many metres higher, and ignores changes below a fifth of that. */
const MIN_LIFT = 0.005;
/** A drifting thing keeps its middle this many metres from walls. */
const CLEARANCE = 0.1;

/** The height of a thing's base when it floats. It is `-Infinity` if the thing sinks. */
function floatingHeight({ world }: Stage, { entity, bounds }: Body, liquid: Immersion | undefined): number {
  const share = liquid ? world.get(entity, Buoyancy.density) / liquid.density : Infinity;
  return liquid && share < 1 ? liquid.surface - share * (bounds.max.y - bounds.min.y) : -Infinity;
}

/** Furniture stays where it stands. */
function launchThings(stage: Stage): void {
  const { world, space } = stage;
  for (const body of bodiesInPools(space, Loose)) {
    const { entity } = body;
    if (body.solid || [Adrift, Falling, Physics].some((property) => world.has(entity, property))) continue;
    if (!liesLoose(world, entity) || !mayUpdate(stage, entity)) continue;
    if (floatingHeight(stage, body, poolUnder(space, body.middle)) > body.bounds.min.y + MIN_LIFT)
      world.add(entity, Adrift);
  }
}

function isFree(stage: Stage, from: Vec, step: Vec): boolean {
  const to = addScaled(add(from, step), normalise(step), CLEARANCE);
  return stage.space.isClear(from, to, (other) => canBear(stage, other));
}

function drift(stage: Stage, body: Body): void {
  const { world, space } = stage;
  const { entity, middle, bounds } = body;
  const liquid = poolUnder(space, middle);
  const height = floatingHeight(stage, body, liquid);
  const wanted = approach(bounds.min.y, height, FOLLOWING_SPEED * TICK) - bounds.min.y;
  const base = atHeight(middle, bounds.min.y);
  const isAground = wanted < 0 && !space.isClear(middle, add(base, vec(0, wanted, 0)), (each) => canBear(stage, each));
  // The thing has been carried over a ledge if the surface is far below it.
  if (!liquid || height < Math.max(liquid.bed, bounds.min.y - CLEARANCE) || isAground) {
    world.remove(entity, Adrift);
    return world.add(entity, Falling);
  }
  const isRising = wanted > 0 && !isFree(stage, middle, vec(0, wanted, 0));
  const rise = Math.abs(wanted) < MIN_LIFT / 5 || isRising ? 0 : wanted;
  const { x, z } = scale(liquid.current, TICK);
  const step = [vec(x, 0, z), vec(x, 0, 0), vec(0, 0, z)].find(
    (each) => length(each) > 0 && isFree(stage, middle, each),
  );
  if (step || rise !== 0) place(world, entity, add(positionOf(world, entity), atHeight(step ?? ZERO, rise)));
}

export function driftLooseThings(stage: Stage): void {
  const { world, space, tick } = stage;
  if (tick % FLOOD_TICKS === 3) launchThings(stage);
  for (const thing of world.all(Adrift)) {
    const body = space.bodies.of(thing);
    if (!body || world.has(thing, Falling)) world.remove(thing, Adrift);
    else if (mayUpdate(stage, thing)) drift(stage, body);
  }
}
