import { NO_LINK, type Entity } from '../../ecs/index.ts';
import type { NodeProgress, NodeStatus } from '../../rules/behaviour/behaviour.ts';
import type { Stage } from '../../rules/stage.ts';
import { boxAround } from '../../space/math/box.ts';
import { toTicks } from '../../space/math/time.ts';
import {
  UP,
  addScaled,
  cross,
  distance,
  dot,
  flatDistance,
  flatten,
  length,
  normalise,
  raise,
  scale,
  subtract,
  vec,
  yawOf,
  type Vec,
} from '../../space/math/vector.ts';
import { positionOf, positionOnLink, vectorOf } from '../../space/placement.ts';
import { Intent, Walker, velocityOfWalker } from '../core/character.ts';
import { openDoorAhead, shutDoorsBehind } from './doorways.ts';
import {
  CORNER_RADIUS,
  MAX_GOAL_DRIFT,
  hasArrived,
  hasSearchBudget,
  isKnownUnreachable,
  planRoute,
  type MoveRequest,
} from './planning.ts';
import { Journey, Route } from './properties.ts';
import { turnBody, turnHead } from './turning.ts';

/** Distance in metres within which a walker steers around other people. */
const AVOID_DISTANCE = 1.3;
/** A goal that has moved by less than this fraction of its distance is not worth another search. */
const DRIFT_SHARE = 0.2;
const TICKS_BETWEEN_PLANS = toTicks(0.4);
const TICKS_STUCK = toTicks(0.7);
const MAX_ATTEMPTS = 6;

/** One tick of path following. It fails if the path ends short of the goal, or the walker stays stuck. */
export function followPath(stage: Stage, walker: Entity, request: MoveRequest, progress: NodeProgress): NodeStatus {
  const { world, tick } = stage;
  const route = world.links(Route);
  const feet = positionOf(world, walker);
  const finish = (status: NodeStatus): NodeStatus => {
    route.removeFrom(walker);
    return status;
  };
  if (hasArrived(stage, feet, request)) return finish('done');

  const lastGoal = vectorOf(world, walker, Journey);
  const slack = progress.ticks === 0 ? 0 : DRIFT_SHARE * distance(feet, request.goal);
  const drifted = distance(lastGoal, request.goal) > Math.max(MAX_GOAL_DRIFT, slack);
  // A branch of the tree that is tried at every tick, while a lower branch walks elsewhere, must not search each time.
  if (progress.ticks === 0 && drifted && isKnownUnreachable(stage, walker, request.goal)) return 'failed';
  const fresh = tick - world.get(walker, Journey.planned) < TICKS_BETWEEN_PLANS && world.has(walker, Journey);
  const stuck = world.get(walker, Journey.stuck) >= TICKS_STUCK && hasSearchBudget(stage);
  if (stuck && progress.ticks > 0 && ++progress.step >= MAX_ATTEMPTS) return finish('failed');
  // A tree that retries at once must not search at every tick.
  const retrying = progress.ticks === 0 && fresh && !drifted && !world.get(walker, Journey.complete);
  const isStarting = progress.ticks === 0 && !retrying;
  if (isStarting && !hasSearchBudget(stage)) {
    // With no `Route` and no `Journey`, the walker plans in the first tick that has search budget left.
    world.remove(walker, Journey);
    return finish('running');
  }
  if (isStarting || stuck || (drifted && !fresh && hasSearchBudget(stage))) planRoute(stage, walker, request);

  let next = route.firstFrom(walker);
  const cornerOf = (link: number): Vec => positionOnLink(route, link, Route);
  while (
    next !== NO_LINK &&
    flatDistance(feet, cornerOf(next)) < CORNER_RADIUS &&
    Math.abs(feet.y - cornerOf(next).y) < 1
  ) {
    route.remove(next);
    next = route.firstFrom(walker);
  }
  if (next === NO_LINK) {
    const ended = world.read(walker, Journey);
    if (ended.complete) return drifted && ended.planned < tick ? 'running' : 'done';
    // The last search may have been another branch's, for another goal.
    if (
      (ended.planned === tick || retrying) &&
      distance(vec(ended.x, ended.y, ended.z), request.goal) <= MAX_GOAL_DRIFT
    )
      return 'failed';
    if (!hasSearchBudget(stage)) return 'running';
    planRoute(stage, walker, request);
    return route.firstFrom(walker) === NO_LINK ? 'failed' : 'running';
  }

  const direction = normalise(flatten(subtract(cornerOf(next), feet)));
  shutDoorsBehind(stage, walker);
  const yaw = yawOf(direction);
  const turning = turnBody(world, walker, yaw);
  turnHead(world, walker, yaw);
  const waiting = openDoorAhead(stage, walker, feet, direction) || turning > 60;
  const { x, z } = scale(avoidPeople(stage, walker, feet, direction), waiting ? 0 : 1);
  world.set(walker, Intent.x, x);
  world.set(walker, Intent.z, z);
  world.set(walker, Intent.pace, request.pace);
  const isProgressing = dot(velocityOfWalker(world, walker), direction) > 0.25 * world.get(walker, Walker.creep);
  world.set(walker, Journey.stuck, isProgressing ? 0 : world.get(walker, Journey.stuck) + (waiting ? 0.25 : 1));
  return 'running';
}

/**
 * Local avoidance: steers around people ahead. It keeps right of one who is dead ahead, so two who meet pass each
 * other.
 */
function avoidPeople({ space }: Stage, walker: Entity, feet: Vec, direction: Vec): Vec {
  const right = cross(direction, UP);
  let swerve = 0;
  for (const { entity, origin, solid } of space.bodies
    .having(Walker)
    .within(boxAround(raise(feet, 1), vec(AVOID_DISTANCE, 0.5, AVOID_DISTANCE)))) {
    const towards = flatten(subtract(origin, feet));
    if (entity === walker || !solid || dot(towards, direction) < 0) continue;
    const aside = dot(towards, right);
    if (Math.abs(aside) < 0.65)
      swerve += (aside > 0.1 ? -1 : 1) * Math.max(0, 1 - length(towards) / AVOID_DISTANCE) * 1.6;
  }
  return normalise(addScaled(direction, right, swerve));
}
