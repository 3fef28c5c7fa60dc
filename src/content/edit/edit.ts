import { isRecord, type Path } from '../../rules/language/source-context.ts';

/** A place in one of a level's files, by its path from the level's folder. */
export interface Address {
  readonly file: string;
  readonly path: Path;
}

/** Makes what stands at an address equal to `value`. `undefined` removes it. */
export interface Setting extends Address {
  readonly value: unknown;
  /** A key of the same object. A new key goes into its paragraph. */
  readonly beside?: string;
}

interface Renaming extends Address {
  readonly key: string;
}

export type Edit = Setting | Renaming;

export const under = ({ file, path }: Address, ...steps: Path): Address => ({ file, path: [...path, ...steps] });

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>((value, step) => {
    if (Array.isArray(value)) return typeof step === 'number' ? value[step] : undefined;
    return isRecord(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }, root);
}

export const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
export const itemsOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** A copy of an object with one key changed, or without it. */
export function withKey(record: unknown, key: string, value: unknown): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries({ ...recordOf(record), [key]: value }).filter(([, each]) => each !== undefined),
  );
}

/** `undefined` in place of an empty list or object, so that setting it leaves no husk in the file. */
export const unlessEmpty = <T extends object>(value: T): T | undefined =>
  Object.keys(value).length > 0 ? value : undefined;
