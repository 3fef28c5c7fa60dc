import { NOBODY, typeOf, type Entity } from '../../ecs/index.ts';
import { blameOf } from '../../rules/blame.ts';
import { roll } from '../../rules/globals.ts';
import { spawn } from '../../rules/objects.ts';
import { Medium } from '../../rules/react/medium.ts';
import { contextOf, firstCause, type Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/body.ts';
import { boxAround, nearestIn } from '../../space/box.ts';
import { Physics } from '../../space/physics/properties.ts';
import { fromAngles } from '../../space/quaternion.ts';
import { TICKS_PER_SECOND, toTicks } from '../../space/time.ts';
import {
  addScaled,
  distance,
  flatDistance,
  heading,
  raise,
  subtract,
  vec,
  yawOf,
  type Vec,
} from '../../space/vector.ts';
import { Walker } from '../walkers/properties.ts';
import { Lifetime, Spreads } from './properties.ts';

const DIRECTIONS = 8;
/** Metres that it runs down in one step. */
const DEEPEST_DROP = 4;
/** A place is taken if another lies within this share of the spacing. */
const CROWDED = 0.8;

/** A free place on the floor beside a spill, with nothing that would hold it in between. */
function placeBeside(stage: Stage, { entity, origin, middle }: Body, spacing: number): Vec | undefined {
  const { world, space } = stage;
  const { rooms } = space.terrain;
  const kind = world.get(entity, Medium.kind);
  const level = { ...origin, y: Math.max(origin.y + 0.03, Math.min(middle.y, origin.y + 0.5)) };
  const room = rooms.at(level);
  // Openings come first, since evenly spaced directions would mostly miss a doorway.
  const openings = (room ? rooms.portalsOf(room) : [])
    .filter(({ box }) => distance(nearestIn(box, level), level) < 1.5 * spacing && box.min.y <= level.y)
    .map(({ centre }) => yawOf(subtract(centre, level)));
  const turned = 360 * roll(world, entity, DIRECTIONS);
  const around = Array.from({ length: DIRECTIONS }, (_, index) => turned + (360 * 3 * index) / DIRECTIONS);
  const isFixed = (body: Body): boolean =>
    body.solid && !world.has(body.entity, Walker) && !world.has(body.entity, Physics);
  const isSame = (other: Entity): boolean =>
    other !== entity &&
    (kind === '' ? typeOf(world, other) === typeOf(world, entity) : world.get(other, Medium.kind) === kind);
  for (const yaw of [...openings, ...around]) {
    const end = addScaled(level, heading(yaw), spacing);
    if (space.ray(level, addScaled(end, heading(yaw), 0.05), ({ barrier }) => barrier)) continue;
    const floor = space.ray(end, raise(end, -DEEPEST_DROP), isFixed);
    if (!floor || floor.fraction === 0) continue;
    const taken = space.bodies
      .within(boxAround(floor.point, vec(spacing, 0.1, spacing)))
      .some((other) => isSame(other.entity) && flatDistance(other.origin, floor.point) < spacing * CROWDED);
    if (!taken) return floor.point;
  }
  return undefined;
}

export function spreadSpills(stage: Stage): void {
  const { world, space, tick, record } = stage;
  for (const spill of world.all(Spreads)) {
    if (world.get(spill, Spreads.left) < 1) continue;
    const { left, spacing, period } = world.read(spill, Spreads);
    const body = (tick + world.entities.serial(spill)) % toTicks(period) === 0 ? space.bodies.of(spill) : undefined;
    const at = body && placeBeside(stage, body, spacing);
    if (!at) {
      if (body) handOn(stage, body, spacing, left);
      continue;
    }
    const context = contextOf(stage, spill, firstCause(record.recall(`${spill}`), blameOf(world, spill)));
    const next = spawn(context, typeOf(world, spill), at, fromAngles(360 * roll(world, spill, 0)));
    if (next === NOBODY) continue;
    const share = Math.floor((left - 1) / 2);
    world.set(next, Spreads.left, share);
    world.set(spill, Spreads.left, left - 1 - share);
    if (world.has(spill, Lifetime)) world.set(next, Lifetime.age, world.get(spill, Lifetime.age));
  }
}

/** One that is hemmed in passes what it has left to a neighbour, so that it finds its way to an open edge. */
function handOn({ world, space }: Stage, { entity, origin }: Body, spacing: number, left: number): void {
  const neighbours = space.bodies
    .within(boxAround(origin, vec(spacing, 0.1, spacing)))
    .filter((other) => other.entity !== entity && typeOf(world, other.entity) === typeOf(world, entity))
    .filter((other) => !space.ray(raise(origin, 0.1), raise(other.origin, 0.1), ({ barrier }) => barrier));
  const heir = neighbours.at(Math.floor(roll(world, entity, 1) * neighbours.length))?.entity;
  if (heir === undefined) return;
  world.set(heir, Spreads.left, world.get(heir, Spreads.left) + left);
  world.set(entity, Spreads.left, 0);
}

/** Ages are counted in these steps, which keeps a hundred footprints from being written at every tick. */
const AGEING_TICKS = 6;

export function age({ world, tick }: Stage): void {
  if (tick % AGEING_TICKS !== 0) return;
  for (const entity of world.all(Lifetime)) {
    const ticks = toTicks(world.get(entity, Lifetime.age)) + AGEING_TICKS;
    if (ticks >= toTicks(world.get(entity, Lifetime.seconds))) world.destroy(entity);
    else world.set(entity, Lifetime.age, ticks / TICKS_PER_SECOND);
  }
}
