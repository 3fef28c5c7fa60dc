import * as arg from '../language/args.ts';
import { compileArgs, failMissingKey } from '../language/keyed.ts';
import type { SourceContext } from '../language/source-context.ts';
import type { Arg } from '../language/vocabulary.ts';
import type { CompiledTrigger } from './event-dispatcher.ts';

export const SUBJECT_ARGS = {
  is: arg.explained(
    'The trigger fires only for entities with this type or metaproperty.',
    arg.optional(arg.type('Object', 'Meta')),
  ),
  who: arg.explained('The trigger fires only for this entity.', arg.optional(arg.who)),
};

function compileTrigger(written: unknown, site: SourceContext): CompiledTrigger {
  const keys = site.record(written, 'a trigger, such as { "trigger": "start" }');
  const { triggers } = site.scope.vocabulary;
  if (keys.trigger === undefined)
    failMissingKey('trigger', keys, site, `A trigger needs "trigger": one of ${[...triggers.keys()].join(', ')}.`);
  const word = site.at('trigger').word(triggers, 'trigger', keys.trigger);
  const { is, who } = compileArgs({ ...word.args, ...SUBJECT_ARGS }, keys, site, ['trigger']);
  const built = word.build(compileArgs(word.args, keys, site, ['trigger', ...Object.keys(SUBJECT_ARGS)]), site);
  return {
    channel: word.channel,
    stimulus: built.stimulus,
    is,
    matches: (context, detail) =>
      built.matches(context, detail) &&
      (is === undefined || context.stage.world.is(context.self, is)) &&
      (!who || who(context) === context.self),
  };
}

export const triggers: Arg<CompiledTrigger[]> = {
  shape: 'list of triggers',
  form: { is: 'list', of: { is: 'trigger' } },
  compile: (written, site) =>
    site
      .list(written, 'a list of triggers')
      .flatMap((each, index) => site.attempt(() => compileTrigger(each, site.at(index))) ?? []),
};
