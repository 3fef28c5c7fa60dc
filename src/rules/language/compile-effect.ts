import type { Entity } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { spendWork } from '../budget.ts';
import type { Context, Effect } from '../stage.ts';
import * as arg from './args.ts';
import { compileAll } from './compile-error.ts';
import { either, type Keys } from './form.ts';
import { compileArgs, failMissingKey } from './keyed.ts';
import { isRecord, type SourceContext } from './source-context.ts';
import type { Arg, EffectWord } from './vocabulary.ts';

/** The keys that any effect may have, besides `do` and the effect's own arguments. */
export const EFFECT_KEYS = {
  target: {
    form: either(arg.who.form, arg.selector.form),
    optional: true,
    help: 'The entity to act on, or a selector of several. The default is `$self`.',
  },
  if: arg.explained('The effect runs only if this is true.', arg.optional(arg.boolean)),
} satisfies Keys;

function compileEffectBody(
  keys: Record<string, unknown>,
  site: SourceContext,
): { word: EffectWord; act: ReturnType<EffectWord['build']> } {
  if (!Object.hasOwn(keys, 'do')) failMissingKey('do', keys, site, 'An effect needs "do", which names it.');
  const word = site.at('do').word(site.scope.vocabulary.effects, 'effect', keys.do);
  return { word, act: word.build(compileArgs(word.args, keys, site, ['do', ...Object.keys(EFFECT_KEYS)]), site) };
}

/** Compiles one effect, such as `{ "do": "destroy" }`, with its `target` and its `if`. */
export function compileEffect(written: unknown, site: SourceContext): Effect {
  const keys = site.record(written, 'an effect, such as { "do": "destroy" }');
  const [{ word, act }, test, targeting] = compileAll(
    () => compileEffectBody(keys, site),
    () => EFFECT_KEYS.if.compile(keys.if, site.at('if')),
    () =>
      isRecord(keys.target)
        ? { matches: arg.selector.compile(keys.target, site.at('target')) }
        : arg.withDefault(arg.who, '$self').compile(keys.target, site.at('target')),
  );
  const isUntargeted = word.needsNoTarget === true && keys.target === undefined;
  const run = (context: Context, target: Entity): void => {
    if (context.dryRun && !word.supportsDryRun) return;
    if (!(isUntargeted || context.stage.world.exists(target)) || !(test?.evaluate(context) ?? true)) return;
    // Charge after the test: if the cause was cut during the test, its result is meaningless and this stops the effect.
    if (spendWork(context, COST.effect, site.path)) act(context, target);
  };
  if (typeof targeting === 'function') return (context) => run(context, targeting(context));
  return (context) => {
    for (const it of targeting.matches(context)) {
      if (!spendWork(context, COST.candidate, site.path)) return;
      run({ ...context, it }, it);
    }
  };
}

/** A list of effects, compiled into one. They run in order, until one aborts the delivery. */
export const effects: Arg<Effect> = {
  shape: 'list of effects',
  form: { is: 'list', of: { is: 'effect' } },
  compile(written, site) {
    const list = site
      .list(written, 'a list of effects')
      .flatMap((each, index) => site.attempt(() => compileEffect(each, site.at(index))) ?? []);
    return (context) => {
      for (const effect of list) {
        if (context.delivery?.aborted || context.cause.chain.overBudget) return;
        effect(context);
      }
    };
  },
};
