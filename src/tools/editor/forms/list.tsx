import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { asArray } from '../../../content/edit/edit.ts';
import type { Form } from '../../../rules/language/form.ts';
import { isRecord } from '../../../rules/language/source-context.ts';
import { choicesOf, taggedOf } from '../../forms.ts';
import { Collapsible } from './collapsible.tsx';
import { useForms, type ValueBinding } from './context.ts';
import { defaultForForm, makeTaggedValue } from './defaults.ts';
import { Dropdown, IconButton, TextField } from './inputs.tsx';
import { summariseValue } from './summarise.ts';

/** A one-line summary of a value. The first word, which names its kind, is bold. */
export function ValueSummary({ value }: { readonly value: unknown }): JSX.Element {
  const [, first, rest] = /^([\w$.]*)(.*)$/s.exec(summariseValue(value)) ?? [];
  return (
    <>
      <b>{first}</b>
      {rest}
    </>
  );
}

export function ListEditor({ label, of, value, set }: ValueBinding & { readonly of: Form }): JSX.Element {
  const { scope, ValueEditor } = useForms();
  const items = asArray(value);
  const [added, setAdded] = useState(-1);
  const append = (item: unknown): void => {
    setAdded(items.length);
    set([...items, item]);
  };
  const first = of.is === 'either' && of.forms[0].is === 'source' ? of.forms[0] : of;
  const [tagged, choices] = [taggedOf(first), choicesOf(scope, first)];
  return (
    <div class="items">
      {items.map((item, index) => {
        const editor = (): JSX.Element => (
          <ValueEditor
            label={`${label} ${index + 1}`}
            form={of}
            value={item}
            set={(to) => set(items.with(index, to))}
          />
        );
        return (
          <div class="item" key={index}>
            <div class="entry-value">
              {isRecord(item) ? (
                <Collapsible line={<ValueSummary value={item} />} startsOpen={index === added} body={editor} />
              ) : (
                editor()
              )}
            </div>
            {index > 0 && (
              <IconButton
                label="Move up"
                glyph="↑"
                act={() => set(items.toSpliced(index - 1, 2, item, items[index - 1]))}
              />
            )}
            <IconButton label={`Remove ${label} ${index + 1}`} glyph="×" act={() => set(items.toSpliced(index, 1))} />
          </div>
        );
      })}
      {tagged ? (
        <Dropdown
          label={first.is}
          choices={[...tagged.words.keys()].toSorted()}
          helpOf={(word) => tagged.words.get(word)?.help}
          pick={(word) => append(makeTaggedValue(scope, tagged, word, {}))}
        />
      ) : choices ? (
        <Dropdown label={label} choices={choices.map(String)} pick={append} />
      ) : of.is === 'text' ? (
        <TextField label={`New in ${label}`} text="" placeholder={`+ ${label}`} commit={append} />
      ) : (
        <button type="button" class="adder" onClick={() => append(defaultForForm(scope, of))}>
          + {label}
        </button>
      )}
    </div>
  );
}

/** A list of more rows than this starts folded. */
const MAX_OPEN_ROWS = 8;

/** Edits a list of points, or a table of numbers, with a line for each row. */
export function NumberRowsEditor({
  of,
  ...binding
}: ValueBinding & { readonly of: Form & { is: 'list' } }): JSX.Element {
  const rows = asArray(binding.value);
  const isTable = of.length === undefined;
  return (
    <Collapsible
      line={isTable ? `${rows.length} rows of ${asArray(rows[0]).length}` : `${rows.length} points`}
      startsOpen={!isTable && rows.length <= MAX_OPEN_ROWS}
      body={() => <ListEditor of={isTable ? { is: 'anything' } : of} {...binding} />}
    />
  );
}
