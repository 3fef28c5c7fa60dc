import { NOBODY, type Entity } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { either } from '../../rules/language/form.ts';
import { compileCoercion } from '../../rules/language/values.ts';
import { defineAction, type ActionWord, type Arg } from '../../rules/language/vocabulary.ts';
import { roll, saltOf } from '../../rules/random.ts';
import type { Context, Stage } from '../../rules/stage.ts';
import { sin } from '../../space/math/scalar.ts';
import { TICK, toTicks } from '../../space/math/time.ts';
import { flatDistance, pitchOf, raise, subtract, yawOf, type Vec } from '../../space/math/vector.ts';
import { vectorOf } from '../../space/placement.ts';
import { Intent } from '../core/character.ts';
import { eyesOf } from '../core/eyes.ts';
import { goalArg } from '../core/goal-arg.ts';
import { Waypoint } from '../core/waypoint.ts';
import { followPath } from './follow-path.ts';
import type { MoveRequest } from './planning.ts';
import { BoundFor, Patrol, Post } from './properties.ts';
import { facingOf, turnBody, turnHead } from './turning.ts';

const pace: Arg<(context: Context) => MoveRequest['pace']> = arg.withDefault(
  {
    shape: '"walk", "run" or "creep"',
    form: either({ is: 'choice', choices: Intent.pace.choices ?? [] }, arg.text.form),
    compile(written, site) {
      const text = arg.text.compile(written, site);
      const fit = compileCoercion(Intent.pace, text, site);
      return (context) => (fit(text.evaluate(context), context) ?? Intent.pace.initial) as MoveRequest['pace'];
    },
  },
  'walk',
);
/** Height in metres above a place on the ground at which a guard looks for a person. */
const CHEST_HEIGHT = 1.2;

/** One tick of turning the body and head towards a place. Returns the degrees that are left. */
export function faceTowards({ world }: Stage, walker: Entity, place: Vec): number {
  const eyes = eyesOf(world, walker);
  if (flatDistance(eyes, place) < 0.2) return 0;
  const towards = subtract(raise(place, CHEST_HEIGHT), eyes);
  turnHead(world, walker, yawOf(towards), pitchOf(towards));
  return turnBody(world, walker, yawOf(towards));
}

function nextWaypoint({ world }: Stage, walker: Entity, from: Entity): Entity {
  const patrol = world.links(Patrol);
  const branches = patrol.from(from);
  let left =
    roll(world, walker, saltOf(Patrol.name)) * branches.reduce((sum, link) => sum + patrol.get(link, Patrol.weight), 0);
  const chosen = branches.find((link) => (left -= patrol.get(link, Patrol.weight)) < 0);
  return chosen ? patrol.destination(chosen) : NOBODY;
}

export const MOVING_ACTIONS: readonly ActionWord[] = [
  defineAction({
    name: 'goTo',
    help: "Walks to within `within` metres of a goal, opening doors on the way. The goal may be up to `height` above the walker's feet, or `depth` below. With `inView`, no solid body may stand between. If it cannot be reached, the action fails: with `partway` after getting as near as possible, and otherwise at once.",
    args: {
      to: goalArg,
      within: arg.withDefault(arg.number, 0.3),
      height: arg.withDefault(arg.constant(0), 2.2),
      depth: arg.withDefault(arg.constant(0), 1),
      inView: arg.withDefault(arg.flag, false),
      partway: arg.withDefault(arg.flag, true),
      pace,
    },
    build:
      ({ to, within, height, depth, inView, partway, pace: speed }) =>
      (context, progress) => {
        const point = to(context);
        const request = point && {
          goal: point,
          within: within.evaluate(context),
          height,
          depth,
          inView,
          partway,
          pace: speed(context),
        };
        return request ? followPath(context.stage, context.self, request, progress) : 'failed';
      },
  }),
  defineAction({
    name: 'face',
    help: 'Turns the body and head towards a goal.',
    args: { to: goalArg },
    build:
      ({ to }) =>
      (context) => {
        const point = to(context);
        if (!point) return 'failed';
        return faceTowards(context.stage, context.self, point) < 3 ? 'done' : 'running';
      },
  }),
  defineAction({
    name: 'lookAround',
    help: 'Sweeps the head `angle` degrees to each side, once in `seconds`.',
    args: { seconds: arg.withDefault(arg.constant(0.1), 3), angle: arg.withDefault(arg.constant(0, 180), 60) },
    build:
      ({ seconds, angle }) =>
      ({ stage: { world }, self }, { ticks }) => {
        turnHead(world, self, facingOf(world, self) + angle * sin((360 * ticks * TICK) / seconds));
        return ticks >= toTicks(seconds) ? 'done' : 'running';
      },
  }),
  defineAction({
    name: 'keepPost',
    help: "Walks to the entity's `Post`, and turns to face as the post says.",
    args: { pace },
    build:
      ({ pace: speed }) =>
      (context, progress) => {
        const { stage, self } = context;
        const { world } = stage;
        const status = followPath(
          stage,
          self,
          { goal: vectorOf(world, self, Post), within: 0.3, height: 2.2, partway: true, pace: speed(context) },
          progress,
        );
        if (status !== 'done') return status;
        turnHead(world, self, world.get(self, Post.yaw));
        return turnBody(world, self, world.get(self, Post.yaw)) < 1 ? 'done' : 'running';
      },
  }),
  defineAction({
    name: 'takePost',
    help: "Makes the entity's current position and facing its `Post`.",
    args: {},
    build:
      () =>
      ({ stage: { world }, self }) => {
        Post.setUp?.(world, self);
        return 'done';
      },
  }),
  defineAction({
    name: 'pickWaypoint',
    help: 'Links the guard by `BoundFor` to the next waypoint of the patrol, or to the first. With `keep`, a current waypoint is kept. Fails at the end of the patrol.',
    args: { keep: arg.withDefault(arg.flag, false) },
    build:
      ({ keep }) =>
      ({ stage, self }) => {
        const bound = stage.world.links(BoundFor);
        if (keep && bound.firstFrom(self)) return 'done';
        return bound.add(self, nextWaypoint(stage, self, bound.target(self) || self)) ? 'done' : 'failed';
      },
  }),
  defineAction({
    name: 'stayAtWaypoint',
    help: "Waits and turns as the guard's current `Waypoint` specifies.",
    args: {},
    build:
      () =>
      ({ stage: { world }, self }, { ticks }) => {
        const waypoint = world.links(BoundFor).target(self);
        const { wait, face } = world.read(waypoint, Waypoint);
        const yaw = facingOf(world, face ? waypoint : self);
        turnHead(world, self, yaw);
        return turnBody(world, self, yaw) < 1 && ticks >= toTicks(wait) ? 'done' : 'running';
      },
  }),
];
