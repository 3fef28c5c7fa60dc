// Control flow: the effects that contain other effects.
import { defineProperty } from '../../ecs/index.ts';
import { toTicks } from '../../space/math/time.ts';
import { mayUpdate } from '../budget.ts';
import * as arg from '../language/args.ts';
import { effects } from '../language/compile-effect.ts';
import { defineEffect, type EffectWord } from '../language/vocabulary.ts';
import { rollAt } from '../random.ts';
import type { Stage } from '../stage.ts';
import { ScriptReader, Suspended, contextOfSuspended, scripted, suspend } from './suspended.ts';

export const Timer = defineProperty({
  name: 'Timer',
  help: 'Marks the pending effects of an `after`.',
  inherited: false,
  fields: {},
});

const timers = new ScriptReader(effects);

export function runDueTimers(stage: Stage): void {
  const { world } = stage;
  for (const timer of world.all(Timer)) {
    if (world.get(timer, Suspended.due) > stage.tick || !mayUpdate(stage, timer)) continue;
    const [effect, context] = [timers.of(stage, timer), contextOfSuspended(stage, timer)];
    world.destroy(timer);
    effect?.(context);
  }
}

export const FLOW_EFFECTS: readonly EffectWord[] = [
  defineEffect({
    name: 'each',
    help: 'Runs `effects` with the target as `$self`. With a selector as the target, they run once for each match. `$source` is the previous `$self`.',
    args: { effects },
    build: (args) => (context, self) => args.effects({ ...context, self, source: context.self }),
  }),
  defineEffect({
    name: 'branch',
    help: 'Runs `yes` if `test` holds, and otherwise `no`.',
    needsNoTarget: true,
    supportsDryRun: true,
    args: { test: arg.boolean, yes: effects, no: arg.withDefault(effects, []) },
    build:
      ({ test, yes, no }) =>
      (context) =>
        (test.evaluate(context) ? yes : no)(context),
  }),
  defineEffect({
    name: 'oneOf',
    help: "Runs one of several lists of effects, chosen at random from the game's seed.",
    needsNoTarget: true,
    args: { options: arg.listOf(effects) },
    build({ options }, site) {
      if (options.length === 0) site.at('options').fail('"oneOf" needs at least one list of effects.');
      const draw = rollAt(site.path);
      return (context) => options[Math.floor(draw(context) * options.length)](context);
    },
  }),
  defineEffect({
    name: 'after',
    help: 'Runs `effects` after `seconds`, with the same `$self`, `$source` and `$it`.',
    needsNoTarget: true,
    args: { seconds: arg.number, effects: scripted(effects) },
    build: (args) => (context) =>
      void suspend(context, Timer, args.effects, Math.max(1, toTicks(args.seconds.evaluate(context)) || 0)),
  }),
];
