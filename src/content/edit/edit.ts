import { isRecord, type JsonPath } from '../../rules/language/source-context.ts';

/** A JSON path in one of a level's files. `file` is relative to the level's folder. */
export interface JsonLocation {
  readonly file: string;
  readonly path: JsonPath;
}

/** An edit that sets the value at a location. `undefined` removes it. */
export interface SetValueEdit extends JsonLocation {
  readonly value: unknown;
  /** A sibling key. If the edit adds a key, it goes after this one, in the same paragraph. */
  readonly beside?: string;
}

interface RenameKeyEdit extends JsonLocation {
  readonly key: string;
}

export type Edit = SetValueEdit | RenameKeyEdit;

export const childLocation = ({ file, path }: JsonLocation, ...steps: JsonPath): JsonLocation => ({
  file,
  path: [...path, ...steps],
});

export function valueAt(root: unknown, path: JsonPath): unknown {
  return path.reduce<unknown>((value, step) => {
    if (Array.isArray(value)) return typeof step === 'number' ? value[step] : undefined;
    return isRecord(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }, root);
}

export const asRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
export const asArray = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** A copy of an object with one key set, or removed if `value` is undefined. */
export function withKey(record: unknown, key: string, value: unknown): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries({ ...asRecord(record), [key]: value }).filter(([, each]) => each !== undefined),
  );
}

/** Turns an empty list or object into `undefined`, so that setting it removes the key from the file. */
export const unlessEmpty = <T extends object>(value: T): T | undefined =>
  Object.keys(value).length > 0 ? value : undefined;
