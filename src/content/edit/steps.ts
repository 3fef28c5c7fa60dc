import { isRecord, type Path } from '../../rules/language/source-context.ts';
import { valueAt } from './edit.ts';

/** One change to one member of a list or an object. */
export interface Step {
  readonly kind: 'replace' | 'insert' | 'remove';
  readonly path: Path;
  readonly value?: unknown;
}

const isEqual = (a: unknown, b: unknown): boolean => stepsBetween([], a, b).next().done === true;

/** The least that turns one value into another. What is the same in both is left as it was typed, with its comments. */
export function* stepsBetween(path: Path, before: unknown, after: unknown): Generator<Step> {
  if (before === after) return;
  if (before === undefined) yield { kind: 'insert', path, value: after };
  else if (after === undefined) yield { kind: 'remove', path };
  else if (Array.isArray(before) && Array.isArray(after)) yield* stepsInList(path, before, after);
  else if (!isRecord(before) || !isRecord(after)) yield { kind: 'replace', path, value: after };
  else {
    for (const key of new Set([...Object.keys(after), ...Object.keys(before)]))
      yield* stepsBetween([...path, key], valueAt(before, [key]), valueAt(after, [key]));
  }
}

function* stepsInList(path: Path, before: readonly unknown[], after: readonly unknown[]): Generator<Step> {
  const shorter = Math.min(before.length, after.length);
  let paired = shorter;
  // Where the lengths differ, the ends that are alike stay, and the gap opens or closes before them.
  const isTail = (): boolean => isEqual(before.at(paired - shorter - 1), after.at(paired - shorter - 1));
  while (before.length !== after.length && paired > 0 && isTail()) paired--;
  for (let index = 0; index < paired; index++) yield* stepsBetween([...path, index], before[index], after[index]);
  for (let count = before.length; count > after.length; count--) yield { kind: 'remove', path: [...path, paired] };
  for (let index = paired; index < paired + after.length - before.length; index++)
    yield { kind: 'insert', path: [...path, index], value: after[index] };
}
