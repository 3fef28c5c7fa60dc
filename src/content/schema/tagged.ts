import { VOCABULARY } from '../../game/vocabulary.ts';
import { SUBJECT_ARGS } from '../../rules/events/compile-trigger.ts';
import * as arg from '../../rules/language/args.ts';
import { either, type Keys } from '../../rules/language/form.ts';
import { SOURCE_ARGS } from '../../rules/react/compile-rules.ts';
import { explain, may } from './keys.ts';
import { RULE_ID_HELP } from './trait-keys.ts';

export const SELECTOR_KEYS = explain(arg.SELECTOR_ARGS, {
  is: 'Matches what has this type or metaproperty.',
  room: 'Matches what is in this room.',
  within: 'Matches what is this many metres from `$self`, or nearer.',
  where: 'Matches what this holds for, as `$it`.',
  nearest: 'Keeps only this many, the nearest to `$self` first.',
});

const EFFECT_KEYS: Keys = {
  target: may(either(arg.who.form, arg.selector.form), 'What it acts on: `$self`, unless this names who, or selects.'),
  if: may(arg.boolean.form, 'It runs only if this holds.'),
};

const TRIGGER_KEYS = explain(SUBJECT_ARGS, {
  is: 'It fires only for what has this type or metaproperty.',
  who: 'It fires only for this entity.',
});

const SOURCE_KEYS = explain(SOURCE_ARGS, {
  id: RULE_ID_HELP,
  stimulus: 'What it gives off.',
  intensity: "How much. 10 is an arrow's worth.",
  period: 'The seconds between firings. Left out, it fires once.',
  firings: 'How many times it fires at most.',
  if: 'A firing is skipped unless this holds, with the bearer as `$self`.',
});

export interface Word {
  readonly name: string;
  readonly help: string;
  readonly args: Keys;
}

/** An object that names a word under `tag`, and has that word's keys beside the `common` ones. */
export interface Tagged {
  readonly tag: 'do' | 'trigger' | 'via';
  readonly words: ReadonlyMap<string, Word>;
  readonly common: Keys;
}

/** Call it each time, since a plugin adds words. */
export function taggedForms(): Record<'effect' | 'trigger' | 'source', Tagged> {
  const { effects, triggers, propagators } = VOCABULARY;
  return {
    effect: { tag: 'do', words: effects, common: EFFECT_KEYS },
    trigger: { tag: 'trigger', words: triggers, common: TRIGGER_KEYS },
    source: { tag: 'via', words: propagators, common: SOURCE_KEYS },
  };
}
