// Default values for forms, and the test of which form a written value has.
import type { TaggedForm } from '../../../content/schema/tagged-forms.ts';
import { isLinkStep } from '../../../rules/language/args.ts';
import { isValue } from '../../../rules/language/expressions.ts';
import type { Form, Key, Keys } from '../../../rules/language/form.ts';
import { isRecord, type Scope } from '../../../rules/language/source-context.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { choicesOf, keysOfTaggedValue, taggedOf } from '../../forms.ts';

export const DEFAULT_LITERALS = { number: 1, boolean: true, text: '' };

/** Whether a value has the JSON type that a form takes. The value may still be invalid. */
export function matchesForm(form: Form, value: unknown): boolean {
  switch (form.is) {
    case 'number':
      return typeof value === 'number';
    case 'flag':
      return typeof value === 'boolean';
    case 'choice':
      return form.choices.some((choice) => choice === value);
    case 'text':
    case 'name':
    case 'field':
      return typeof value === 'string';
    case 'who':
      return typeof value === 'string' || isLinkStep(value);
    case 'expression':
      return isValue(value) || (Array.isArray(value) && typeof value[0] === 'string');
    case 'list':
      return Array.isArray(value) && (form.length ?? value.length) === value.length;
    case 'either':
      return form.forms.some((each) => matchesForm(each, value));
    case 'anything':
      return true;
    default:
      return isRecord(value);
  }
}

/** The value that a new entry of this form starts with. */
export function defaultForForm(scope: Scope, form: Form): unknown {
  const tagged = taggedOf(form);
  if (tagged) return makeTaggedValue(scope, tagged, [...tagged.words.keys()][0], {});
  switch (form.is) {
    case 'number':
      return clamp(0, form.min ?? -Infinity, form.max ?? Infinity);
    case 'flag':
      return true;
    case 'text':
      return isColourForm(form) ? '#ffffff' : '';
    case 'expression':
      return DEFAULT_LITERALS[form.gives ?? 'number'];
    case 'list':
      return Array.from({ length: form.length ?? 0 }, () => defaultForForm(scope, form.of));
    case 'keys':
      return fill(scope, form.keys, {});
    case 'either':
      return defaultForForm(scope, form.forms[0]);
    default:
      return choicesOf(scope, form)?.concat('')[0] ?? {};
  }
}

export const isColourForm = (form: Form): boolean => form.is === 'text' && !!form.pattern?.startsWith('^#');

export const defaultForKey = (scope: Scope, { form, fallback }: Key): unknown =>
  fallback ?? defaultForForm(scope, form);

const oneWithin = ({ min = -Infinity, max = Infinity }: { min?: number; max?: number }): number => clamp(1, min, max);

/** Builds an object with defaults for the required keys, and keeps the values of `old` that match their forms. */
function fill(scope: Scope, keys: Keys, old: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(keys).flatMap(([name, key]) => {
      if (Object.hasOwn(old, name) && matchesForm(key.form, old[name])) return [[name, old[name]]];
      if (key.optional) return [];
      // A radius or a period of 0 would do nothing.
      return [[name, key.form.is === 'number' ? oneWithin(key.form) : defaultForForm(scope, key.form)]];
    }),
  );
}

/** Builds the effect, trigger or source that has this name, and keeps the keys of `old` that still apply. */
export function makeTaggedValue(
  scope: Scope,
  tagged: TaggedForm,
  word: string,
  old: Record<string, unknown>,
): Record<string, unknown> {
  return { [tagged.tag]: word, ...fill(scope, keysOfTaggedValue(tagged, word), old) };
}
