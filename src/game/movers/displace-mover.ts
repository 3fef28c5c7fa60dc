// The one step that every mover takes: carry the riders, clear the way, and take it all back if something will not yield.
import type { Entity, ValuesOf } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { hullsOfBody, type Body } from '../../space/collision/body.ts';
import { CharacterController } from '../../space/collision/character-controller.ts';
import type { Hull } from '../../space/collision/hull.ts';
import { expandBox } from '../../space/math/box.ts';
import { RigidMotion, isSamePlacement, type Placement } from '../../space/math/rigid-motion.ts';
import { clamp } from '../../space/math/scalar.ts';
import { distance, length, subtract } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { Offset, place, positionOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { moveWithBearer } from '../core/support.ts';
import { recordRide } from '../locomotion/riding.ts';
import { moverFor, obstacleTestFor, walkerSizeOf } from '../locomotion/walker-collision.ts';
import { Mover } from './properties.ts';
import { findRiders, type Rider } from './riders.ts';
import { GRAZE, finishSweep, pressesInto, squeezeOut, sweepAside, type Sweep, type Sweeper } from './sweep-props.ts';
import { TrialMove } from './trial-move.ts';

/** The range of the distance, in metres, that a person or a prop may be pushed in one tick. A fast mover gets more. */
const MIN_REACH = 0.12;
const MAX_REACH = 0.5;

export type Displacement = ValuesOf<typeof Offset.specs>;

/** A solid part of a mover: its own body, or one that is fixed to it. */
interface Pusher {
  readonly before: Hull;
  readonly after: Hull;
}

/**
 * Moves a mover with its riders, and pushes people and light props aside. If anything would be crushed or is too heavy,
 * nothing moves and it returns false.
 * @param to A new `Offset`, or a new position and rotation.
 */
export function displaceMover(stage: Stage, mover: Entity, to: Displacement | Placement): boolean {
  const { world, space } = stage;
  const before = space.bodies.of(mover);
  const previous = world.read(mover, Offset);
  const trial = new TrialMove(world);
  if ('origin' in to) {
    trial.keep(mover);
    place(world, mover, to.origin, to.rotation);
  } else world.add(mover, Offset, to);
  const after = space.bodies.of(mover);
  if (!before || !after || isSamePlacement(before, after)) return true;

  const motion = new RigidMotion(before, after);
  const boarded = findRiders(stage, before, motion);
  const moving = new Set([mover, ...boarded.map(({ body }) => body.entity)]);
  carryThings(stage, trial, boarded, motion, moving);
  const riders = boarded.filter(({ body }) => moving.has(body.entity));
  const walkers = riders.filter(({ kind }) => kind === 'walker');
  for (const { body } of walkers) carryWalker(stage, trial, body.entity, motion, moving);
  const shifts = walkers.map(({ body }) => subtract(positionOf(world, body.entity), body.origin));

  const pushers = [before, ...riders.filter(({ kind }) => kind === 'fixed').map(({ body }) => body)].flatMap((body) => {
    const hulls = hullsOfBody(space.bodies.of(body.entity) ?? body);
    return body.solid ? hullsOfBody(body).map((hull, index) => ({ before: hull, after: hulls[index] })) : [];
  });
  const sweeper = { moving, strength: world.get(mover, Mover.sweeps), reach: reachOf(pushers) };
  const leftBehind = new Set(boarded.map(({ body }) => body.entity).filter((entity) => !moving.has(entity)));
  const { sweeps, jam } = clearThings(stage, trial, pushers, leftBehind, sweeper);
  if (jam || !clearWalkers(stage, trial, pushers, walkers, sweeper)) {
    trial.putAllBack();
    if (!('origin' in to)) world.add(mover, Offset, previous);
    if (jam) squeezeOut(stage, jam.entity, jam.pusher, sweeper);
    return false;
  }
  for (const sweep of sweeps) finishSweep(stage, sweep);
  walkers.forEach(({ body, bearer }, index) => recordRide(world, body.entity, bearer, motion, shifts[index]));
  return true;
}

function reachOf(pushers: readonly Pusher[]): number {
  let travel = 0;
  for (const { before, after } of pushers)
    before.vertices.forEach((vertex, index) => (travel = Math.max(travel, distance(vertex, after.vertices[index]))));
  return clamp(2 * travel, MIN_REACH, MAX_REACH);
}

/** Moves the riders that are not walkers. Those that meet an obstacle stay, and leave `moving` with all that they bear. */
function carryThings(
  stage: Stage,
  trial: TrialMove,
  riders: readonly Rider[],
  motion: RigidMotion,
  moving: Set<Entity>,
): void {
  for (const { body, kind } of riders) {
    if (kind === 'walker') continue;
    trial.keep(body.entity);
    moveWithBearer(stage.world, body.entity, motion);
  }
  // A rider that stays becomes an obstacle to the others.
  for (let count = Infinity; moving.size < count;) {
    count = moving.size;
    for (const { body, bearer, kind } of riders) {
      if (!moving.has(body.entity)) continue;
      if (moving.has(bearer) && !(kind === 'loose' && isObstructed(stage, body, moving))) continue;
      trial.putBack(body.entity);
      moving.delete(body.entity);
    }
  }
}

function isObstructed({ world, space }: Stage, before: Body, moving: ReadonlySet<Entity>): boolean {
  const after = space.bodies.of(before.entity) ?? before;
  const stops = ({ entity, solid }: Body): boolean => solid && !moving.has(entity);
  const [from, to] = [before.hull, after.hull];
  if (before.solid && from && to)
    return space.obstacles(after.bounds, stops).some(({ hull }) => pressesInto(hull, from, to, GRAZE));
  return !space.isClear(before.middle, after.middle, (body) => stops(body) && !world.has(body.entity, Walker));
}

/** Moves a rider as far as its ground has gone. It slides along whatever is in the way, so a wall scrapes it off. */
function carryWalker(
  { world, space }: Stage,
  trial: TrialMove,
  walker: Entity,
  motion: RigidMotion,
  moving: ReadonlySet<Entity>,
): void {
  const feet = positionOf(world, walker);
  const shift = subtract(motion.move(feet), feet);
  const blocks = obstacleTestFor(world, walker);
  const stops = (body: Body): boolean => !moving.has(body.entity) && blocks(body);
  const controller = new CharacterController(space, walkerSizeOf(world, walker), feet, length(shift), stops);
  trial.keep(walker);
  place(world, walker, controller.slide(feet, shift, 1).feet);
}

interface Clearance {
  readonly sweeps: readonly Sweep[];
  /** The first thing that would not yield. */
  readonly jam?: { readonly entity: Entity; readonly pusher: Hull };
}

/** Sweeps aside the props that the mover has run into. Furniture is no obstacle, unless it was riding. */
function clearThings(
  stage: Stage,
  trial: TrialMove,
  pushers: readonly Pusher[],
  leftBehind: ReadonlySet<Entity>,
  sweeper: Sweeper,
): Clearance {
  const { world, space } = stage;
  const sweeps: Sweep[] = [];
  for (const { before, after } of pushers) {
    for (const { entity } of space.bodies.within(after.bounds)) {
      const isObstacle = world.has(entity, Physics) || (leftBehind.has(entity) && !world.has(entity, Walker));
      // An earlier sweep may have moved it.
      const body = isObstacle && !sweeper.moving.has(entity) ? space.bodies.of(entity) : undefined;
      if (!body?.hull || !body.solid || !pressesInto(body.hull, before, after, 0)) continue;
      const sweep = sweepAside(stage, trial, body, after, sweeper);
      if (!sweep) return { sweeps, jam: { entity, pusher: after } };
      sweeps.push(sweep);
    }
  }
  return { sweeps };
}

/** Frees the riders, and the people whom the mover has run into. Returns false if one of them has nowhere to go. */
function clearWalkers(
  { world, space }: Stage,
  trial: TrialMove,
  pushers: readonly Pusher[],
  riders: readonly Rider[],
  { moving, reach }: Sweeper,
): boolean {
  const walkers = new Set(riders.map(({ body }) => body.entity));
  for (const { after } of pushers) {
    for (const { entity, origin } of space.bodies.having(Walker).within(expandBox(after.bounds, reach)))
      if (!moving.has(entity) && after.bevels.penetrates(walkerSizeOf(world, entity), origin)) walkers.add(entity);
  }
  for (const walker of walkers) {
    // A fallen body stops no mover.
    if (!space.bodies.of(walker)?.solid) continue;
    const free = moverFor(space, walker, reach).depenetrate(positionOf(world, walker), reach);
    if (!free) return false;
    trial.keep(walker);
    place(world, walker, free);
  }
  return true;
}
