// A track is a chain of `Track` links. Its first stop is the mover itself, which stands for the place that it set out from.
import { NOBODY, type Entity, type World } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { EPSILON } from '../../space/math/box.ts';
import { compose, forwardOf, fromAngles, normaliseRotation } from '../../space/math/quaternion.ts';
import { clamp, cos, wrapAngle } from '../../space/math/scalar.ts';
import { TICK, toTicks } from '../../space/math/time.ts';
import { atHeight, distance, flatDistance, mix, subtract, yawOf, type Vec } from '../../space/math/vector.ts';
import { Position, positionOf, rotationOf, vectorOf } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Waypoint } from '../core/waypoint.ts';
import { announceArrival } from './advance-mover.ts';
import { displaceMover } from './displace-mover.ts';
import { Afloat, Mover, OnLeg, Track, Voyage } from './properties.ts';

/** The most stops that a mover passes in a tick. It bounds a loop whose stops are all in one place. */
const MAX_STOPS_A_TICK = 8;

/** One tick's travel, worked out before the mover is displaced. */
interface Advance {
  at: Vec;
  /** The stop at which the current leg begins, in the track's own direction. */
  leg: Entity;
  readonly reached: Entity[];
  /** Seconds to wait at the last stop reached. */
  wait: number;
  isAtEnd: boolean;
}

export function followTracks(stage: Stage): void {
  const { world } = stage;
  for (const mover of world.all(Mover)) {
    if (!world.get(mover, Mover.on) || !world.has(mover, Position) || !mayUpdate(stage, mover)) continue;
    if (!world.has(mover, Voyage)) world.add(mover, Voyage, positionOf(world, mover));
    const pause = world.get(mover, Voyage.pause);
    if (pause > 0) world.set(mover, Voyage.pause, pause - 1);
    else travel(stage, mover);
  }
}

function travel(stage: Stage, mover: Entity): void {
  const { world } = stage;
  const { speed, turn, back, atEnd } = world.read(mover, Mover);
  const leg = world.links(OnLeg).target(mover) || mover;
  const error = turn > 0 ? headingError(world, mover, leg) : 0;
  // A mover that turns slows down while it points away from its course, and so does not slide sideways.
  const { at, reached, wait, isAtEnd, ...advance } = plan(stage, mover, leg, speed * TICK * Math.max(0, cos(error)));
  const yaw = clamp(error, -turn * TICK, turn * TICK);
  const facing = rotationOf(world, mover);
  const rotation = yaw === 0 ? facing : normaliseRotation(compose(fromAngles(yaw), facing));
  if (!displaceMover(stage, mover, { origin: at, rotation })) return;

  if (advance.leg !== leg) world.links(OnLeg).add(mover, advance.leg);
  if (wait > 0) world.set(mover, Voyage.pause, toTicks(wait));
  for (const stop of reached) if (stop !== mover) announceArrival(stage, mover, stop, 1);
  if (!isAtEnd) return;
  const hasTrack = nextStop(world, mover) !== NOBODY;
  if (atEnd !== 'stop') world.set(mover, Mover.back, !back);
  if (atEnd !== 'shuttle' || !hasTrack) {
    world.set(mover, Mover.on, false);
    world.set(mover, Voyage.pause, 0);
  }
  announceArrival(stage, mover, mover, back ? 0 : 1);
}

function plan(stage: Stage, mover: Entity, leg: Entity, metres: number): Advance {
  const { world } = stage;
  const back = world.get(mover, Mover.back);
  const advance: Advance = { at: positionOf(world, mover), leg, reached: [], wait: 0, isAtEnd: false };
  for (let left = metres, stops = 0; stops < MAX_STOPS_A_TICK; stops++) {
    const stop = back ? advance.leg : nextStop(world, advance.leg);
    if (stop === NOBODY) return { ...advance, isAtEnd: true };
    const goal = placeOf(world, mover, stop);
    const gap = distance(advance.at, goal);
    if (gap > left + EPSILON) return { ...advance, at: mix(advance.at, goal, left / gap) };
    left = Math.max(0, left - gap);
    advance.at = goal;
    advance.leg = back ? previousStop(stage, mover, stop) : stop;
    advance.isAtEnd = back ? stop === mover : nextStop(world, stop) === NOBODY;
    // A mover that turns round at a stop is there already, and does not arrive again.
    if (gap > 0) {
      advance.reached.push(stop);
      advance.wait = world.get(stop, Waypoint.wait);
    }
    if (advance.isAtEnd || advance.wait > 0) break;
  }
  return advance;
}

function nextStop(world: World, stop: Entity): Entity {
  const next = world.links(Track).target(stop);
  return world.has(next, Position) ? next : NOBODY;
}

/** The stop before one, on the way from the mover's start. It is the start itself for a stop that is off that way. */
function previousStop({ world, space }: Stage, mover: Entity, stop: Entity): Entity {
  if (stop === mover) return mover;
  const chain = new Set([mover]);
  for (const each of chain) {
    space.budget.charge(COST.candidate);
    const next = nextStop(world, each);
    if (next === stop) return each;
    if (next !== NOBODY) chain.add(next);
  }
  return mover;
}

/** Where a stop is. The water sets the height of a mover that floats. */
function placeOf(world: World, mover: Entity, stop: Entity): Vec {
  const isStart = stop === mover || !world.has(stop, Position);
  const at = isStart ? vectorOf(world, mover, Voyage) : positionOf(world, stop);
  return world.get(mover, Afloat.launched) ? atHeight(at, world.get(mover, Position.y)) : at;
}

/** The degrees by which a mover must turn to face along a leg. It goes back stern first. */
function headingError(world: World, mover: Entity, leg: Entity): number {
  const next = nextStop(world, leg);
  if (next === NOBODY) return 0;
  const [from, to] = [placeOf(world, mover, leg), placeOf(world, mover, next)];
  if (flatDistance(from, to) < EPSILON) return 0;
  const error = wrapAngle(yawOf(subtract(to, from)) - yawOf(forwardOf(rotationOf(world, mover))));
  return Math.abs(error) < EPSILON ? 0 : error;
}
