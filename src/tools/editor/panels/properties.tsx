import type { JSX } from 'preact';
import { asRecord, valueAt } from '../../../content/edit/edit.ts';
import { setField, setProperty } from '../../../content/edit/values.ts';
import { NOBODY, lookUpOrder } from '../../../ecs/index.ts';
import { Collapsible, InspectorSection } from '../forms/collapsible.tsx';
import { Dropdown, IconButton } from '../forms/inputs.tsx';
import { FormRow } from '../forms/keys.tsx';
import { UnknownEntry, type SubjectProps } from './parts.tsx';
import {
  describeValueOrigin,
  inspectField,
  propertiesFor,
  writtenProps,
  type NamedProperty,
} from './property-values.ts';

function change({ workspace, subject }: SubjectProps, name: string, value: unknown): void {
  workspace.edit(`Change ${name}`, (now) => setProperty(now, subject, name, value));
}

/** Lists every property of an entity or a type. The rows are generated from the properties' declarations. */
export function PropertiesSection(props: SubjectProps): JSX.Element {
  const { model, subject } = props;
  const written = writtenProps(model, subject);
  const all = propertiesFor(model, subject);
  const had = all.filter(({ name, property }) => model.world.has(model.holderOf(subject), property) || name in written);
  const lacking = all.filter((each) => !had.includes(each));
  const unknownKeys = Object.keys(written).filter((name) => !all.some((each) => each.name === name));
  return (
    <InspectorSection title="Properties" count={had.length}>
      {unknownKeys.map((name) => (
        <UnknownEntry key={name} name={name} remove={() => change(props, name, undefined)} />
      ))}
      {had.map((named) => (
        <PropertyFold key={named.name} named={named} {...props} />
      ))}
      <Dropdown
        label="property"
        choices={lacking.map(({ name }) => name)}
        helpOf={(choice) => lacking.find(({ name }) => name === choice)?.property.help}
        pick={(name) => change(props, name, {})}
      />
    </InspectorSection>
  );
}

function PropertyFold({ named, ...props }: SubjectProps & { readonly named: NamedProperty }): JSX.Element {
  const { workspace, model, subject } = props;
  const { world } = model;
  const { name, property } = named;
  const own = valueAt(writtenProps(model, subject), [name]);
  const provider = lookUpOrder(world, model.holderOf(subject)).find((each) => world.ownMarks(each, property) !== 0);
  const set = (field: string, value: unknown): void =>
    workspace.edit(`Change ${name}.${field}`, (now) => setField(now, subject, name, field, value));
  const unknownKeys = Object.keys(asRecord(own)).filter((key) => !property.fields.some((field) => field.name === key));
  const body = (): JSX.Element => (
    <>
      <p class="help">{property.help.replaceAll('`', '')}</p>
      {unknownKeys.map((key) => (
        <UnknownEntry key={key} name={key} remove={() => set(key, undefined)} />
      ))}
      {property.fields.map((field) => {
        const row = inspectField(model, subject, named, field);
        const reset = row.origin === undefined ? () => set(field.name, undefined) : undefined;
        return <FormRow key={field.name} {...row} set={(value) => set(field.name, value)} reset={reset} />;
      })}
    </>
  );
  const line = (
    <>
      <b class={own === undefined ? 'faint' : undefined}>{name}</b>{' '}
      <small>
        {own === null ? 'shed' : own === undefined ? describeValueOrigin(model, subject, provider ?? NOBODY) : 'own'}
      </small>
    </>
  );
  return (
    <div class="item">
      <div class="entry-value">
        <Collapsible line={line} startsOpen={own !== undefined && own !== null} body={body} />
      </div>
      {own === undefined ? (
        <IconButton label={`Shed ${name}`} glyph="⊘" act={() => change(props, name, null)} />
      ) : (
        <IconButton label={`Reset ${name}`} glyph="×" act={() => change(props, name, undefined)} />
      )}
    </div>
  );
}
