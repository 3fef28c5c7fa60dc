import type { JSX } from 'preact';
import { asArray, asRecord } from '../../../content/edit/edit.ts';
import type { TaggedForm } from '../../../content/schema/tagged-forms.ts';
import { SELECTOR_ARGS } from '../../../rules/language/args.ts';
import type { Form } from '../../../rules/language/form.ts';
import { nounOf } from '../../../rules/language/source-context.ts';
import { alternativesOf, choicesOf, keysOfTaggedValue, taggedOf } from '../../forms.ts';
import { useForms, type FormBinding, type ValueBinding } from './context.ts';
import { defaultForForm, isColourForm, makeTaggedValue, matchesForm } from './defaults.ts';
import { ExpressionEditor } from './expression.tsx';
import { Dropdown, JsonField, TextField } from './inputs.tsx';
import { KeysEditor, TableEditor } from './keys.tsx';
import { ListEditor, NumberRowsEditor } from './list.tsx';

const AXES = ['x', 'y', 'z'];

/** Edits any value according to its form. It has no knowledge of any particular property, effect or key. */
export function ValueEditor({ form, ...binding }: FormBinding): JSX.Element {
  const { scope } = useForms();
  const { label, value, set } = binding;
  const [tagged, choices] = [taggedOf(form), choicesOf(scope, form)];
  if (choices && !Array.isArray(value)) {
    const pick = (choice: string): void => set(choices.find((each) => String(each) === choice));
    return (
      <Dropdown
        label={label}
        choices={choices.map(String)}
        value={value === undefined ? '?' : print(value)}
        pick={pick}
      />
    );
  }
  if (!matchesForm(form, value)) return <JsonField {...binding} />;
  if (tagged) return <TaggedEditor tagged={tagged} {...binding} />;
  switch (form.is) {
    case 'number':
      return <TextField label={label} type="number" text={String(value)} commit={(text) => set(Number(text))} />;
    case 'text':
      return <TextField label={label} type={isColourForm(form) ? 'color' : 'text'} text={String(value)} commit={set} />;
    case 'flag':
      return <input type="checkbox" aria-label={label} checked={value === true} onChange={() => set(value !== true)} />;
    case 'expression':
      return <ExpressionEditor gives={form.gives} {...binding} />;
    case 'list':
      if (form.of.is === 'list' && form.of.of.is === 'number' && form.length === undefined)
        return <NumberRowsEditor of={form.of} {...binding} />;
      return form.length === undefined ? (
        <ListEditor of={form.of} {...binding} />
      ) : (
        <TupleEditor of={form.of} parts={form.parts} {...binding} />
      );
    case 'keys':
    case 'selector':
      return (
        <div class="nest">
          <KeysEditor keys={form.is === 'keys' ? form.keys : SELECTOR_ARGS} {...binding} />
        </div>
      );
    case 'table':
      return <TableEditor of={form.of} names={form.names} {...binding} />;
    case 'either':
      return <UnionEditor forms={alternativesOf(form)} {...binding} />;
    default:
      return <JsonField {...binding} />;
  }
}

const print = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

function TupleEditor({
  label,
  of,
  parts = AXES,
  value,
  set,
}: ValueBinding & { readonly of: Form; readonly parts?: readonly string[] }): JSX.Element {
  const items = asArray(value);
  return (
    <div class={of.is === 'number' ? 'inline' : 'nest'}>
      {items.map((item, index) => (
        <ValueEditor
          key={index}
          label={`${label} ${parts[index] ?? index + 1}`}
          form={of}
          value={item}
          set={(to) => set(items.with(index, to))}
        />
      ))}
    </div>
  );
}

function TaggedEditor({ tagged, ...binding }: ValueBinding & { readonly tagged: TaggedForm }): JSX.Element {
  const { scope } = useForms();
  const { tag, words } = tagged;
  const keys = asRecord(binding.value);
  return (
    <>
      <Dropdown
        label={tag}
        choices={[...words.keys()].toSorted()}
        value={String(keys[tag])}
        helpOf={(word) => words.get(word)?.help}
        pick={(word) => binding.set(makeTaggedValue(scope, tagged, word, keys))}
      />
      <KeysEditor keys={keysOfTaggedValue(tagged, keys[tag])} omit={[tag]} {...binding} />
    </>
  );
}

function nounOfForm(form: Form): string {
  if (form.is === 'name') return nounOf(form.set);
  if (form.is === 'choice') return form.choices.map((each) => (each === '' ? 'none' : String(each))).join(', ');
  if (form.is === 'keys') return `{ ${Object.keys(form.keys).slice(0, 2).join(', ')} }`;
  return form.is === 'list' && form.length === 3 ? 'x, y, z' : form.is === 'flag' ? 'true or false' : form.is;
}

/** Edits a union: the editor for the form that the value has, and a menu of the other forms. */
function UnionEditor({ forms, ...binding }: ValueBinding & { readonly forms: readonly Form[] }): JSX.Element {
  const { scope } = useForms();
  const matching = forms.filter((each) => matchesForm(each, binding.value));
  const hasItsKeys = (each: Form): boolean =>
    each.is === 'keys' && Object.keys(asRecord(binding.value)).every((key) => key in each.keys);
  const form = matching.find((each) => each.is === 'choice' || hasItsKeys(each)) ?? matching[0];
  const nouns = forms.map(nounOfForm);
  return (
    <div class="inline">
      <div class="entry-value">
        <ValueEditor form={form} {...binding} />
      </div>
      <span class="switch" title="Write it another way">
        <Dropdown
          label={`Form of ${binding.label}`}
          choices={nouns}
          value={nounOfForm(form)}
          pick={(noun) => binding.set(defaultForForm(scope, forms[nouns.indexOf(noun)]))}
        />
      </span>
    </div>
  );
}
