import { isRecord } from '../../rules/language/source-context.ts';
import { under, valueAt, type Address, type Setting } from './edit.ts';

/**
 * Edits for only the keys that a form has changed. A form holds the value that it was drawn with, so writing all of
 * it back would undo whatever changed since, such as a file that was read again.
 */
export function changedKeys(address: Address, shown: unknown, wanted: unknown): Setting[] {
  if (shown === wanted) return [];
  if (!isRecord(shown) || !isRecord(wanted)) return [{ ...address, value: wanted }];
  const keys = new Set([...Object.keys(wanted), ...Object.keys(shown)]);
  return [...keys].flatMap((key) => changedKeys(under(address, key), valueAt(shown, [key]), valueAt(wanted, [key])));
}
