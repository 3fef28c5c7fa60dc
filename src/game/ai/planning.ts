import type { Entity } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { grow, type Box } from '../../space/math/box.ts';
import { toTicks } from '../../space/math/time.ts';
import { distance, flatDistance, raise, vec, type Vec } from '../../space/math/vector.ts';
import { findPath } from '../../space/navigation/find-path.ts';
import type { Traveller } from '../../space/navigation/nav-grid.ts';
import { placeOnLink, positionOf } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Walker, type Intent } from '../core/character.ts';
import { buildOf } from '../locomotion/build.ts';
import { canOpen } from '../movers/doors.ts';
import { Door } from '../movers/properties.ts';
import { Balked, Hazard, Journey, Route } from './properties.ts';

/** The most floor in one search, in m². */
const AREA = 1000;
/** Once this many places have been tried in a tick, whoever else wants a way waits for the next. An alarm sets everyone off at once. */
const EFFORT_A_TICK = 300;
/** Metres. */
export const AT_CORNER = 0.2;
export const GOAL_DRIFT = 0.6;
const MIN_GAIN = 0.5;
const DROP = 0.7;
const TICKS_BALKED = toTicks(1);

/** In the tick that is under way. */
const efforts = new WeakMap<Stage, number>();

export const renewEffort = (stage: Stage): void => void efforts.set(stage, 0);
export const mayPlan = (stage: Stage): boolean => (efforts.get(stage) ?? 0) < EFFORT_A_TICK;

export interface MoveRequest {
  readonly goal: Vec;
  /** Metres from the goal that will do. */
  readonly within: number;
  /** Metres that the goal may be above his feet. */
  readonly height: number;
  /** If no way leads there, he still goes as near as he can. */
  readonly partway: boolean;
  readonly pace: typeof Intent.pace.initial;
}

export function hasArrived({ space }: Stage, feet: Vec, { goal, within, height }: MoveRequest): boolean {
  const level = goal.y - feet.y < height && feet.y - goal.y < 1;
  return (
    level &&
    flatDistance(feet, goal) <= within &&
    space.isClear(raise(feet, 1.5), vec(goal.x, Math.max(goal.y, feet.y + 0.3), goal.z))
  );
}

export function hazards({ world, space }: Stage): Box[] {
  space.budget.charge(COST.candidate * world.all(Hazard).length);
  return world.all(Hazard).flatMap((entity) => {
    const margin = world.get(entity, Hazard.on) ? world.get(entity, Hazard.margin) : 0;
    const body = margin > 0 ? space.bodies.of(entity) : undefined;
    return body ? [grow(body.bounds, margin)] : [];
  });
}

export function travellerOf(stage: Stage, walker: Entity): Traveller {
  const { world } = stage;
  const willOpen = (door: Entity): boolean => canOpen(world, walker, door) && world.get(door, Door.open) < 1;
  const stops = ({ entity }: Body): boolean => !world.has(entity, Walker) && !willOpen(entity);
  return { ...buildOf(world, walker), drop: DROP, stops, shuns: hazards(stage) };
}

export function plan(stage: Stage, walker: Entity, errand: MoveRequest): void {
  const { world, space, tick } = stage;
  const closer = { ...errand, within: errand.within - AT_CORNER };
  const reached = (feet: Vec): boolean => hasArrived(stage, feet, closer);
  const goal = { point: errand.goal, reached: errand.within >= 2 * AT_CORNER ? reached : undefined, area: AREA };
  const feet = positionOf(world, walker);
  const traveller = travellerOf(stage, walker);
  const path = space.budget.unmetered(() => findPath(space, traveller, feet, goal));
  space.budget.charge(COST.pathNode * path.effort);
  efforts.set(stage, (efforts.get(stage) ?? 0) + path.effort);
  const route = world.links(Route);
  route.removeFrom(walker);
  // A search that ran out of effort is taken up again from where its path ends, as long as that gains ground.
  const gains = errand.partway && distance(path.corners.at(-1) ?? feet, feet) > MIN_GAIN;
  for (const corner of path.complete || gains ? path.corners : []) route.add(walker, walker, corner);
  const balks = world.links(Balked);
  for (const link of balks.from(walker)) if (balks.get(link, Balked.until) <= tick) balks.remove(link);
  if (!path.complete && !gains) balks.add(walker, walker, { ...errand.goal, until: tick + TICKS_BALKED });
  world.add(walker, Journey, { ...errand.goal, planned: tick, complete: path.complete, stuck: 0 });
}

/** Whether he has just now found no way to this goal. */
export function isBalked({ world, tick }: Stage, walker: Entity, goal: Vec): boolean {
  const balks = world.links(Balked);
  return balks
    .from(walker)
    .some(
      (link) => balks.get(link, Balked.until) > tick && distance(placeOnLink(balks, link, Balked), goal) <= GOAL_DRIFT,
    );
}
