import type { Root } from '../names.ts';

export type Kind = 'number' | 'boolean' | 'text';

/**
 * Describes, as data, what may be written at one place in a file. The JSON Schema and the editor's widgets are built
 * from it.
 */
export type Form =
  | { readonly is: 'number'; readonly min?: number; readonly max?: number; readonly whole?: boolean }
  | { readonly is: 'text'; readonly pattern?: string }
  | { readonly is: 'choice'; readonly choices: readonly (string | number | null)[] }
  /** A name from a set. `roots` narrows the set `types`. */
  | { readonly is: 'name'; readonly set: string; readonly roots?: readonly Root[] }
  | { readonly is: 'expression'; readonly gives?: Kind }
  /** `parts` names the members of a list of fixed length, if they are not x, y and z. */
  | { readonly is: 'list'; readonly of: Form; readonly length?: number; readonly parts?: readonly string[] }
  /** An object with these keys, and no others. If there are `alternatives`, it needs all the keys of one of them. */
  | { readonly is: 'keys'; readonly keys: Keys; readonly alternatives?: readonly (readonly string[])[] }
  /** An object whose keys the author picks: from the set `names`, if there is one. */
  | { readonly is: 'table'; readonly of: Form; readonly names?: string }
  | { readonly is: 'either'; readonly forms: readonly Form[] }
  /** One entry of a level's set of recipes, such as `models`. */
  | { readonly is: 'recipe'; readonly set: string }
  | { readonly is: 'flag' | 'anything' | Phrase };

/** Forms that are recursive, or whose keys come from the vocabulary. A `field` is "Property.field". */
export type Phrase =
  | 'who'
  | 'selector'
  | 'field'
  | 'effect'
  | 'trigger'
  | 'source'
  | 'node'
  | 'step'
  | 'props'
  | 'links'
  | 'light'
  | 'hudElement';

/** One key of an object, or one argument of an operator. */
export interface Key {
  readonly form: Form;
  readonly optional?: boolean;
  /** The default value, written as in a file. */
  readonly fallback?: unknown;
  readonly help?: string;
  /** What to write there, in a few words. */
  readonly shape?: string;
}

export type Keys = Readonly<Record<string, Key>>;

export const either = (...forms: Form[]): Form => ({ is: 'either', forms });
