import { VOCABULARY } from '../../game/vocabulary.ts';
import { SUBJECT_ARGS } from '../../rules/events/compile-trigger.ts';
import { EFFECT_KEYS } from '../../rules/language/compile-effect.ts';
import type { Keys } from '../../rules/language/form.ts';
import { SOURCE_ARGS } from '../../rules/react/compile-rules.ts';

export interface TaggedWord {
  readonly name: string;
  readonly help: string;
  readonly args: Keys;
}

/**
 * A tagged union: the value of `tag` names one of `words`, and the object has that word's keys as well as the `common`
 * ones.
 */
export interface TaggedForm {
  readonly tag: 'do' | 'trigger' | 'via';
  readonly words: ReadonlyMap<string, TaggedWord>;
  readonly common: Keys;
}

/** The forms of effects, triggers and sources. Do not cache the result, since a plugin may add words. */
export function taggedForms(): Record<'effect' | 'trigger' | 'source', TaggedForm> {
  const { effects, triggers, propagators } = VOCABULARY;
  return {
    effect: { tag: 'do', words: effects, common: EFFECT_KEYS },
    trigger: { tag: 'trigger', words: triggers, common: SUBJECT_ARGS },
    source: { tag: 'via', words: propagators, common: SOURCE_ARGS },
  };
}
