import type { Entity } from '../../ecs/index.ts';
import type { Context, Effect } from '../stage.ts';
import * as arg from './args.ts';
import { compileArgs } from './keyed.ts';
import { isRecord, type Site } from './site.ts';
import type { Arg } from './vocabulary.ts';

export function compileEffect(written: unknown, site: Site): Effect {
  const keys = site.record(written, 'an effect, such as { "do": "destroy" }');
  if (!Object.hasOwn(keys, 'do')) site.fail('An effect needs "do", which names it.');
  const word = site.at('do').word(site.scope.vocabulary.effects, 'effect', keys.do);
  const act = word.build(compileArgs(word.args, keys, site, ['do', 'target', 'if']), site);
  const test = arg.optional(arg.boolean).compile(keys.if, site.at('if'));
  const free = word.needsNoTarget === true && keys.target === undefined;
  const run = (context: Context, target: Entity): void => {
    if (context.rehearsal && !word.rehearses) return;
    if ((free || context.stage.world.exists(target)) && (test?.evaluate(context) ?? true)) act(context, target);
  };
  if (!isRecord(keys.target)) {
    const who = arg.withDefault(arg.who, '$self').compile(keys.target, site.at('target'));
    return (context) => run(context, who(context));
  }
  const matches = arg.selector.compile(keys.target, site.at('target'));
  return (context) => {
    for (const it of matches(context)) run({ ...context, it }, it);
  };
}

/** A list of effects as one. They run in order, until one aborts the delivery. */
export const effects: Arg<Effect> = {
  shape: 'list of effects',
  form: { is: 'list', of: { is: 'effect' } },
  compile(written, site) {
    const list = site
      .list(written, 'a list of effects')
      .flatMap((each, index) => site.attempt(() => compileEffect(each, site.at(index))) ?? []);
    return (context) => {
      for (const effect of list) {
        if (context.delivery?.aborted) return;
        effect(context);
      }
    };
  },
};
