import type { JSX } from 'preact';
import { recordOf, valueAt } from '../../../content/edit/edit.ts';
import { setField, setProperty } from '../../../content/edit/values.ts';
import { NOBODY, lookUpOrder } from '../../../ecs/index.ts';
import { Fold, Section } from '../forms/folds.tsx';
import { Icon, Pick } from '../forms/inputs.tsx';
import { Row } from '../forms/keys.tsx';
import { Stray, type SubjectProps } from './parts.tsx';
import { propertiesFor, readField, tellOrigin, writtenProps, type Named } from './readings.ts';

function change({ workspace, subject }: SubjectProps, name: string, value: unknown): void {
  workspace.edit(`Change ${name}`, (now) => setProperty(now, subject, name, value));
}

/** Lists every property of an entity or a type. The rows are generated from the properties' declarations. */
export function Properties(props: SubjectProps): JSX.Element {
  const { model, subject } = props;
  const written = writtenProps(model, subject);
  const all = propertiesFor(model, subject);
  const had = all.filter(({ name, property }) => model.world.has(model.holderOf(subject), property) || name in written);
  const lacking = all.filter((each) => !had.includes(each));
  const unknownKeys = Object.keys(written).filter((name) => !all.some((each) => each.name === name));
  return (
    <Section title="Properties" count={had.length}>
      {unknownKeys.map((name) => (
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
  const provider = lookUpOrder(world, model.holderOf(subject)).find((each) => world.ownMarks(each, property) !== 0);
  const set = (field: string, value: unknown): void =>
    workspace.edit(`Change ${name}.${field}`, (now) => setField(now, subject, name, field, value));
  const unknownKeys = Object.keys(recordOf(own)).filter((key) => !property.fields.some((field) => field.name === key));
  const body = (): JSX.Element => (
    <>
      <p class="help">{property.help.replaceAll('`', '')}</p>
      {unknownKeys.map((key) => (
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
      <small>
        {own === null ? 'shed' : own === undefined ? tellOrigin(model, subject, provider ?? NOBODY) : 'own'}
      </small>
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
