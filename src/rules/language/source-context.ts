import { distance } from 'fastest-levenshtein';
import type { Entity, Flavor, Property } from '../../ecs/index.ts';
import type { Frame } from '../../space/math/frame.ts';
import type { Behaviour } from '../behaviour/behaviour.ts';
import type { VariableSlot } from '../globals.ts';
import type { Root } from '../names.ts';
import { CompileError, type JsonPath } from './compile-error.ts';
import type { Vocabulary } from './vocabulary.ts';

export { CompileError, type JsonPath };

export interface TypeInfo {
  readonly entity: Entity;
  readonly root: Root | undefined;
}

/** What the names in one file can mean (F3). */
export interface Scope {
  /** Unique in its level, and the same in every release. */
  readonly tag: string;
  /** The coordinate frame of the points that are written in this scope. */
  readonly frame: Frame;
  readonly vocabulary: Vocabulary;
  /** Every name that can be used from one set, such as `types` or `sounds`, with its key. */
  keys(set: string): ReadonlyMap<string, string>;
  /** The error message for an unknown name. It is empty if an error elsewhere may be the reason. */
  unknown(set: string, name: string, known: ReadonlyMap<string, string>): string;
  type(key: string): TypeInfo;
  property(key: string): Property;
  flavor(key: string): Flavor;
  variable(key: string): VariableSlot;
  /** Returns undefined if the tree includes itself. */
  behaviour(key: string): Behaviour | undefined;
}

const NOUNS: Readonly<Record<string, string>> = {
  properties: 'property',
  entities: 'entity',
  vars: 'variable',
  hud: 'HUD element',
  particles: 'particle effect',
};

export const withArticle = (noun: string): string => `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
export const nounOf = (set: string): string => NOUNS[set] ?? set.slice(0, -1);

/** The known word at the smallest edit distance, ignoring case. More than one edit in four letters is no match. */
export function closestWord(word: string, known: Iterable<string>): string | undefined {
  const lower = word.normalize('NFKC').toLowerCase();
  let best: string | undefined;
  let least = Math.min(Math.floor(Math.max(word.length, 4) / 4), 3) + 1;
  for (const candidate of word.length < 100 ? known : []) {
    if (Math.abs(candidate.length - word.length) > least) continue;
    const other = candidate.normalize('NFKC').toLowerCase();
    const edits = isSwapOf(lower, other) ? 1.5 : distance(lower, other);
    // Of two words that are equally near, one that the word only stops short of is the likelier.
    if (best !== undefined && edits === least && other.startsWith(lower)) best = candidate;
    // One wrong letter in a word of two is not a near match.
    if (edits < least && (edits !== 1 || Math.max(word.length, candidate.length) > 2))
      [best, least] = [candidate, edits];
  }
  return best;
}

/** Whether two neighbouring letters are swapped. That is a likelier typo than its edit distance of 2 suggests. */
function isSwapOf(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at + 1 < a.length && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** A hint that names the closest of the known words, and the cause if that is hard to see. */
export function didYouMean(word: string, known: Iterable<string>): string {
  const best = closestWord(word, known);
  if (best === undefined) return '';
  const hint = ` Did you mean ${quote(best)}?`;
  if (best.normalize() === word.normalize()) return `${hint} Its accents are encoded another way: copy it from there.`;
  return best.toLowerCase() === word.toLowerCase() ? `${hint} Letter case matters.` : hint;
}

export function quote(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'nothing');
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

export function wrongKind(expected: string, found: unknown): string {
  return `Expected ${expected}, but found ${quote(found)}.${typeof found === 'string' ? unquote(expected, found) : ''}`;
}

function unquote(expected: string, text: string): string {
  if (expected.includes('true') && /^(true|false)$/i.test(text)) return ` Write ${text.toLowerCase()} without quotes.`;
  if (!expected.includes('number') || text.trim() === '') return '';
  if (isFinite(+text)) return ' Write a number without quotes.';
  return /^-?\d+,\d+$/.test(text) ? ' Write a number without quotes, and with a point for its decimals.' : '';
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A record of one use of a name in a file: its path, and the key that it resolved to. */
export interface NameUse {
  readonly path: JsonPath;
  readonly atKey: boolean;
  readonly set: string;
  readonly name: string;
  readonly key: string;
}

/** A place in a JSON file, with the names in scope there. Compilers resolve names and report errors through it. */
export class SourceContext {
  constructor(
    readonly scope: Scope,
    private readonly report: (error: CompileError) => void,
    readonly path: JsonPath = [],
    private readonly onName?: (naming: NameUse) => void,
  ) {}

  at(...steps: JsonPath): SourceContext {
    return new SourceContext(this.scope, this.report, [...this.path, ...steps], this.onName);
  }

  /** The same place, in another scope. */
  within(scope: Scope): SourceContext {
    return new SourceContext(scope, this.report, this.path, this.onName);
  }

  fail(message: string): never {
    throw new CompileError(message, this.path);
  }

  failAtKey(message: string): never {
    throw new CompileError(message, this.path, true);
  }

  /** Reports an error without throwing. */
  reportError(message: string, atKey = false): void {
    this.report(new CompileError(message, this.path, atKey));
  }

  /** Runs a compile step and reports its errors without throwing, so that the rest of the file is checked too. */
  attempt<T>(compile: () => T): T | undefined {
    try {
      return compile();
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      for (const each of [error, ...error.others]) this.report(each);
      return undefined;
    }
  }

  /** Resolves a name from one set to its key, or fails. */
  key(set: string, name: unknown, atKey = false): string {
    if (typeof name !== 'string') this.fail(wrongKind(`the name of ${withArticle(nounOf(set))}`, name));
    const keys = this.scope.keys(set);
    const key = keys.get(name);
    if (key === undefined) throw new CompileError(this.scope.unknown(set, name, keys), this.path, atKey);
    this.onName?.({ path: this.path, atKey, set, name, key });
    return key;
  }

  record(value: unknown, expected = 'an object'): Record<string, unknown> {
    return isRecord(value) ? value : this.fail(wrongKind(expected, value));
  }

  list(value: unknown, expected = 'a list'): unknown[] {
    return Array.isArray(value) ? (value as unknown[]) : this.fail(wrongKind(expected, value));
  }

  /** Looks up one entry of the vocabulary, such as an effect, or fails. */
  word<T>(words: ReadonlyMap<string, T>, noun: string, name: unknown): T {
    if (typeof name !== 'string') this.fail(wrongKind(`the name of ${withArticle(noun)}`, name));
    return words.get(name) ?? this.fail(`There is no ${noun} ${quote(name)}.${didYouMean(name, words.keys())}`);
  }
}
