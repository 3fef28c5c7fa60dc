// Reading the keys of an object so that a fault in one does not hide those in the others.
import { compareText } from '../../ecs/index.ts';
import type { Keys } from '../../rules/language/form.ts';
import { unknownKey } from '../../rules/language/keyed.ts';
import { isRecord, type SourceContext } from '../../rules/language/source-context.ts';
import type { Arg } from '../../rules/language/vocabulary.ts';

/** An object in a file. */
export interface Keyed {
  readonly keys: Record<string, unknown>;
  readonly site: SourceContext;
}

/** None if it is faulty, which is reported. */
export function readKey<T>({ keys, site }: Keyed, key: string, arg: Arg<T>): T | undefined {
  return site.attempt(() => arg.compile(keys[key], site.at(key)));
}

export function reportUnknownKeys({ keys, site }: Keyed, declared: Keys): void {
  const known = Object.keys(declared);
  for (const key of Object.keys(keys)) if (!known.includes(key)) site.at(key).complain(unknownKey(key, known), true);
}

/** In the code-unit order of their keys (F2). What is no object has none. */
export function entriesOf(written: unknown): [string, unknown][] {
  return Object.entries(isRecord(written) ? written : {}).toSorted(([a], [b]) => compareText(a, b));
}

/** The same, of an object that may stand under a key. Anything else there is reported. */
export function entriesUnder({ keys, site }: Keyed, key: string): [string, unknown][] {
  return keys[key] === undefined ? [] : entriesOf(site.attempt(() => site.at(key).record(keys[key])));
}
