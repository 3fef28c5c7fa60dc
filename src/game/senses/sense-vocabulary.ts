import * as arg from '../../rules/language/args.ts';
import { logical, numeric } from '../../rules/language/expressions.ts';
import {
  defineEffect,
  defineOperator,
  definePropagator,
  defineTrigger,
  type Words,
} from '../../rules/language/vocabulary.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { add, clampLength, subtract, yawOf } from '../../space/math/vector.ts';
import { positionOf } from '../../space/placement.ts';
import { Head } from '../core/character.ts';
import { eyesOf } from '../core/eyes.ts';
import { goalArg } from '../core/goal-arg.ts';
import { ALERTED, alertLevel, raiseAlert } from './alert.ts';
import { Alert, Attends, Aware, Eyes, Hostile } from './properties.ts';
import { isHostile, visibility } from './sight.ts';

export const senseVocabulary: Words = {
  properties: [Alert, Eyes],
  flavors: [Aware, Attends, Hostile],
  operators: [
    defineOperator({
      name: 'alert',
      help: "The character's alert level: 0 calm, 1 curious, 2 investigating, 3 searching, 4 fighting.",
      args: [arg.who],
      build: ([who]) => numeric((context) => alertLevel(context.stage.world, who(context))),
    }),
    defineOperator({
      name: 'sees',
      help: 'Whether the second entity is the foe that the first saw most clearly at its last look. To learn who sees any other entity, use the propagator `sight`.',
      args: [arg.who, arg.who],
      build: ([watcher, subject]) =>
        logical((context) => {
          const aware = context.stage.world.links(Aware);
          return aware.get(aware.find(watcher(context), subject(context)), Aware.inSight);
        }),
    }),
    defineOperator({
      name: 'faces',
      help: 'Whether a place is within so many degrees of where the character looks, as seen from above.',
      args: [arg.who, arg.position, arg.number],
      build: ([who, place, degrees]) =>
        logical((context) => {
          const { world } = context.stage;
          const point = place(context);
          const bearing = point && yawOf(subtract(point, positionOf(world, who(context))));
          return (
            bearing !== undefined &&
            Math.abs(wrapAngle(bearing - world.get(who(context), Head.yaw))) <= degrees.evaluate(context)
          );
        }),
    }),
    defineOperator({
      name: 'hostile',
      help: 'Whether the two entities are foes.',
      args: [arg.who, arg.who],
      build: ([a, b]) => logical((context) => isHostile(context.stage.world, a(context), b(context))),
    }),
  ],
  propagators: [
    definePropagator({
      name: 'sight',
      help: 'Reaches every character that sees the bearer clearly now, given the light on it. The bearer counts as lit to at least `light`, and is seen from `range` times as far as a person.',
      args: { light: arg.withDefault(arg.constant(0, 1), 0), range: arg.withDefault(arg.constant(0, 100), 1) },
      build: ({ light, range }) => ({
        extent: { kind: 'none' },
        reach: (stage, bearer) =>
          stage.world
            .all(Eyes)
            .filter(
              (watcher) =>
                watcher !== bearer &&
                stage.space.bodies.of(watcher) &&
                visibility(stage, watcher, bearer, light, range) >= 1,
            )
            .map((entity) => ({ entity, share: 1, to: eyesOf(stage.world, entity) })),
      }),
    }),
  ],
  triggers: [
    defineTrigger({
      name: 'alerted',
      help: "A character's alert rises to `level`, or past it. `$source` is what alarmed the character.",
      channel: ALERTED,
      args: { level: arg.withDefault(arg.whole(1, 4), 1) },
      build: ({ level }) => ({ matches: (_, [from, to]) => from < level && level <= to }),
    }),
  ],
  effects: [
    defineEffect({
      name: 'alarm',
      help: "Raises the target's alert to at least `level`, and by `by` up to a limit of `most`. The target's attention turns to `at`, or to a point at most `within` metres towards it.",
      args: {
        level: arg.withDefault(arg.number, 0),
        by: arg.withDefault(arg.number, 0),
        most: arg.optional(arg.number),
        at: arg.optional(goalArg),
        within: arg.optional(arg.constant(0)),
      },
      build:
        ({ level, by, most, at, within = Infinity }) =>
        (context, watcher) => {
          const here = context.stage.space.bodies.of(watcher)?.origin;
          if (!here) return;
          const place = add(here, clampLength(subtract(at?.(context) ?? here, here), within));
          const least = level.evaluate(context) || 0;
          const rise = {
            least,
            amount: by.evaluate(context) || 0,
            most: Math.max(least, most?.evaluate(context) || 0),
          };
          raiseAlert(context.stage, watcher, { subject: watcher, place, ...rise }, context.cause);
        },
    }),
    defineEffect({
      name: 'notice',
      help: "Makes the target `Aware` of the entity `what`, at that entity's current position.",
      args: { what: arg.withDefault(arg.who, '$source') },
      build:
        ({ what }) =>
        (context, watcher) => {
          const { world, space, tick } = context.stage;
          const place = space.bodies.of(what(context))?.origin;
          if (place) world.links(Aware).add(watcher, what(context), { ...place, when: tick });
        },
    }),
  ],
};
