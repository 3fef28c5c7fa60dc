import * as arg from '../../rules/language/args.ts';
import { logical, numeric } from '../../rules/language/expressions.ts';
import { defineEffect, defineOperator, type Words } from '../../rules/language/vocabulary.ts';
import { alarm, alertLevel } from './alert.ts';
import { Alert, Attends, Aware, Eyes, FIGHTING, Hostile } from './properties.ts';
import { isHostile } from './sight.ts';

export const senseWords: Words = {
  properties: [Alert, Eyes],
  flavors: [Aware, Attends, Hostile],
  operators: [
    defineOperator({
      name: 'alert',
      help: '0 calm, 1 curious, 2 investigating, 3 searching, 4 fighting.',
      args: [arg.who],
      build: ([who]) => numeric((context) => alertLevel(context.stage.world, who(context))),
    }),
    defineOperator({
      name: 'sees',
      help: 'Whether the first has the second in sight now.',
      args: [arg.who, arg.who],
      build: ([watcher, subject]) =>
        logical((context) => {
          const aware = context.stage.world.links(Aware);
          return aware.get(aware.find(watcher(context), subject(context)), Aware.inSight);
        }),
    }),
    defineOperator({
      name: 'hostile',
      help: 'Whether the first attacks the second on sight.',
      args: [arg.who, arg.who],
      build: ([a, b]) => logical((context) => isHostile(context.stage.world, a(context), b(context))),
    }),
  ],
  effects: [
    defineEffect({
      name: 'alarm',
      help: "Raises the target's alert to at least `level`, and by `by` up to `most`. He turns his mind to the place `at`.",
      args: {
        level: arg.withDefault(arg.number, 0),
        by: arg.withDefault(arg.number, 0),
        most: arg.withDefault(arg.number, FIGHTING - 0.1),
        at: arg.optional(arg.place),
      },
      build:
        ({ level, by, most, at }) =>
        (context, watcher) => {
          const place = at?.(context) ?? context.stage.space.bodies.of(watcher)?.origin;
          const least = level.evaluate(context) || 0;
          const rise = { least, amount: by.evaluate(context) || 0, most: Math.max(least, most.evaluate(context) || 0) };
          if (place) alarm(context.stage, watcher, { subject: watcher, place, ...rise }, context.cause);
        },
    }),
  ],
};
