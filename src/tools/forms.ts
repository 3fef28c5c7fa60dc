// Queries on what a `Form` accepts. The console uses them for completion, and the editor to build its fields.
import { taggedForms, type TaggedForm } from '../content/schema/tagged-forms.ts';
import { compareText } from '../ecs/index.ts';
import type { Form, Keys } from '../rules/language/form.ts';
import type { Scope } from '../rules/language/source-context.ts';

const PRONOUNS = ['$self', '$source', '$it', '$player'];

/**
 * Lists the names in a set, sorted.
 * @param roots Lists only the types under these roots, grouped by root.
 */
export function namesIn(scope: Scope, set: string, roots: readonly string[] = []): string[] {
  const named = [...scope.keys(set)].toSorted(([a], [b]) => compareText(a, b));
  if (roots.length === 0) return named.map(([name]) => name);
  return roots.flatMap((root) => named.flatMap(([name, key]) => (scope.type(key).root === root ? name : [])));
}

/** Lists the values of a form that is a reference or a choice. Returns undefined for any other form. */
export function choicesOf(scope: Scope, form: Form): readonly (string | number | null)[] | undefined {
  if (form.is === 'choice') return form.choices;
  if (form.is === 'name') return namesIn(scope, form.set, form.roots);
  if (form.is === 'who') return [...PRONOUNS, ...namesIn(scope, 'entities')];
  if (form.is !== 'field') return undefined;
  return [...scope.keys('properties')]
    .flatMap(([name, key]) => scope.property(key).fields.map((field) => `${name}.${field.name}`))
    .toSorted(compareText);
}

/** Flattens nested `either` forms into their alternatives. Any other form is its own only alternative. */
export const alternativesOf = (form: Form): Form[] =>
  form.is === 'either' ? form.forms.flatMap(alternativesOf) : [form];

/** The tagged union behind an effect, trigger or source form. Undefined for any other form. */
export function taggedOf({ is }: Form): TaggedForm | undefined {
  return is === 'effect' || is === 'trigger' || is === 'source' ? taggedForms()[is] : undefined;
}

/** The keys of the effect, trigger or source that has this name, without its tag key. */
export function keysOfTaggedValue({ tag, words, common }: TaggedForm, word: unknown): Keys {
  const all = { ...words.get(String(word))?.args, ...common };
  return Object.fromEntries(Object.entries(all).filter(([name]) => name !== tag));
}
