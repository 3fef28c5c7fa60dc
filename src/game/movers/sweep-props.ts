// How a mover deals with the props in its way.
import type { Entity } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { Hull } from '../../space/collision/hull.ts';
import { TICK } from '../../space/math/time.ts';
import {
  add,
  addScaled,
  clampLength,
  dot,
  flatten,
  length,
  normalise,
  scale,
  type Vec,
} from '../../space/math/vector.ts';
import { Motion, Physics, Suspends, velocityOf } from '../../space/physics/properties.ts';
import { place, positionOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { bringLoadAlong } from '../core/support.ts';
import { exitsFrom } from './exits.ts';
import type { TrialMove } from './trial-move.ts';

/** Metres by which a moved body may press into an obstacle. The solver takes that much out again. */
export const GRAZE = 0.01;
/** Metres by which an overlap must grow to count, which absorbs rounding errors. */
const MIN_GROWTH = 1e-4;
/** The most speed, in m/s, that a swept prop keeps. It is too little to break a bottle. */
const MAX_SWEPT_SPEED = 1.5;
/** A prop of up to this many kg slips out sideways when it is pinched, by this many metres in a tick. */
const MAX_SQUEEZED_MASS = 5;
const SQUEEZE_STEP = 0.04;
/** An exit whose normal has a larger y component than this is taken as it is. Any other is taken along the floor. */
const VERTICAL = 0.7;

/** Whether a hull that has moved presses further into an obstacle than it did, and by more than `allowed` metres. */
export function pressesInto(obstacle: Hull, before: Hull, after: Hull, allowed: number): boolean {
  const depth = obstacle.overlap(after);
  return depth > allowed + MIN_GROWTH && depth > obstacle.overlap(before) + MIN_GROWTH;
}

/** Props that move together, because one pushes the next. */
export interface Sweep {
  readonly props: readonly Body[];
  readonly shift: Vec;
}

/** The limits on one tick's sweeping. */
export interface Sweeper {
  /** The mover and its riders, which are no obstacles to a swept prop. */
  readonly moving: ReadonlySet<Entity>;
  /** The most that it can push, in kg, and how far, in metres. */
  readonly strength: number;
  readonly reach: number;
}

/** The translations that would take a prop out of a pusher, shortest first. */
function shiftsOutOf(pusher: Hull, prop: Hull): Vec[] {
  return exitsFrom(pusher, prop)
    .map(({ normal, depth }) => {
      const direction = Math.abs(normal.y) > VERTICAL ? normal : flatten(normal);
      return scale(direction, depth / dot(direction, normal));
    })
    .toSorted((a, b) => dot(a, a) - dot(b, b));
}

/** The props that a shift of `first` would move. It is `undefined` if they are too heavy, or something stops them. */
function sweepOf({ world, space }: Stage, first: Body, shift: Vec, { moving, strength }: Sweeper): Sweep | undefined {
  const props = new Set([first]);
  let mass = 0;
  for (const { entity, hull, middle } of props) {
    mass += world.get(entity, Physics.mass);
    if (!hull || mass > strength || world.links(Suspends).firstTo(entity)) return undefined;
    const moved = new Hull(hull.form, add(hull.centre, shift), hull.half, hull.rotation);
    const stops = (body: Body): boolean =>
      body.solid && !props.has(body) && !moving.has(body.entity) && !world.has(body.entity, Walker);
    // A small prop could jump over a thin wall without overlapping it.
    if (!space.isClear(middle, moved.centre, (body) => stops(body) && !world.has(body.entity, Physics)))
      return undefined;
    for (const obstacle of space.obstacles(moved.bounds, stops)) {
      if (!pressesInto(obstacle.hull, hull, moved, GRAZE)) continue;
      const next = world.has(obstacle.entity, Physics) ? space.bodies.of(obstacle.entity) : undefined;
      if (!next) return undefined;
      props.add(next);
    }
  }
  return { props: [...props], shift };
}

function firstSweep(stage: Stage, prop: Body, shifts: readonly Vec[], sweeper: Sweeper): Sweep | undefined {
  for (const shift of shifts) {
    const sweep = sweepOf(stage, prop, shift, sweeper);
    if (sweep) return sweep;
  }
  return undefined;
}

/** Moves a prop clear of a pusher, as part of a trial. Returns `undefined` if it cannot be moved. */
export function sweepAside(
  stage: Stage,
  trial: TrialMove,
  prop: Body,
  pusher: Hull,
  sweeper: Sweeper,
): Sweep | undefined {
  const { world } = stage;
  if (!prop.hull || !world.has(prop.entity, Physics)) return undefined;
  const shifts = shiftsOutOf(pusher, prop.hull).filter((shift) => length(shift) <= sweeper.reach);
  const sweep = firstSweep(stage, prop, shifts, sweeper);
  if (!sweep) return undefined;
  for (const { entity } of sweep.props) {
    trial.keep(entity);
    place(world, entity, add(positionOf(world, entity), sweep.shift));
  }
  return sweep;
}

/** Completes a sweep that is kept: the props' loads follow them, and they slide on. */
export function finishSweep({ world, space }: Stage, { props, shift }: Sweep): void {
  const direction = normalise(flatten(shift));
  const speed = Math.min(MAX_SWEPT_SPEED, length(flatten(shift)) / TICK);
  for (const prop of props) {
    bringLoadAlong(world, space, prop);
    const velocity = velocityOf(world, prop.entity);
    const { x, y, z } = addScaled(velocity, direction, Math.max(0, speed - dot(velocity, direction)));
    world.add(prop.entity, Motion, { x, y, z, still: 0 });
  }
}

/** Works a small prop out of a pinch, such as from under a lift, while the mover waits. */
export function squeezeOut(stage: Stage, entity: Entity, pusher: Hull, sweeper: Sweeper): void {
  const { world, space } = stage;
  const prop = space.bodies.of(entity);
  if (!prop?.hull || !world.has(entity, Physics)) return;
  const gentle = { ...sweeper, strength: Math.min(sweeper.strength, MAX_SQUEEZED_MASS) };
  // The whole way out must be free, or the prop would go to and fro between two blocked exits.
  const sideways = shiftsOutOf(pusher, prop.hull).filter((shift) => shift.y === 0);
  const way = firstSweep(stage, prop, sideways, gentle);
  const step = way && sweepOf(stage, prop, clampLength(way.shift, SQUEEZE_STEP), gentle);
  if (!step) return;
  for (const each of step.props) {
    place(world, each.entity, add(positionOf(world, each.entity), step.shift));
    bringLoadAlong(world, space, each);
  }
}
