import { isRecord, type JsonPath } from '../../rules/language/source-context.ts';
import { valueAt } from './edit.ts';

/** One change to one member of a list or an object. */
export interface JsonChange {
  readonly kind: 'replace' | 'insert' | 'remove';
  readonly path: JsonPath;
  readonly value?: unknown;
}

const isEqual = (a: unknown, b: unknown): boolean => diffJson([], a, b).next().done === true;

/**
 * A structural diff of two JSON values. Equal parts yield no change, so they keep their spelling and their comments.
 */
export function* diffJson(path: JsonPath, before: unknown, after: unknown): Generator<JsonChange> {
  if (before === after) return;
  if (before === undefined) yield { kind: 'insert', path, value: after };
  else if (after === undefined) yield { kind: 'remove', path };
  else if (Array.isArray(before) && Array.isArray(after)) yield* diffLists(path, before, after);
  else if (!isRecord(before) || !isRecord(after)) yield { kind: 'replace', path, value: after };
  else {
    for (const key of new Set([...Object.keys(after), ...Object.keys(before)]))
      yield* diffJson([...path, key], valueAt(before, [key]), valueAt(after, [key]));
  }
}

function* diffLists(path: JsonPath, before: readonly unknown[], after: readonly unknown[]): Generator<JsonChange> {
  const shorter = Math.min(before.length, after.length);
  let paired = shorter;
  // If the lengths differ, keep the common suffix, and insert or remove just before it.
  const isTail = (): boolean => isEqual(before.at(paired - shorter - 1), after.at(paired - shorter - 1));
  while (before.length !== after.length && paired > 0 && isTail()) paired--;
  for (let index = 0; index < paired; index++) yield* diffJson([...path, index], before[index], after[index]);
  for (let count = before.length; count > after.length; count--) yield { kind: 'remove', path: [...path, paired] };
  for (let index = paired; index < paired + after.length - before.length; index++)
    yield { kind: 'insert', path: [...path, index], value: after[index] };
}
