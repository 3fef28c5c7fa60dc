import { toTicks } from '../../space/math/time.ts';
import * as arg from '../language/args.ts';
import { effects } from '../language/compile-effect.ts';
import { compileArgs, failMissingKey } from '../language/keyed.ts';
import type { SourceContext } from '../language/source-context.ts';
import type { Receptron, Source } from './rule.ts';

/** A compiled rule that has no holder yet, and so no key. */
export type RuleDraft<R> = Omit<R, 'key' | 'name'> & { readonly id: string | undefined };

const ruleId = arg.explained(
  'A name for this rule, by which a patch can replace or remove it.',
  arg.optional(arg.words),
);

export const RECEPTRON_ARGS = {
  id: ruleId,
  stimulus: arg.explained(
    'What the receptron reacts to: a stimulus with its subtypes, or a metaproperty of stimuli.',
    arg.type('Stimulus', 'Meta'),
  ),
  min: arg.explained('The lowest intensity that the receptron reacts to.', arg.optional(arg.constant())),
  max: arg.explained('The highest intensity that the receptron reacts to.', arg.optional(arg.constant())),
  if: arg.explained('The receptron runs only if this is true.', arg.optional(arg.boolean)),
  effects: arg.explained(
    'The effects to run. `$self` is the receiver, and `$source` is the entity that the stimulus came from.',
    effects,
  ),
};

export function compileReceptron(written: unknown, site: SourceContext): RuleDraft<Receptron> {
  const args = compileArgs(RECEPTRON_ARGS, site.record(written, 'a receptron'), site);
  const { id, stimulus, min = -Infinity, max = Infinity } = args;
  if (min > max) site.at('min').fail(`"min" is above "max", so this receptron could never run.`);
  return { id, stimulus, min, max, test: args.if?.evaluate, effect: args.effects };
}

export const SOURCE_ARGS = {
  id: ruleId,
  stimulus: arg.explained('The stimulus that the source emits.', arg.type('Stimulus')),
  via: arg.words,
  intensity: arg.explained(
    'The strength of the stimulus. For scale, an arrow delivers 10.',
    arg.withDefault(arg.number, 1),
  ),
  period: arg.explained('Seconds between firings. By default the source fires once.', arg.optional(arg.constant(0))),
  firings: arg.explained('The maximum number of firings.', arg.optional(arg.constant(0))),
  if: arg.explained(
    'A firing is skipped unless this is true, with the emitting entity as `$self`.',
    arg.optional(arg.boolean),
  ),
};

export function compileSource(written: unknown, site: SourceContext): RuleDraft<Source> {
  const keys = site.record(written, 'a source');
  const { propagators } = site.scope.vocabulary;
  if (keys.via === undefined)
    failMissingKey('via', keys, site, `A source needs "via": one of ${[...propagators.keys()].join(', ')}.`);
  const propagator = site.at('via').word(propagators, 'propagator', keys.via);
  const args = compileArgs({ ...propagator.args, ...SOURCE_ARGS }, keys, site);
  const { id, stimulus, via, period, firings = Infinity } = args;
  if (firings < Infinity && !Number.isInteger(firings)) site.at('firings').fail('"firings" must be a whole number.');
  return {
    id,
    stimulus,
    via,
    firings,
    period: period === undefined ? 0 : Math.max(1, toTicks(period)),
    intensity: args.intensity.evaluate,
    test: args.if?.evaluate,
    propagation: propagator.build(compileArgs(propagator.args, keys, site, Object.keys(SOURCE_ARGS)), site),
  };
}
