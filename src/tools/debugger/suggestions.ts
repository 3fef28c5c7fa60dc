import type { Form } from '../../rules/language/form.ts';
import type { Scope } from '../../rules/language/source-context.ts';
import { alternativesOf, choicesOf, taggedOf } from '../forms.ts';

/** One entry in the console's list of completions. */
export interface ConsoleSuggestion {
  readonly label: string;
  /** The text that replaces the token under the caret. */
  readonly insert: string;
  readonly help: string;
}

export const literalSuggestion = (value: unknown, help = ''): ConsoleSuggestion => ({
  label: String(value),
  insert: JSON.stringify(value),
  help,
});

const BOOLEANS = [literalSuggestion(true), literalSuggestion(false)];

/** @param prefix Text to insert before the operator's name. */
export function operatorSuggestions({ vocabulary }: Scope, prefix: string): ConsoleSuggestion[] {
  return [...vocabulary.operators.values()].map(({ name, help, args, rest }) => ({
    label: name,
    insert: `${prefix}${JSON.stringify(name)}${args.length > 0 || rest ? ', ' : ']'}`,
    help,
  }));
}

/** Suggests the ways in which a value of this form can begin. */
export function suggestionsFor(scope: Scope, whole: Form): ConsoleSuggestion[] {
  return alternativesOf(whole).flatMap((form) => {
    if (form.is === 'flag') return BOOLEANS;
    if (form.is === 'expression')
      return [...(form.gives === 'boolean' ? BOOLEANS : []), ...operatorSuggestions(scope, '[')];
    const tagged = taggedOf(form);
    if (!tagged)
      return (
        choicesOf(scope, form)?.map((choice) => literalSuggestion(choice, helpOf(scope, form, String(choice)))) ?? []
      );
    return [...tagged.words.values()].map(({ name, help }) => ({
      label: name,
      insert: `{"${tagged.tag}": ${JSON.stringify(name)}`,
      help,
    }));
  });
}

function helpOf(scope: Scope, form: Form, choice: string): string | undefined {
  const keyOf = (set: string, name = choice): string => scope.keys(set).get(name) ?? name;
  if (form.is === 'field') {
    const { fields } = scope.property(keyOf('properties', choice.slice(0, choice.lastIndexOf('.'))));
    return fields.find(({ name }) => choice.endsWith(`.${name}`))?.help;
  }
  if (form.is !== 'name') return undefined;
  if (form.set === 'types') return scope.type(keyOf('types')).root;
  if (form.set === 'flavors') return scope.flavor(keyOf('flavors')).help;
  return form.set === 'properties' ? scope.property(keyOf('properties')).help : undefined;
}
