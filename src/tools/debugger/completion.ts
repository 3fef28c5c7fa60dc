import { SELECTOR_KEYS } from '../../content/schema/tagged.ts';
import * as arg from '../../rules/language/args.ts';
import { either, type Form, type Keys } from '../../rules/language/form.ts';
import type { Scope } from '../../rules/language/source-context.ts';
import { alternativesOf, keysOfPhrase, taggedOf } from '../forms.ts';
import { caretIn, type Opening } from './caret.ts';
import { literal, offersFor, operatorOffers, type Offer } from './offers.ts';

interface Completion {
  /** The stretch of the line that an offer replaces. */
  readonly from: number;
  readonly to: number;
  readonly offers: readonly Offer[];
  /** How to write the operator or effect that the caret is in. */
  readonly usage: string;
}

/** What belongs at one place: a value of some form, or one of some words. */
interface Place {
  readonly form?: Form;
  readonly words?: readonly Offer[];
  readonly usage: string;
}

const LINE = either({ is: 'expression' }, { is: 'effect' }, { is: 'list', of: { is: 'effect' } });
const STEPS = [literal('follow'), literal('back')];

/** What could be typed at the caret. Those that start with what is there come before those that only hold it. */
export function complete(scope: Scope, line: string, at = line.length): Completion {
  const { openings, from, to, typed, settled } = caretIn(line, at);
  const {
    form,
    words = [],
    usage,
  } = openings.reduce<Place>(
    (outer, opening) => {
      const forms = outer.form ? alternativesOf(outer.form) : [];
      return {
        usage: outer.usage,
        ...(opening.kind === 'list' ? inList(scope, opening, forms) : inObject(opening, forms)),
      };
    },
    { form: LINE, usage: '' },
  );
  const all = settled ? [] : [...words, ...(form ? offersFor(scope, form) : [])];
  const found = ({ label }: Offer): number => label.toLowerCase().indexOf(typed.toLowerCase());
  const rank = (offer: Offer): number => (offer.label === typed ? -1 : Math.sign(found(offer)));
  return { from, to, usage, offers: all.filter((each) => found(each) >= 0).toSorted((a, b) => rank(a) - rank(b)) };
}

/** @param forms What the list as a whole may be. */
function inList(scope: Scope, { word = '', index }: Opening, forms: readonly Form[]): Partial<Place> {
  const [isExpression, isWho] = ['expression', 'who'].map((kind) => forms.some(({ is }) => is === kind));
  const item = forms.find((form) => form.is === 'list')?.of;
  if (index === 0)
    return { form: item, words: [...(isExpression ? operatorOffers(scope, '') : []), ...(isWho ? STEPS : [])] };
  if (isWho && arg.isStep([word])) return { form: [arg.who, arg.flavor].at(index - 1)?.form };
  const operator = isExpression ? scope.vocabulary.operators.get(word) : undefined;
  if (!operator) return { form: item };
  const { name, args, rest, help } = operator;
  const parts = [JSON.stringify(name), ...args.map(({ shape }) => shape), ...(rest ? [`${rest.shape}…`] : [])];
  return { form: (args.at(index - 1) ?? rest)?.form, usage: `[${parts.join(', ')}] ${help}` };
}

function inObject(opening: Opening, forms: readonly Form[]): Partial<Place> {
  const tagged = forms.map(taggedOf).find(Boolean);
  if (!tagged) {
    const keys = forms.some(({ is }) => is === 'selector')
      ? SELECTOR_KEYS
      : forms.find((form) => form.is === 'keys')?.keys;
    return amongKeys(keys ?? {}, opening);
  }
  const { tag, words } = tagged;
  if (opening.key === tag) return { words: [...words.values()].map(({ name, help }) => literal(name, help)) };
  const word = words.get(opening.word ?? '');
  if (!word) return amongKeys({ [tag]: { form: { is: 'text' } } }, opening);
  const keys = keysOfPhrase(tagged, word.name);
  const parts = Object.entries(keys).map(([key, { optional }]) => (optional ? `${key}?` : key));
  return { ...amongKeys(keys, opening), usage: `{${[word.name, ...parts].join(', ')}} ${word.help}` };
}

function amongKeys(all: Keys, { key, keys: written }: Opening): Partial<Place> {
  if (key !== undefined) return { form: Object.hasOwn(all, key) ? all[key].form : undefined };
  const unwritten = Object.entries(all).filter(([name]) => !written.includes(name));
  return {
    words: unwritten.map(([label, { help, shape }]) => ({ label, insert: `"${label}": `, help: help ?? shape ?? '' })),
  };
}
