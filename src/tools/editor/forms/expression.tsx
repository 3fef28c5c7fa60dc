import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { itemsOf } from '../../../content/edit/edit.ts';
import { isValue } from '../../../rules/language/expressions.ts';
import type { Form, Kind } from '../../../rules/language/form.ts';
import { kindOf } from '../../../rules/language/vocabulary.ts';
import { BLANK_VALUES, blankOf, fits } from './blanks.ts';
import { useForms, type Slot } from './context.ts';
import { Fold } from './folds.tsx';
import { Icon, Pick } from './inputs.tsx';
import { tell } from './wording.ts';

const PLAIN: Readonly<Record<Kind, { name: string; form: Form }>> = {
  number: { name: 'a number', form: { is: 'number' } },
  boolean: { name: 'true or false', form: { is: 'flag' } },
  text: { name: 'some text', form: { is: 'text' } },
};
const KINDS = ['number', 'boolean', 'text'] as const;

/** A plain value in its own field, or a line to read that opens into its operator and arguments. */
export function ExpressionEditor({ label, gives, value, set }: Slot & { readonly gives?: Kind }): JSX.Element {
  const { scope, Value } = useForms();
  const { operators } = scope.vocabulary;
  const kinds = KINDS.filter((kind) => kind === (gives ?? kind));
  const [name, ...given] = itemsOf(value);
  const [wasPlain] = useState(isValue(value));
  const become = (choice: string): void => {
    const [kind, operator] = [kinds.find((each) => PLAIN[each].name === choice), operators.get(choice)];
    if (!operator) return set(BLANK_VALUES[kind ?? 'number']);
    const forms =
      operator.args.length > 0 ? operator.args.map(({ form }) => form) : operator.rest ? [operator.rest.form] : [];
    // An operator of tests takes the test that was there as its first.
    const wraps =
      forms[0]?.is === 'expression' &&
      forms[0].gives === 'boolean' &&
      gives === 'boolean' &&
      !(operator.rest && operators.get(String(name))?.rest);
    const old = wraps ? [value] : given;
    const needed = forms.map((form, index) =>
      index < old.length && fits(form, old[index]) ? old[index] : blankOf(scope, form),
    );
    set([choice, ...needed, ...(operator.rest?.form.is === 'expression' ? old.slice(forms.length) : [])]);
  };
  const choices = [...kinds.map((kind) => PLAIN[kind].name), ...[...operators.keys()].toSorted()];
  const helpOf = (choice: string): string | undefined => operators.get(choice)?.help;
  if (isValue(value)) {
    const plain = PLAIN[kindOf(value)];
    return (
      <div class="inline">
        <Value label={label} form={plain.form} value={value} set={set} />
        <span class="switch" title="Work it out by an operator">
          <Pick label={`Kind of ${label}`} choices={choices} value={plain.name} helpOf={helpOf} pick={become} />
        </span>
      </div>
    );
  }
  const { args = [], rest } = operators.get(String(name)) ?? {};
  const body = (): JSX.Element => (
    <>
      <Pick label={`Operator of ${label}`} choices={choices} value={String(name)} helpOf={helpOf} pick={become} />
      {given.map((each, index) => (
        <div class="item" key={index}>
          <div class="entry-value">
            <Value
              label={`${label} ${index + 1}`}
              form={(args.at(index) ?? rest)?.form ?? { is: 'anything' }}
              value={each}
              set={(to) => set([name, ...given.with(index, to)])}
            />
          </div>
          {index >= args.length && (
            <Icon
              label={`Remove ${label} ${index + 1}`}
              glyph="×"
              act={() => set([name, ...given.toSpliced(index, 1)])}
            />
          )}
        </div>
      ))}
      {rest && (
        <button type="button" class="adder" onClick={() => set([name, ...given, blankOf(scope, rest.form)])}>
          + another
        </button>
      )}
    </>
  );
  return <Fold line={tell(value)} startsOpen={wasPlain} body={body} />;
}
