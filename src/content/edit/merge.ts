import { isRecord } from '../../rules/language/source-context.ts';
import { childLocation, valueAt, type JsonLocation, type SetValueEdit } from './edit.ts';

/**
 * Edits for only the keys that a form has changed. A form holds the value that it was drawn with, so writing all of
 * it back would undo whatever changed since, such as a file that was read again.
 */
export function changedKeys(address: JsonLocation, shown: unknown, wanted: unknown): SetValueEdit[] {
  if (shown === wanted) return [];
  if (!isRecord(shown) || !isRecord(wanted)) return [{ ...address, value: wanted }];
  const keys = new Set([...Object.keys(wanted), ...Object.keys(shown)]);
  return [...keys].flatMap((key) =>
    changedKeys(childLocation(address, key), valueAt(shown, [key]), valueAt(wanted, [key])),
  );
}
