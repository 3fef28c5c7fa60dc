import type { JSX } from 'preact';
import { recordOf, valueAt } from '../../../content/edit/edit.ts';
import type { Model, Subject } from '../../../content/edit/model.ts';
import { propertiesOf, setField, setProperty } from '../../../content/edit/values.ts';
import { keysOfFields } from '../../../content/schema/keys.ts';
import { NOBODY, isType, lookUpOrder, originOf, type Entity, type Field, type Property } from '../../../ecs/index.ts';
import { either, type Form } from '../../../rules/language/form.ts';
import { asWritten } from '../../../rules/language/values.ts';
import { nameOf } from '../../../rules/names.ts';
import { Icon, Pick } from '../forms/inputs.tsx';
import { Row, Section } from '../forms/keys.tsx';
import { Fold } from '../forms/list.tsx';
import { Stray, type SubjectProps } from './parts.tsx';

/** These are written as `at`, `yaw`, `scale` and the id. */
const WRITTEN_ELSEWHERE = ['Id', 'Position', 'Rotation', 'Scale'];

export interface Named {
  readonly name: string;
  readonly property: Property;
}

/** One value of one thing, as a row shows it. */
export interface Reading {
  readonly label: string;
  readonly help?: string;
  readonly form: Form;
  readonly value: unknown;
  /** None if it is written at the thing's home. */
  readonly origin: string | undefined;
}

const writtenProps = (model: Model, subject: Subject): Record<string, unknown> =>
  recordOf(valueAt(model.writtenOf(subject), ['props']));

/** Those that may be written under its `props`, or are, by name. */
export function propertiesFor(model: Model, subject: Subject): Named[] {
  const written = writtenProps(model, subject);
  const suits = ({ savedAs, inherited }: Property): boolean =>
    !WRITTEN_ELSEWHERE.includes(savedAs) && (inherited || !isType(model.holderOf(subject)));
  return [...propertiesOf(model)]
    .map(([name, property]) => ({ name, property }))
    .filter(({ name, property }) => name in written || suits(property))
    .toSorted((a, b) => a.name.localeCompare(b.name));
}

function tellOrigin(model: Model, subject: Subject, origin: Entity): string {
  if (origin !== model.holderOf(subject)) return origin === NOBODY ? 'default' : nameOf(model.world, origin);
  return model.owns(subject) ? 'default' : subject.set === 'types' ? 'stock' : 'group';
}

export function readField(model: Model, subject: Subject, { name, property }: Named, field: Field): Reading {
  const { world } = model;
  const holder = model.holderOf(subject);
  const { form, help } = keysOfFields(property.specs)[field.name];
  const written = valueAt(writtenProps(model, subject), [name, field.name]);
  return {
    label: field.name,
    help,
    form: form.is === 'name' ? either(form, { is: 'choice', choices: [''] }) : form,
    value: written ?? asWritten(field, world.get(holder, field)),
    origin: written === undefined ? tellOrigin(model, subject, originOf(world, holder, property, field)) : undefined,
  };
}

function change({ workspace, subject }: SubjectProps, name: string, value: unknown): void {
  workspace.edit(`Change ${name}`, (now) => setProperty(now, subject, name, value));
}

/** Every property that an entity or a type has, from the declarations alone. */
export function Properties(props: SubjectProps): JSX.Element {
  const { model, subject } = props;
  const written = writtenProps(model, subject);
  const all = propertiesFor(model, subject);
  const had = all.filter(({ name, property }) => model.world.has(model.holderOf(subject), property) || name in written);
  const lacking = all.filter((each) => !had.includes(each));
  const strays = Object.keys(written).filter((name) => !all.some((each) => each.name === name));
  return (
    <Section title="Properties" count={had.length}>
      {strays.map((name) => (
        <Stray key={name} name={name} remove={() => change(props, name, undefined)} />
      ))}
      {had.map((named) => (
        <PropertyFold key={named.name} named={named} {...props} />
      ))}
      <Pick
        label="property"
        choices={lacking.map(({ name }) => name)}
        helpOf={(choice) => lacking.find(({ name }) => name === choice)?.property.help}
        pick={(name) => change(props, name, {})}
      />
    </Section>
  );
}

function PropertyFold({ named, ...props }: SubjectProps & { readonly named: Named }): JSX.Element {
  const { workspace, model, subject } = props;
  const { world } = model;
  const { name, property } = named;
  const own = valueAt(writtenProps(model, subject), [name]);
  const giver = lookUpOrder(world, model.holderOf(subject)).find((each) => world.ownMarks(each, property) !== 0);
  const set = (field: string, value: unknown): void =>
    workspace.edit(`Change ${name}.${field}`, (now) => setField(now, subject, name, field, value));
  const strays = Object.keys(recordOf(own)).filter((key) => !property.fields.some((field) => field.name === key));
  const body = (): JSX.Element => (
    <>
      <p class="help">{property.help.replaceAll('`', '')}</p>
      {strays.map((key) => (
        <Stray key={key} name={key} remove={() => set(key, undefined)} />
      ))}
      {property.fields.map((field) => {
        const row = readField(model, subject, named, field);
        const reset = row.origin === undefined ? () => set(field.name, undefined) : undefined;
        return <Row key={field.name} {...row} set={(value) => set(field.name, value)} reset={reset} />;
      })}
    </>
  );
  const line = (
    <>
      <b class={own === undefined ? 'faint' : undefined}>{name}</b>{' '}
      <small>{own === null ? 'shed' : own === undefined ? tellOrigin(model, subject, giver ?? NOBODY) : 'own'}</small>
    </>
  );
  return (
    <div class="item">
      <div class="entry-value">
        <Fold line={line} startsOpen={own !== undefined && own !== null} body={body} />
      </div>
      {own === undefined ? (
        <Icon label={`Shed ${name}`} glyph="⊘" act={() => change(props, name, null)} />
      ) : (
        <Icon label={`Reset ${name}`} glyph="×" act={() => change(props, name, undefined)} />
      )}
    </div>
  );
}
