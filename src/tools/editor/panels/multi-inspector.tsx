// The inspector for several items. It shows the keys and properties that all of them have, and edits them together.
import type { JSX } from 'preact';
import { childLocation, valueAt, type Edit } from '../../../content/edit/edit.ts';
import type { EditorModel, LevelItem } from '../../../content/edit/editor-model.ts';
import { editableKeysOf, inheritedValue, setField, setProperty } from '../../../content/edit/values.ts';
import { Collapsible, InspectorSection } from '../forms/collapsible.tsx';
import { useForms } from '../forms/context.ts';
import { defaultForKey } from '../forms/defaults.ts';
import { Dropdown, IconButton } from '../forms/inputs.tsx';
import { FormRow } from '../forms/keys.tsx';
import { SelectionActions } from './heading.tsx';
import { SECTION_KEYS } from './metas-and-rules.tsx';
import { SubjectButton, type EditorPanelProps } from './parts.tsx';
import { inspectField, propertiesFor, type InspectedValue, type NamedProperty } from './property-values.ts';

const MAX_LISTED = 60;
/** These keys are not offered, because one shared value would put all the items in the same place. */
const PLACEMENT_KEYS = ['at', 'min', 'max', 'view', 'changes'];

type Change = (model: EditorModel, subject: LevelItem, value: unknown) => Edit[];

function changeAll({ workspace }: EditorPanelProps, label: string, change: Change, value: unknown): void {
  const { selection } = workspace;
  workspace.edit(`Change ${label}`, (now) => selection.flatMap((subject) => change(now, subject, value)));
}

interface SharedRowProps extends EditorPanelProps {
  readonly values: readonly InspectedValue[];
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
    <FormRow
      {...shown}
      origin={isMixed ? 'mixed' : isWritten ? undefined : origin}
      set={set}
      reset={isWritten && !isNeeded ? () => set(undefined) : undefined}
    >
      {isMixed && <IconButton label={`Give all this ${shown.label}`} glyph="=" act={() => set(shown.value)} />}
    </FormRow>
  );
}

function SharedKeys(props: EditorPanelProps): JSX.Element {
  const { workspace, model } = props;
  const { selection } = workspace;
  const { scope } = useForms();
  const all = selection.map((subject) => editableKeysOf(model, subject));
  const [keys] = all;
  const isShared = (name: string): boolean =>
    !PLACEMENT_KEYS.includes(name) &&
    !SECTION_KEYS.includes(name) &&
    all.every((each) => each[name]?.form.is === keys[name].form.is);
  const setKey =
    (name: string): Change =>
    (now, subject, value) => {
      const home = now.editLocationOf(subject);
      return home ? [{ ...childLocation(home, name), value }] : [];
    };
  const rows = Object.keys(keys)
    .filter(isShared)
    .map((name) => ({
      name,
      values: selection.map((subject): InspectedValue => {
        const own = valueAt(model.writtenOf(subject), [name]);
        const { value, origin } = inheritedValue(model, subject, name) ?? { origin: 'default' };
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
        <Dropdown
          label="key"
          choices={addable.map(({ name }) => name)}
          helpOf={(name) => keys[name].help}
          pick={(name) => changeAll(props, name, setKey(name), defaultForKey(scope, keys[name]))}
        />
      )}
    </>
  );
}

function SharedProperties(props: EditorPanelProps): JSX.Element {
  const { workspace, model } = props;
  const { selection } = workspace;
  const all = propertiesFor(model, selection[0]);
  const has = (subject: LevelItem, { property }: NamedProperty): boolean =>
    model.world.has(model.holderOf(subject), property);
  const shared = all.filter((named) => selection.every((subject) => has(subject, named)));
  const lacking = all.filter((named) => !shared.includes(named));
  const give = (named: NamedProperty): void =>
    changeAll(
      props,
      named.name,
      (now, subject) => (has(subject, named) ? [] : setProperty(now, subject, named.name, {})),
      {},
    );
  const rowsOf = (named: NamedProperty): JSX.Element => (
    <>
      {named.property.fields.map((field) => (
        <SharedRow
          key={field.name}
          values={selection.map((subject) => inspectField(model, subject, named, field))}
          change={(now, subject, value) => setField(now, subject, named.name, field.name, value)}
          {...props}
        />
      ))}
    </>
  );
  return (
    <InspectorSection title="Properties of all" count={shared.length}>
      {shared.map((named) => (
        <Collapsible key={named.name} line={<b>{named.name}</b>} body={() => rowsOf(named)} />
      ))}
      <Dropdown
        label="property"
        choices={lacking.map(({ name }) => name)}
        pick={(name) => lacking.filter((each) => each.name === name).forEach(give)}
      />
    </InspectorSection>
  );
}

export function MultiInspector(props: EditorPanelProps): JSX.Element {
  const { workspace, model } = props;
  const { selection } = workspace;
  return (
    <>
      <h2>{selection.length} selected</h2>
      <SelectionActions {...props} />
      <div class="chips">
        {selection.slice(0, MAX_LISTED).map((subject) => (
          <SubjectButton key={subject.set + subject.key} workspace={workspace} subject={subject} />
        ))}
        {selection.length > MAX_LISTED && '…'}
      </div>
      <SharedKeys {...props} />
      {selection.every((subject) => model.holderOf(subject)) && <SharedProperties {...props} />}
    </>
  );
}
