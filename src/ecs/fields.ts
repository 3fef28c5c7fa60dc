import type { Memory } from './memory.ts';

export type Value = number | boolean | string;

/** The declaration of a field. Storage, validation, the inspector and the reference are all derived from it. */
export interface FieldSpec<T extends Value = Value> {
  readonly initial: T;
  readonly help: string;
  readonly unit?: string;
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly string[];
  /** The set of names that this text is taken from, such as `types` or `sounds`. Empty text names nothing. */
  readonly refersTo?: string;
}

/** A declared field of one property or flavor, as passed to `world.get` and `world.set`. */
export interface Field<T extends Value = Value> extends FieldSpec<T> {
  readonly name: string;
  readonly index: number;
  /** The id of the property or flavor that it belongs to. */
  readonly ownerId: number;
}

export type FieldSpecs = Readonly<Record<string, FieldSpec>>;
export type NumberSpecs = Readonly<Record<string, FieldSpec<number>>>;
export type FieldsOf<S extends FieldSpecs> = { readonly [K in keyof S]: Field<S[K]['initial']> };
export type ValuesOf<S extends FieldSpecs> = { [K in keyof S]: S[K]['initial'] };

type Range = Pick<FieldSpec, 'unit' | 'min' | 'max'>;

/** Constructors for the declarations of fields. */
export const field = {
  number: (initial: number, help: string, range: Range = {}): FieldSpec<number> => ({ initial, help, ...range }),
  /** A number that cannot be negative. */
  amount: (initial: number, unit: string, help: string): FieldSpec<number> => ({ initial, help, unit, min: 0 }),
  fraction: (initial: number, help: string): FieldSpec<number> => ({ initial, help, min: 0, max: 1 }),
  flag: (initial: boolean, help: string): FieldSpec<boolean> => ({ initial, help }),
  text: (initial: string, help: string): FieldSpec<string> => ({ initial, help }),
  name: (refersTo: string, help: string): FieldSpec<string> => ({ initial: '', help, refersTo }),
  /** The first choice is the default. */
  choice: <const C extends string>(choices: readonly C[], help: string): FieldSpec<C> => ({
    initial: choices[0],
    help,
    choices,
  }),
};

export function listFields(specs: FieldSpecs, ownerId: number): Field[] {
  // Every key is written out, so that all fields share one hidden class and reads of them stay monomorphic.
  return Object.entries(specs).map(([name, { initial, help, unit, min, max, choices, refersTo }], index) => ({
    name,
    index,
    ownerId,
    initial,
    help,
    unit,
    min,
    max,
    choices,
    refersTo,
  }));
}

/** Lets code write `Health.points` for a field of `Health`. */
export function exposeFields<D extends { name: string; fields: readonly Field[] }, S extends FieldSpecs>(
  declaration: D,
): D & FieldsOf<S> {
  const taken = declaration.fields.find(({ name }) => name in declaration);
  if (taken) throw new Error(`${declaration.name} cannot have a field called "${taken.name}"; pick another name.`);
  const byName = Object.fromEntries(declaration.fields.map((each) => [each.name, each]));
  return Object.assign(declaration, byName as FieldsOf<S>);
}

/** Converts a value to the number that a column stores. Text is interned, and a boolean becomes 0 or 1. */
export function encode(memory: Memory, value: Value): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? memory.intern(value) : Number(value);
}

export function decode<T extends Value>(memory: Memory, { initial }: Field<T>, stored: number): T {
  // Adding 0 turns -0 into 0, which a save could not tell apart.
  if (typeof initial === 'number') return (stored + 0) as T;
  return (typeof initial === 'string' ? memory.text(stored) : stored !== 0) as T;
}
