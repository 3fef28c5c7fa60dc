import { toTicks } from '../../space/math/time.ts';
import * as arg from '../language/args.ts';
import { defineEffect, type Words } from '../language/vocabulary.ts';
import { sendSignalLater } from './delays.ts';
import { Controls, Counter, Delay, Gate, Pending, Switch, Trap } from './properties.ts';
import { evaluateGate, sendSignal } from './signals.ts';

export const trapVocabulary: Words = {
  properties: [Trap, Gate, Switch, Delay, Counter],
  flavors: [Controls, Pending],
  effects: [
    defineEffect({
      name: 'signal',
      help: 'Makes the target send on or off along its `Controls` links, now or `after` some seconds.',
      args: { state: arg.boolean, after: arg.withDefault(arg.number, 0) },
      build:
        ({ state, after }) =>
        (context, target) => {
          const ticks = toTicks(after.evaluate(context));
          if (ticks > 0) sendSignalLater(context, target, state.evaluate(context), ticks);
          else sendSignal(context.stage, target, state.evaluate(context), context.cause);
        },
    }),
    defineEffect({
      name: 'judge',
      help: 'Makes the target, a gate, evaluate its inputs now.',
      args: {},
      build:
        () =>
        ({ stage, cause }, target) => {
          if (stage.world.has(target, Gate)) evaluateGate(stage, target, cause);
        },
    }),
  ],
};
