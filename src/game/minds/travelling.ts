import { NO_LINK, type Entity } from '../../ecs/index.ts';
import type { Progress, Stage, Status } from '../../rules/stage.ts';
import type { Body } from '../../space/body.ts';
import { boxAround, grow, type Box } from '../../space/box.ts';
import { findPath } from '../../space/paths/find-path.ts';
import { placeOnLink, positionOf } from '../../space/placement.ts';
import { toTicks } from '../../space/time.ts';
import {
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
} from '../../space/vector.ts';
import { UP, vec, yawOf, type Vec } from '../../space/vector.ts';
import { canOpen } from '../movers/doors.ts';
import { Door } from '../movers/properties.ts';
import { buildOf } from '../walkers/build.ts';
import { Gait, Intent, Walker } from '../walkers/properties.ts';
import { Hazard, Journey, Route } from './properties.ts';
import { turnBody, turnHead } from './turning.ts';
import { openDoorAhead, shutDoorsBehind } from './doorways.ts';

/** Places tried in one search: some 400 m² of floor. */
const EFFORT = 10_000;
/** Metres. */
const AT_CORNER = 0.2;
const GOAL_DRIFT = 0.6;
const LEAST_GAIN = 0.5;
const ELBOW_ROOM = 1.3;
const TICKS_BETWEEN_PLANS = toTicks(0.4);
const TICKS_STUCK = toTicks(0.7);
const MOST_ATTEMPTS = 6;

export interface Errand {
  readonly goal: Vec;
  /** Metres from the goal that will do. */
  readonly within: number;
  /** Metres that the goal may be above his feet. */
  readonly height: number;
  /** If no way leads there, he still goes as near as he can. */
  readonly partway: boolean;
  readonly pace: typeof Intent.pace.initial;
}

function hasArrived({ space }: Stage, feet: Vec, { goal, within, height }: Errand): boolean {
  const level = goal.y - feet.y < height && feet.y - goal.y < 1;
  return (
    level &&
    flatDistance(feet, goal) <= within &&
    !space.ray(raise(feet, 1.5), vec(goal.x, Math.max(goal.y, feet.y + 0.3), goal.z))
  );
}

export function hazards({ world, space }: Stage): Box[] {
  return world.all(Hazard).flatMap((entity) => {
    const { on, margin } = world.read(entity, Hazard);
    const body = on && margin > 0 ? space.bodies.of(entity) : undefined;
    return body ? [grow(body.bounds, margin)] : [];
  });
}

function plan(stage: Stage, walker: Entity, errand: Errand): void {
  const { world, space, tick } = stage;
  const willOpen = (door: Entity): boolean => canOpen(world, walker, door) && world.get(door, Door.open) < 1;
  const stops = ({ entity }: Body): boolean => !world.has(entity, Walker) && !willOpen(entity);
  const closer = { ...errand, within: errand.within - AT_CORNER };
 const reached = (feet: Vec): boolean => hasArrived(stage, feet, closer);
  const goal = { point: errand.goal, reached: errand.within >= 2 * AT_CORNER ? reached : undefined, effort: EFFORT };
  const feet = positionOf(world, walker);
  const path = findPath(space, { ...buildOf(world, walker), drop: 0.7, stops, shuns: hazards(stage) }, feet, goal);
  const route = world.links(Route);
  route.removeFrom(walker);
  // A search that ran out of effort is taken up again from where its path ends, as long as that gains ground.
  const gains = errand.partway && distance(path.corners.at(-1) ?? feet, feet) > LEAST_GAIN;
  for (const corner of path.complete || gains ? path.corners : []) route.add(walker, walker, corner);
  world.add(walker, Journey, { ...errand.goal, planned: tick, complete: path.complete, stuck: 0 });
}

/** One tick of walking somewhere. It fails where the way ends short of the goal, or he cannot get on. */
export function travelTo(stage: Stage, walker: Entity, errand: Errand, progress: Progress): Status {
  const { world, tick } = stage;
  const route = world.links(Route);
  const feet = positionOf(world, walker);
  const finish = (status: Status): Status => {
    route.removeFrom(walker);
    return status;
  };
  if (hasArrived(stage, feet, errand)) return finish('done');

  const journey = world.read(walker, Journey);
  const drifted = distance(journey, errand.goal) > GOAL_DRIFT;
  const fresh = tick - journey.planned < TICKS_BETWEEN_PLANS && world.has(walker, Journey);
  if (journey.stuck >= TICKS_STUCK && progress.ticks > 0 && ++progress.step >= MOST_ATTEMPTS) return finish('failed');
  // A tree that retries at once must not search at every tick.
  const retrying = progress.ticks === 0 && fresh && !drifted && !journey.complete;
  if ((progress.ticks === 0 && !retrying) || journey.stuck >= TICKS_STUCK || (drifted && !fresh))
    plan(stage, walker, errand);

  let next = route.firstFrom(walker);
  const cornerOf = (link: number): Vec => placeOnLink(route, link, Route);
  while (
    next !== NO_LINK &&
    flatDistance(feet, cornerOf(next)) < AT_CORNER &&
    Math.abs(feet.y - cornerOf(next).y) < 1
  ) {
    route.remove(next);
    next = route.firstFrom(walker);
  }
  if (next === NO_LINK) {
    const { complete, planned } = world.read(walker, Journey);
    if (complete) return drifted && planned < tick ? 'running' : 'done';
    if (planned === tick || retrying) return 'failed';
    plan(stage, walker, errand);
    return route.firstFrom(walker) === NO_LINK ? 'failed' : 'running';
  }

  const way = normalise(flatten(subtract(cornerOf(next), feet)));
  shutDoorsBehind(stage, walker);
  const turning = turnBody(world, walker, yawOf(way));
  turnHead(world, walker, yawOf(way));
  const waiting = openDoorAhead(stage, walker, feet, way) || turning > 60;
  const { x, z } = scale(avoidPeople(stage, walker, feet, way), waiting ? 0 : 1);
  world.add(walker, Intent, { x, z, pace: errand.pace });
  const headway = dot(world.read(walker, Gait), way) > 0.25 * world.get(walker, Walker.creep);
  world.set(walker, Journey.stuck, headway ? 0 : world.get(walker, Journey.stuck) + (waiting ? 0.25 : 1));
  return 'running';
}

/** Bends his way round people ahead, by the right if they are dead ahead, so that two who meet pass. */
function avoidPeople({ world, space }: Stage, walker: Entity, feet: Vec, way: Vec): Vec {
  const right = cross(way, UP);
  let swerve = 0;
  for (const { entity, origin, solid } of space.bodies.within(
    boxAround(raise(feet, 1), vec(ELBOW_ROOM, 0.5, ELBOW_ROOM)),
  )) {
    const towards = flatten(subtract(origin, feet));
    if (entity === walker || !solid || !world.has(entity, Walker) || dot(towards, way) < 0) continue;
    const aside = dot(towards, right);
    if (Math.abs(aside) < 0.65) swerve += (aside > 0.1 ? -1 : 1) * Math.max(0, 1 - length(towards) / ELBOW_ROOM) * 1.6;
  }
  return normalise(addScaled(way, right, swerve));
}
