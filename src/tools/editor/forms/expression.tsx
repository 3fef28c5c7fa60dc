import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { asArray } from '../../../content/edit/edit.ts';
import { requiredCount } from '../../../rules/language/expressions.ts';
import { isValue } from '../../../rules/language/expressions.ts';
import type { Form, Kind } from '../../../rules/language/form.ts';
import { kindOfValue } from '../../../rules/language/vocabulary.ts';
import { Collapsible } from './collapsible.tsx';
import { useForms, type ValueBinding } from './context.ts';
import { DEFAULT_LITERALS, defaultForForm, matchesForm } from './defaults.ts';
import { Dropdown, IconButton } from './inputs.tsx';
import { summariseValue } from './summarise.ts';

const LITERALS: Readonly<Record<Kind, { name: string; form: Form }>> = {
  number: { name: 'a number', form: { is: 'number' } },
  boolean: { name: 'true or false', form: { is: 'flag' } },
  text: { name: 'some text', form: { is: 'text' } },
};
const KINDS = ['number', 'boolean', 'text'] as const;

/**
 * Edits an expression. A literal gets a plain field, and a call gets a summary that expands to its operator and
 * arguments.
 */
export function ExpressionEditor({ label, gives, value, set }: ValueBinding & { readonly gives?: Kind }): JSX.Element {
  const { scope, ValueEditor } = useForms();
  const { operators } = scope.vocabulary;
  const kinds = KINDS.filter((kind) => kind === (gives ?? kind));
  const [name, ...given] = asArray(value);
  const [wasLiteral] = useState(isValue(value));
  const changeKind = (choice: string): void => {
    const [kind, operator] = [kinds.find((each) => LITERALS[each].name === choice), operators.get(choice)];
    if (!operator) return set(DEFAULT_LITERALS[kind ?? 'number']);
    const forms =
      operator.args.length > 0
        ? operator.args.slice(0, requiredCount(operator.args)).map(({ form }) => form)
        : operator.rest
          ? [operator.rest.form]
          : [];
    // A boolean operator wraps the previous condition as its first argument.
    const wraps =
      forms[0]?.is === 'expression' &&
      forms[0].gives === 'boolean' &&
      gives === 'boolean' &&
      !(operator.rest && operators.get(String(name))?.rest);
    const old = wraps ? [value] : given;
    const needed = forms.map((form, index) =>
      index < old.length && matchesForm(form, old[index]) ? old[index] : defaultForForm(scope, form),
    );
    set([choice, ...needed, ...(operator.rest?.form.is === 'expression' ? old.slice(forms.length) : [])]);
  };
  const choices = [...kinds.map((kind) => LITERALS[kind].name), ...[...operators.keys()].toSorted()];
  const helpOf = (choice: string): string | undefined => operators.get(choice)?.help;
  if (isValue(value)) {
    const literal = LITERALS[kindOfValue(value)];
    return (
      <div class="inline">
        <ValueEditor label={label} form={literal.form} value={value} set={set} />
        <span class="switch" title="Work it out by an operator">
          <Dropdown
            label={`Kind of ${label}`}
            choices={choices}
            value={literal.name}
            helpOf={helpOf}
            pick={changeKind}
          />
        </span>
      </div>
    );
  }
  const { args = [], rest } = operators.get(String(name)) ?? {};
  const next = args.at(given.length) ?? rest;
  const body = (): JSX.Element => (
    <>
      <Dropdown
        label={`Operator of ${label}`}
        choices={choices}
        value={String(name)}
        helpOf={helpOf}
        pick={changeKind}
      />
      {given.map((each, index) => (
        <div class="item" key={index}>
          <div class="entry-value">
            <ValueEditor
              label={`${label} ${index + 1}`}
              form={(args.at(index) ?? rest)?.form ?? { is: 'anything' }}
              value={each}
              set={(to) => set([name, ...given.with(index, to)])}
            />
          </div>
          {index >= requiredCount(args) && (
            <IconButton
              label={`Remove ${label} ${index + 1}`}
              glyph="×"
              act={() => set([name, ...given.toSpliced(index, 1)])}
            />
          )}
        </div>
      ))}
      {next && (
        <button type="button" class="adder" onClick={() => set([name, ...given, defaultForForm(scope, next.form)])}>
          + another
        </button>
      )}
    </>
  );
  return <Collapsible line={summariseValue(value)} startsOpen={wasLiteral} body={body} />;
}
