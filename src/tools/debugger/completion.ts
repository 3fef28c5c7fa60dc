import * as arg from '../../rules/language/args.ts';
import { either, type Form, type Keys } from '../../rules/language/form.ts';
import type { Scope } from '../../rules/language/source-context.ts';
import { alternativesOf, keysOfTaggedValue, taggedOf } from '../forms.ts';
import { parseToCaret, type OpenBracket } from './caret.ts';
import { literalSuggestion, operatorSuggestions, suggestionsFor, type ConsoleSuggestion } from './suggestions.ts';

interface Completion {
  /** The range of the line that a suggestion replaces. */
  readonly from: number;
  readonly to: number;
  readonly suggestions: readonly ConsoleSuggestion[];
  /** A usage hint for the operator or effect that contains the caret. */
  readonly usage: string;
}

/** What may be written at one position: a value of some form, or one of a list of words. */
interface Expectation {
  readonly form?: Form;
  readonly words?: readonly ConsoleSuggestion[];
  readonly usage: string;
}

const LINE = either({ is: 'expression' }, { is: 'effect' }, { is: 'list', of: { is: 'effect' } });
const STEPS = [literalSuggestion('follow'), literalSuggestion('back')];

/** Suggests completions at the caret. Prefix matches come before substring matches. */
export function complete(scope: Scope, line: string, at = line.length): Completion {
  const { brackets, from, to, typed, afterValue } = parseToCaret(line, at);
  const {
    form,
    words = [],
    usage,
  } = brackets.reduce<Expectation>(
    (outer, bracket) => {
      const forms = outer.form ? alternativesOf(outer.form) : [];
      return {
        usage: outer.usage,
        ...(bracket.kind === 'list' ? inList(scope, bracket, forms) : inObject(bracket, forms)),
      };
    },
    { form: LINE, usage: '' },
  );
  const all = afterValue ? [] : [...words, ...(form ? suggestionsFor(scope, form) : [])];
  const found = ({ label }: ConsoleSuggestion): number => label.toLowerCase().indexOf(typed.toLowerCase());
  const rank = (suggestion: ConsoleSuggestion): number =>
    suggestion.label === typed ? -1 : Math.sign(found(suggestion));
  return { from, to, usage, suggestions: all.filter((each) => found(each) >= 0).toSorted((a, b) => rank(a) - rank(b)) };
}

/** @param forms The forms that the list as a whole may have. */
function inList(scope: Scope, { word = '', index }: OpenBracket, forms: readonly Form[]): Partial<Expectation> {
  const [isExpression, isWho] = ['expression', 'who'].map((kind) => forms.some(({ is }) => is === kind));
  const item = forms.find((form) => form.is === 'list')?.of;
  if (index === 0)
    return { form: item, words: [...(isExpression ? operatorSuggestions(scope, '') : []), ...(isWho ? STEPS : [])] };
  if (isWho && arg.isLinkStep([word])) return { form: [arg.who, arg.flavor].at(index - 1)?.form };
  const operator = isExpression ? scope.vocabulary.operators.get(word) : undefined;
  if (!operator) return { form: item };
  const { name, args, rest, help } = operator;
  const parts = [JSON.stringify(name), ...args.map(({ shape }) => shape), ...(rest ? [`${rest.shape}…`] : [])];
  return { form: (args.at(index - 1) ?? rest)?.form, usage: `[${parts.join(', ')}] ${help}` };
}

function inObject(bracket: OpenBracket, forms: readonly Form[]): Partial<Expectation> {
  const tagged = forms.map(taggedOf).find(Boolean);
  if (!tagged) {
    const keys = forms.some(({ is }) => is === 'selector')
      ? arg.SELECTOR_ARGS
      : forms.find((form) => form.is === 'keys')?.keys;
    return amongKeys(keys ?? {}, bracket);
  }
  const { tag, words } = tagged;
  if (bracket.key === tag) return { words: [...words.values()].map(({ name, help }) => literalSuggestion(name, help)) };
  const word = words.get(bracket.word ?? '');
  if (!word) return amongKeys({ [tag]: { form: { is: 'text' } } }, bracket);
  const keys = keysOfTaggedValue(tagged, word.name);
  const parts = Object.entries(keys).map(([key, { optional }]) => (optional ? `${key}?` : key));
  return { ...amongKeys(keys, bracket), usage: `{${[word.name, ...parts].join(', ')}} ${word.help}` };
}

function amongKeys(all: Keys, { key, keys: written }: OpenBracket): Partial<Expectation> {
  if (key !== undefined) return { form: Object.hasOwn(all, key) ? all[key].form : undefined };
  const unwritten = Object.entries(all).filter(([name]) => !written.includes(name));
  return {
    words: unwritten.map(([label, { help, shape }]) => ({ label, insert: `"${label}": `, help: help ?? shape ?? '' })),
  };
}
