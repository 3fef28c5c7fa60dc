import { NOBODY, type Entity } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { defineAction } from '../../rules/language/vocabulary.ts';
import type { Stage } from '../../rules/stage.ts';
import { distance, flatDistance, type Vec } from '../../space/math/vector.ts';
import { positionOf, positionOnLink } from '../../space/placement.ts';
import { goalArg } from '../core/goal-arg.ts';
import { rememberPlace } from './places.ts';
import { hasSearchBudget, searchPath } from './planning.ts';
import { lengthOfPath, pointAlong } from './polyline.ts';
import { PassesTo, Station } from './properties.ts';

/** Metres from its start at which a line begins, and how far above or below the feet either end may be. */
const START_REACH = 1.5;
const END_HEIGHT = 3;
/** A line is laid out again when its last station is this many metres too near its goal, or too far from it. */
const MAX_END_DRIFT = 1.5;

/** The members in their present order, if they make up one whole line. */
function presentOrder({ world }: Stage, members: readonly Entity[]): Entity[] | undefined {
  const passes = world.links(PassesTo);
  const order: Entity[] = [];
  let next = members.find((member) => passes.origin(member) === NOBODY) ?? NOBODY;
  for (; members.includes(next) && order.length < members.length; next = passes.target(next)) order.push(next);
  const isWhole = order.length === members.length && next === NOBODY;
  return isWhole && order.every((member) => world.links(Station).firstFrom(member)) ? order : undefined;
}

function breakUp({ world }: Stage, members: readonly Entity[]): 'failed' {
  for (const member of members) {
    world.links(Station).removeFrom(member);
    world.links(PassesTo).removeFrom(member);
    world.links(PassesTo).removeTo(member);
  }
  return 'failed';
}

/** The path from beside one place to within some metres of another. */
function wayBetween(stage: Stage, walker: Entity, from: Vec, to: Vec, within: number): Vec[] | undefined {
  const limits = { height: END_HEIGHT, depth: END_HEIGHT, partway: false };
  const feet = positionOf(stage.world, walker);
  const approach = searchPath(stage, walker, feet, { ...limits, goal: from, within: START_REACH });
  if (approach.outcome !== 'complete') return undefined;
  const start = approach.corners.at(-1) ?? feet;
  const path = searchPath(stage, walker, start, { ...limits, goal: to, within });
  if (path.outcome !== 'complete') return undefined;
  // A path ends as near to its goal as its last polygon allows, which is nearer than was asked.
  const way = [start, ...path.corners];
  let metres = lengthOfPath(way);
  while (metres > 0 && distance(pointAlong(way, metres), to) < within) metres -= 0.25;
  const kept = way.filter((_, index) => lengthOfPath(way.slice(0, index + 1)) < metres);
  return [...kept, pointAlong(way, Math.max(0, metres))];
}

export const formLine = defineAction({
  name: 'formLine',
  help: 'Spaces the matches of `of` evenly along the path `from` one goal to `within` so many metres of the goal `to`. Each gets a `Station`, and `PassesTo` the next. The oldest match lays out the line for all. It fails, and breaks the line up, with fewer than `fewest` people or a path under `shortest` metres.',
  args: {
    of: arg.selector,
    from: goalArg,
    to: goalArg,
    within: arg.withDefault(arg.constant(0.5, 50), 1.5),
    fewest: arg.withDefault(arg.whole(2, 100), 2),
    shortest: arg.withDefault(arg.constant(0), 0),
  },
  build:
    ({ of, from, to, within, fewest, shortest }) =>
    (context) => {
      const { stage, self } = context;
      const { world } = stage;
      const stations = world.links(Station);
      const members = of(context);
      if (!members.includes(self)) return breakUp(stage, [self]);
      if (members[0] !== self) return stations.firstFrom(self) ? 'done' : 'failed';
      const [start, end] = [from(context), to(context)];
      if (!start || !end || members.length < fewest) return breakUp(stage, members);

      const present = presentOrder(stage, members);
      const last = present && positionOnLink(stations, stations.firstFrom(present[present.length - 1]), Station);
      if (last && Math.abs(flatDistance(last, end) - within) <= MAX_END_DRIFT) return 'done';
      if (!hasSearchBudget(stage)) return 'running';
      const way = wayBetween(stage, self, start, end, within);
      const total = way ? lengthOfPath(way) : 0;
      breakUp(stage, members);
      if (!way || total < shortest) return 'failed';

      const progressOf = (member: Entity): number =>
        distance(positionOf(world, member), start) - distance(positionOf(world, member), end);
      const order = present ?? members.toSorted((a, b) => progressOf(a) - progressOf(b));
      for (const [index, member] of order.entries()) {
        rememberPlace(stage, member, Station, pointAlong(way, (total * index) / (order.length - 1)));
        if (index > 0) world.links(PassesTo).add(order[index - 1], member);
      }
      return 'done';
    },
});
