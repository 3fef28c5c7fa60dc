import { NOBODY, typeOf, type Entity } from '../../ecs/index.ts';
import { causeBehind } from '../../rules/blame.ts';
import { mayUpdate } from '../../rules/budget.ts';
import { despawn, spawn } from '../../rules/objects.ts';
import { roll } from '../../rules/random.ts';
import { Medium } from '../../rules/react/properties.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { boxAround } from '../../space/math/box.ts';
import { offsetPrism } from '../../space/math/prism.ts';
import { fromAngles } from '../../space/math/quaternion.ts';
import { TICKS_PER_SECOND, toTicks } from '../../space/math/time.ts';
import { addScaled, atHeight, distance, flatDistance, heading, raise, vec, type Vec } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { closestInAperture } from '../../space/terrain/portal.ts';
import { Walker } from '../core/character.ts';
import { Lifetime, Spreads } from './properties.ts';

const DIRECTIONS = 8;
/** The most metres that a spill drops in one step. */
const MAX_DROP = 4;
/** A place is taken if another part of the spill lies within this fraction of the spacing. */
const CROWDED = 0.8;
/** Distance in metres past an opening at which a spill is placed. */
const PAST_OPENING = 0.1;

/** Points just beyond the openings near a point. Evenly spaced directions would mostly miss a doorway. */
function throughOpenings({ space }: Stage, level: Vec, reach: number): Vec[] {
  const { rooms } = space.terrain;
  const room = rooms.at(level);
  return (room ? rooms.portalsOf(room) : [])
    .filter((portal) => {
      const { min, max } = portal.bounds;
      return distance(closestInAperture(portal, level), level) < reach && min.y <= level.y && max.y > level.y;
    })
    .map(({ cells: [one, other], centre }) => {
      const inside = offsetPrism(one.room === room ? other : one, -PAST_OPENING);
      return atHeight(inside ? closestInAperture(inside, centre) : centre, level.y);
    });
}

/** Finds a free place on the floor beside a spill, with no wall or shut door in between. */
function placeBeside(
  stage: Stage,
  { entity, origin, middle }: Body,
  spacing: number,
  onlyOpenings = false,
): Vec | undefined {
  const { world, space } = stage;
  const kind = world.get(entity, Medium.kind);
  const level = atHeight(origin, Math.max(origin.y + 0.03, Math.min(middle.y, origin.y + 0.5)));
  const isFixed = (body: Body): boolean =>
    body.solid && !world.has(body.entity, Walker) && !world.has(body.entity, Physics);
  const isSame = (other: Entity): boolean =>
    kind === '' ? typeOf(world, other) === typeOf(world, entity) : world.get(other, Medium.kind) === kind;
  const findFloor = (end: Vec, apart: number): Vec | undefined => {
    const floor = space.ray(level, end, ({ barrier }) => barrier)
      ? undefined
      : space.ray(end, raise(end, -MAX_DROP), isFixed);
    if (!floor || floor.fraction === 0) return undefined;
    const taken = space.bodies
      .within(boxAround(floor.point, vec(apart, 0.1, apart)))
      .some((other) => isSame(other.entity) && flatDistance(other.origin, floor.point) < apart);
    return taken ? undefined : floor.point;
  };
  for (const end of throughOpenings(stage, level, 1.5 * spacing)) {
    const place = findFloor(end, PAST_OPENING);
    if (place) return place;
  }
  const turned = 360 * roll(world, entity, DIRECTIONS);
  for (let index = 0; index < DIRECTIONS && !onlyOpenings; index++) {
    const place = findFloor(
      addScaled(level, heading(turned + (360 * 3 * index) / DIRECTIONS), spacing),
      spacing * CROWDED,
    );
    if (place) return place;
  }
  return undefined;
}

export function spreadSpills(stage: Stage): void {
  const { world, space, tick } = stage;
  for (const spill of world.all(Spreads)) {
    const left = world.get(spill, Spreads.left);
    if (left < 1 && !world.get(spill, Spreads.seeps)) continue;
    const { spacing, period } = world.read(spill, Spreads);
    const body = (tick + world.entities.serial(spill)) % toTicks(period) === 0 ? space.bodies.of(spill) : undefined;
    if (body && !mayUpdate(stage, spill)) continue;
    const at = body && placeBeside(stage, body, spacing, left < 1);
    if (at) spawnNeighbour(stage, spill, at, Math.max(0, left - 1));
    else if (body && left >= 1) passRemainder(stage, body, spacing, left);
  }
}

/** @param left How many more the old entity and the new one may spawn between them. */
function spawnNeighbour(stage: Stage, spill: Entity, at: Vec, left: number): void {
  const { world } = stage;
  const context = contextOf(stage, spill, causeBehind(stage, spill));
  const next = spawn(context, typeOf(world, spill), at, fromAngles(360 * roll(world, spill, 0)));
  if (next === NOBODY) return;
  world.set(next, Spreads.left, Math.floor(left / 2));
  world.set(spill, Spreads.left, left - Math.floor(left / 2));
  if (world.has(spill, Lifetime)) world.set(next, Lifetime.age, world.get(spill, Lifetime.age));
}

/** A part that has no free place beside it passes its remaining count to the nearest connected part that has one. */
function passRemainder(stage: Stage, body: Body, spacing: number, left: number): void {
  const { world, space } = stage;
  const spill = new Set([body]);
  for (const part of spill) {
    if (!mayUpdate(stage, part.entity)) return;
    if (part !== body && placeBeside(stage, part, spacing)) {
      world.set(part.entity, Spreads.left, world.get(part.entity, Spreads.left) + left);
      return world.set(body.entity, Spreads.left, 0);
    }
    for (const other of space.bodies.within(boxAround(part.origin, vec(1.5 * spacing, 0.1, 1.5 * spacing)))) {
      const alike = !spill.has(other) && typeOf(world, other.entity) === typeOf(world, body.entity);
      if (alike && space.isClear(raise(part.origin, 0.1), raise(other.origin, 0.1), ({ barrier }) => barrier))
        spill.add(other);
    }
  }
}

/** Ages advance in steps of this many ticks, so that a hundred footprints are not written at every tick. */
const AGEING_TICKS = 6;

export function expireLifetimes(stage: Stage): void {
  const { world, tick } = stage;
  if (tick % AGEING_TICKS !== 0) return;
  for (const entity of world.all(Lifetime)) {
    const ticks = toTicks(world.get(entity, Lifetime.age)) + AGEING_TICKS;
    if (ticks >= toTicks(world.get(entity, Lifetime.seconds))) despawn(contextOf(stage, entity), entity);
    else world.set(entity, Lifetime.age, ticks / TICKS_PER_SECOND);
  }
}
