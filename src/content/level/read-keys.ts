// Helpers that read an object's keys one by one, so that an error in one key does not hide errors in the others.
import { compareText } from '../../ecs/index.ts';
import type { Keys } from '../../rules/language/form.ts';
import { unknownKey } from '../../rules/language/keyed.ts';
import { isRecord, type SourceContext } from '../../rules/language/source-context.ts';
import type { Arg } from '../../rules/language/vocabulary.ts';

/** A JSON object, with its position in a file. */
export interface SourceObject {
  readonly keys: Record<string, unknown>;
  readonly site: SourceContext;
}

/** Compiles one key. If it has an error, reports that and returns undefined. */
export function readKey<T>({ keys, site }: SourceObject, key: string, arg: Arg<T>): T | undefined {
  return site.attempt(() => arg.compile(keys[key], site.at(key)));
}

export function reportUnknownKeys({ keys, site }: SourceObject, declared: Keys): void {
  const known = Object.keys(declared);
  for (const key of Object.keys(keys)) if (!known.includes(key)) site.at(key).reportError(unknownKey(key, known), true);
}

/** An object's entries in code-unit order of key (F2). Empty for a value that is not an object. */
export function entriesOf(written: unknown): [string, unknown][] {
  return Object.entries(isRecord(written) ? written : {}).toSorted(([a], [b]) => compareText(a, b));
}

/** The sorted entries of the optional object under `key`. Any other kind of value there is reported. */
export function entriesUnder({ keys, site }: SourceObject, key: string): [string, unknown][] {
  return keys[key] === undefined ? [] : entriesOf(site.attempt(() => site.at(key).record(keys[key])));
}
