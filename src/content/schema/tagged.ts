import { VOCABULARY } from '../../game/vocabulary.ts';
import { SUBJECT_ARGS } from '../../rules/events/compile-trigger.ts';
import { SELECTOR_ARGS } from '../../rules/language/args.ts';
import { EFFECT_KEYS } from '../../rules/language/compile-effect.ts';
import type { Keys } from '../../rules/language/form.ts';
import { SOURCE_ARGS } from '../../rules/react/compile-rules.ts';

export const SELECTOR_KEYS: Keys = SELECTOR_ARGS;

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
    trigger: { tag: 'trigger', words: triggers, common: SUBJECT_ARGS },
    source: { tag: 'via', words: propagators, common: SOURCE_ARGS },
  };
}
