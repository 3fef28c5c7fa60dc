import type { Entity } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { containsPoint } from '../../space/math/box.ts';
import { toTicks } from '../../space/math/time.ts';
import { distance, flatDistance, raise, vec, type Vec } from '../../space/math/vector.ts';
import { findPath, type NavPath, type PathGoal } from '../../space/navigation/find-path.ts';
import type { NavAgent, NavSize } from '../../space/navigation/nav-agent.ts';
import { positionOf, positionOnLink } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Walker, type Intent } from '../core/character.ts';
import { walkerSizeOf } from '../locomotion/walker-collision.ts';
import { canOpen } from '../movers/doors.ts';
import { Door } from '../movers/properties.ts';
import { hazardBoxes } from './hazards.ts';
import { Balked, Journey, Route } from './properties.ts';

/** What one metre in a `Hazard` counts for. */
const HAZARD_COST = 25;
/**
 * Once path searches have tried this many nodes in a tick, further searches wait for the next. An alarm makes every
 * guard search at once.
 */
const MAX_NODES_PER_TICK = 300;
/**
 * Distances in metres: how near a corner counts as reached, how far a goal may move before a new search, how much a
 * partial path must gain, and how far a path may drop.
 */
export const CORNER_RADIUS = 0.2;
export const MAX_GOAL_DRIFT = 0.6;
const MIN_GAIN = 0.5;
const MAX_DROP = 0.7;
/** A body within this many metres of a goal is the goal, and does not hide it. */
const GOAL_MARGIN = 0.05;
const RETRY_TICKS = toTicks(1);
/** A path may lead through people and doors, and through no other solid body. */
const PASSABLE = [Walker, Door];

/** The nodes that path searches have tried in the current tick. */
const nodesSearched = new WeakMap<Stage, number>();

export const resetSearchBudget = (stage: Stage): void => void nodesSearched.set(stage, 0);
export const hasSearchBudget = (stage: Stage): boolean => (nodesSearched.get(stage) ?? 0) < MAX_NODES_PER_TICK;

/** Where a walker is asked to get to. */
export interface Destination {
  readonly goal: Vec;
  /** The walker has arrived within this many metres of the goal. */
  readonly within: number;
  /** Metres that the goal may be above the walker's feet. */
  readonly height: number;
  /** Metres that it may be below them; 1 if not given. */
  readonly depth?: number;
  /** Whether shut doors and other solid bodies must be out of the way too, and not only walls. */
  readonly inView?: boolean;
  /** If no path reaches the goal, the walker still goes as near as possible. */
  readonly partway: boolean;
}

export interface MoveRequest extends Destination {
  readonly pace: typeof Intent.pace.initial;
}

export function hasArrived({ world, space }: Stage, feet: Vec, destination: Destination): boolean {
  const { goal, within, height, depth = 1, inView } = destination;
  const hides = ({ entity, solid, bounds }: Body): boolean =>
    solid && !world.has(entity, Walker) && !containsPoint(bounds, goal, GOAL_MARGIN);
  const level = goal.y - feet.y < height && feet.y - goal.y < depth;
  return (
    level &&
    flatDistance(feet, goal) <= within &&
    space.isClear(raise(feet, 1.5), vec(goal.x, Math.max(goal.y, feet.y + 0.3), goal.z), inView ? hides : undefined)
  );
}

export const navSizeOf = ({ world }: Pick<Stage, 'world'>, walker: Entity): NavSize => ({
  ...walkerSizeOf(world, walker),
  drop: MAX_DROP,
});

/** Describes a walker to the pathfinder: its size, what blocks it and what it avoids. */
export function navAgentOf(stage: Stage, walker: Entity): NavAgent {
  const { world } = stage;
  const willOpen = (door: Entity): boolean => canOpen(world, walker, door) && world.get(door, Door.open) < 1;
  const stops = ({ entity }: Body): boolean => !world.has(entity, Walker) && !willOpen(entity);
  const areas = hazardBoxes(stage).map((bounds) => ({ bounds, cost: HAZARD_COST }));
  return { ...navSizeOf(stage, walker), stops, passable: PASSABLE, areas };
}

/** Finds a path that the walker could take from a place, and pays for the search. */
export function searchPath(stage: Stage, walker: Entity, from: Vec, request: Destination): NavPath {
  const { space } = stage;
  const closer = { ...request, within: request.within - CORNER_RADIUS };
  const zone = { radius: closer.within, contains: (feet: Vec): boolean => hasArrived(stage, feet, closer) };
  const goal: PathGoal = {
    point: request.goal,
    zone: request.within >= 2 * CORNER_RADIUS ? zone : undefined,
    inStages: request.partway,
  };
  const agent = navAgentOf(stage, walker);
  const path = space.budget.unmetered(() => findPath(space, agent, from, goal));
  space.budget.charge(COST.pathNode * path.effort);
  nodesSearched.set(stage, (nodesSearched.get(stage) ?? 0) + path.effort);
  return path;
}

/** Finds a path, and stores its corners in the walker's `Route` links and its goal in `Journey`. */
export function planRoute(stage: Stage, walker: Entity, request: MoveRequest): void {
  const { world, tick } = stage;
  const feet = positionOf(world, walker);
  const path = searchPath(stage, walker, feet, request);
  const complete = path.outcome === 'complete';
  const route = world.links(Route);
  route.removeFrom(walker);
  // The walker searches again from where a partial path ends, as long as that path makes progress.
  const gains = request.partway && distance(path.corners.at(-1) ?? feet, feet) > MIN_GAIN;
  for (const corner of complete || gains ? path.corners : []) route.add(walker, walker, corner);
  if (!complete && !gains) balkAt(stage, walker, request.goal, RETRY_TICKS);
  world.add(walker, Journey, { ...request.goal, planned: tick, complete, stuck: 0 });
}

/** Remembers for some ticks that the walker has no path to a goal. */
export function balkAt({ world, tick }: Stage, walker: Entity, goal: Vec, ticks: number): void {
  const unreachable = world.links(Balked);
  for (const link of unreachable.from(walker))
    if (unreachable.get(link, Balked.until) <= tick) unreachable.remove(link);
  unreachable.add(walker, walker, { ...goal, until: tick + ticks });
}

/** Whether the walker has recently failed to find a path to this goal. */
export function isKnownUnreachable({ world, tick }: Stage, walker: Entity, goal: Vec): boolean {
  const unreachable = world.links(Balked);
  return unreachable
    .from(walker)
    .some(
      (link) =>
        unreachable.get(link, Balked.until) > tick &&
        distance(positionOnLink(unreachable, link, Balked), goal) <= MAX_GOAL_DRIFT,
    );
}
