// The inspector for several items. It shows the keys and properties that all of them have, and edits them together.
import type { JSX } from 'preact';
import { under, valueAt, type Edit } from '../../../content/edit/edit.ts';
import type { Model, Subject } from '../../../content/edit/model.ts';
import { inheritedBy, keysOf, setField, setProperty } from '../../../content/edit/values.ts';
import { blankOfKey } from '../forms/blanks.ts';
import { useForms } from '../forms/context.ts';
import { Fold, Section } from '../forms/folds.tsx';
import { Icon, Pick } from '../forms/inputs.tsx';
import { Row } from '../forms/keys.tsx';
import { Actions } from './heading.tsx';
import { Goto, type Props } from './parts.tsx';
import { propertiesFor, readField, type Named, type Reading } from './readings.ts';
import { TRAITS } from './traits.tsx';

const MAX_LISTED = 60;
/** These keys are not offered, because one shared value would put all the items in the same place. */
const PLACEMENT_KEYS = ['at', 'min', 'max', 'view', 'changes'];

type Change = (model: Model, subject: Subject, value: unknown) => Edit[];

function changeAll({ workspace }: Props, label: string, change: Change, value: unknown): void {
  const { selection } = workspace;
  workspace.edit(`Change ${label}`, (now) => selection.flatMap((subject) => change(now, subject, value)));
}

interface SharedRowProps extends Props {
  readonly values: readonly Reading[];
  readonly change: Change;
  /** The key is required, so it cannot be reset. */
  readonly isNeeded?: boolean;
}

/** A row for one value of all the items. If the values differ, it shows the first that is defined. */
function SharedRow({ values, change, isNeeded, ...props }: SharedRowProps): JSX.Element {
  const shown = values.find(({ value }) => value !== undefined) ?? values[0];
  const isMixed = values.some(({ value }) => JSON.stringify(value) !== JSON.stringify(shown.value));
  const isWritten = values.some(({ origin }) => origin === undefined);
  const set = (value: unknown): void => changeAll(props, shown.label, change, value);
  const origin = values.every((each) => each.origin === shown.origin) ? shown.origin : 'inherited';
  return (
    <Row
      {...shown}
      origin={isMixed ? 'mixed' : isWritten ? undefined : origin}
      set={set}
      reset={isWritten && !isNeeded ? () => set(undefined) : undefined}
    >
      {isMixed && <Icon label={`Give all this ${shown.label}`} glyph="=" act={() => set(shown.value)} />}
    </Row>
  );
}

function SharedKeys(props: Props): JSX.Element {
  const { workspace, model } = props;
  const { selection } = workspace;
  const { scope } = useForms();
  const all = selection.map((subject) => keysOf(model, subject));
  const [keys] = all;
  const isShared = (name: string): boolean =>
    !PLACEMENT_KEYS.includes(name) &&
    !TRAITS.includes(name) &&
    all.every((each) => each[name]?.form.is === keys[name].form.is);
  const setKey =
    (name: string): Change =>
    (now, subject, value) => {
      const home = now.homeOf(subject);
      return home ? [{ ...under(home, name), value }] : [];
    };
  const rows = Object.keys(keys)
    .filter(isShared)
    .map((name) => ({
      name,
      values: selection.map((subject): Reading => {
        const own = valueAt(model.writtenOf(subject), [name]);
        const { value, origin } = inheritedBy(model, subject, name) ?? { origin: 'default' };
        const { form, help } = keys[name];
        return own === undefined
          ? { label: name, form, help, value, origin }
          : { label: name, form, help, value: own, origin: undefined };
      }),
    }));
  const addable = rows.filter(({ values }) => values.every(({ value }) => value === undefined));
  return (
    <>
      {rows
        .filter((row) => !addable.includes(row))
        .map(({ name, values }) => (
          <SharedRow key={name} values={values} change={setKey(name)} isNeeded={!keys[name].optional} {...props} />
        ))}
      {addable.length > 0 && (
        <Pick
          label="key"
          choices={addable.map(({ name }) => name)}
          helpOf={(name) => keys[name].help}
          pick={(name) => changeAll(props, name, setKey(name), blankOfKey(scope, keys[name]))}
        />
      )}
    </>
  );
}

function SharedProperties(props: Props): JSX.Element {
  const { workspace, model } = props;
  const { selection } = workspace;
  const all = propertiesFor(model, selection[0]);
  const has = (subject: Subject, { property }: Named): boolean => model.world.has(model.holderOf(subject), property);
  const shared = all.filter((named) => selection.every((subject) => has(subject, named)));
  const lacking = all.filter((named) => !shared.includes(named));
  const give = (named: Named): void =>
    changeAll(
      props,
      named.name,
      (now, subject) => (has(subject, named) ? [] : setProperty(now, subject, named.name, {})),
      {},
    );
  const rowsOf = (named: Named): JSX.Element => (
    <>
      {named.property.fields.map((field) => (
        <SharedRow
          key={field.name}
          values={selection.map((subject) => readField(model, subject, named, field))}
          change={(now, subject, value) => setField(now, subject, named.name, field.name, value)}
          {...props}
        />
      ))}
    </>
  );
  return (
    <Section title="Properties of all" count={shared.length}>
      {shared.map((named) => (
        <Fold key={named.name} line={<b>{named.name}</b>} body={() => rowsOf(named)} />
      ))}
      <Pick
        label="property"
        choices={lacking.map(({ name }) => name)}
        pick={(name) => lacking.filter((each) => each.name === name).forEach(give)}
      />
    </Section>
  );
}

export function Many(props: Props): JSX.Element {
  const { workspace, model } = props;
  const { selection } = workspace;
  return (
    <>
      <h2>{selection.length} selected</h2>
      <Actions {...props} />
      <div class="chips">
        {selection.slice(0, MAX_LISTED).map((subject) => (
          <Goto key={subject.set + subject.key} workspace={workspace} subject={subject} />
        ))}
        {selection.length > MAX_LISTED && '…'}
      </div>
      <SharedKeys {...props} />
      {selection.every((subject) => model.holderOf(subject)) && <SharedProperties {...props} />}
    </>
  );
}
