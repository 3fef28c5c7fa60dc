import type { Scope } from '../../rules/language/site.ts';
import type { Arg } from '../../rules/language/vocabulary.ts';
import { caretIn, type Opening } from './caret.ts';
import { isExpression, offersFor, operatorOffers, quoted, type Offer } from './offers.ts';

interface Completion {
  /** The stretch of the line that an offer replaces. */
  readonly from: number;
  readonly to: number;
  readonly offers: readonly Offer[];
  /** How to write the operator or effect that the caret is in. */
  readonly usage: string;
}

/** What belongs at one place: a value of some shape, or one of some words. */
interface Place {
  readonly shape: string;
  readonly words?: readonly Offer[];
  readonly usage: string;
}

const LINE = 'line';
const EFFECT = 'effect';
const SELECTOR_KEYS = { is: 'type', room: 'name from rooms', within: 'number', where: 'boolean', nearest: 'count' };
const EFFECT_KEYS = { target: 'who or selector', if: 'boolean' };

/** Less its default, and the note that it is optional. */
const shapeOf = (arg: Arg<unknown> | undefined): string => arg?.shape.replace(/, optional$| \(.*\)$/, '') ?? '';

/** What could be typed at the caret. Those that start with what is there come before those that only hold it. */
export function complete(scope: Scope, line: string, at = line.length): Completion {
  const { openings, from, to, typed, settled } = caretIn(line, at);
  const { shape, words, usage } = openings.reduce<Place>(
    (outer, opening) => (opening.kind === 'list' ? inList : inObject)(scope, opening, outer),
    { shape: LINE, usage: '' },
  );
  const all = settled ? [] : (words ?? (shape === LINE ? lineOffers(scope) : offersFor(scope, shape)));
  const found = ({ label }: Offer): number => label.toLowerCase().indexOf(typed.toLowerCase());
  const rank = (offer: Offer): number => (offer.label === typed ? -1 : Math.sign(found(offer)));
  return { from, to, usage, offers: all.filter((each) => found(each) >= 0).toSorted((a, b) => rank(a) - rank(b)) };
}

function lineOffers(scope: Scope): Offer[] {
  const effects = [...scope.vocabulary.effects.values()];
  return [
    ...operatorOffers(scope, '['),
    ...effects.map(({ name, help }) => ({ label: name, insert: `{"do": ${JSON.stringify(name)}`, help })),
  ];
}

function inList(scope: Scope, { word = '', index }: Opening, { shape, usage }: Place): Place {
  if (shape.startsWith('list of ')) return { shape: shape.slice('list of '.length).replace(/s$/, ''), usage };
  if (/^(who|place)\b/.test(shape)) {
    if (index === 0) return { shape: '', words: [quoted('follow'), quoted('back')], usage };
    return { shape: word === 'follow' || word === 'back' ? (index === 1 ? 'who' : 'flavor') : 'number', usage };
  }
  if (shape !== LINE && !isExpression(shape)) return { shape: '', usage };
  const operator = scope.vocabulary.operators.get(word);
  // A line may also be a list of effects.
  if (index === 0) return { shape: shape === LINE ? EFFECT : '', words: operatorOffers(scope, ''), usage };
  if (!operator) return { shape: shape === LINE ? EFFECT : '', usage };
  const { name, args, rest, help } = operator;
  const parts = [JSON.stringify(name), ...args.map((arg) => arg.shape), ...(rest ? [`${rest.shape}…`] : [])];
  return { shape: shapeOf(args.at(index - 1) ?? rest), usage: `[${parts.join(', ')}] ${help}` };
}

function inObject(scope: Scope, opening: Opening, { shape, usage }: Place): Place {
  if (shape.includes('selector')) return amongKeys(SELECTOR_KEYS, opening, usage);
  if (shape !== LINE && shape !== EFFECT) return { shape: '', usage };
  const { effects } = scope.vocabulary;
  if (opening.key === 'do')
    return { shape: '', words: [...effects.values()].map(({ name, help }) => quoted(name, help)), usage };
  const effect = effects.get(opening.word ?? '');
  if (!effect) return amongKeys({ do: EFFECT }, opening, usage);
  const args = Object.entries(effect.args);
  const keys = { ...Object.fromEntries(args.map(([key, arg]) => [key, shapeOf(arg)])), ...EFFECT_KEYS };
  const parts = [effect.name, ...args.map(([key, { optional }]) => (optional ? `${key}?` : key)), 'target?'];
  return amongKeys(keys, opening, `{${parts.join(', ')}} ${effect.help}`);
}

function amongKeys(shapes: Readonly<Record<string, string>>, { key, keys }: Opening, usage: string): Place {
  if (key !== undefined) return { shape: Object.hasOwn(shapes, key) ? shapes[key] : '', usage };
  const words = Object.entries(shapes)
    .filter(([name]) => !keys.includes(name))
    .map(([label, help]) => ({ label, insert: `"${label}": `, help }));
  return { shape: '', words, usage };
}
