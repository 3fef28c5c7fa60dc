import { isRecord, type Path } from '../../rules/language/source-context.ts';

/** A JSON path in one of a level's files. `file` is relative to the level's folder. */
export interface Address {
  readonly file: string;
  readonly path: Path;
}

/** An edit that sets the value at a location. `undefined` removes it. */
export interface Setting extends Address {
  readonly value: unknown;
  /** A sibling key. If the edit adds a key, it goes after this one, in the same paragraph. */
  readonly beside?: string;
}

interface RenameKeyEdit extends Address {
  readonly key: string;
}

export type Edit = Setting | RenameKeyEdit;

export const under = ({ file, path }: Address, ...steps: Path): Address => ({ file, path: [...path, ...steps] });

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>((value, step) => {
    if (Array.isArray(value)) return typeof step === 'number' ? value[step] : undefined;
    return isRecord(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }, root);
}

export const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
export const itemsOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** A copy of an object with one key set, or removed if `value` is undefined. */
export function withKey(record: unknown, key: string, value: unknown): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries({ ...recordOf(record), [key]: value }).filter(([, each]) => each !== undefined),
  );
}

/** Turns an empty list or object into `undefined`, so that setting it removes the key from the file. */
export const unlessEmpty = <T extends object>(value: T): T | undefined =>
  Object.keys(value).length > 0 ? value : undefined;
