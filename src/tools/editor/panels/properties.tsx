import type { JSX } from 'preact';
import { recordOf, unlessEmpty, valueAt, withKey } from '../../../content/edit/edit.ts';
import { keysOfFields } from '../../../content/schema/keys.ts';
import { NOBODY, isType, lookUpOrder, originOf, type Property } from '../../../ecs/index.ts';
import { asWritten } from '../../../rules/language/values.ts';
import { either } from '../../../rules/language/form.ts';
import { nameOf } from '../../../rules/names.ts';
import { Icon, Pick } from '../forms/inputs.tsx';
import { Row, Section } from '../forms/keys.tsx';
import { Fold } from '../forms/list.tsx';
import { write, type SubjectProps } from './parts.tsx';

/** These are written as `at`, `yaw`, `scale` and the id. */
const WRITTEN_ELSEWHERE = ['Id', 'Position', 'Rotation', 'Scale'];

const writtenProps = ({ model, subject }: SubjectProps): Record<string, unknown> =>
  recordOf(recordOf(model.writtenOf(subject)).props);

function setProperty(props: SubjectProps, name: string, value: unknown): void {
  write(props, ['props'], unlessEmpty(withKey(writtenProps(props), name, value)));
}

/** Every property that an entity or a type has, from the declarations alone. */
export function Properties(props: SubjectProps): JSX.Element {
  const { model, subject } = props;
  const { world, mission } = model;
  const holder = model.holderOf(subject);
  const written = writtenProps(props);
  const all = [...mission.scope.keys('properties')]
    .map(([name, key]) => ({ name, property: mission.scope.property(key) }))
    .filter(
      ({ name, property }) =>
        name in written || (!WRITTEN_ELSEWHERE.includes(property.savedAs) && (property.inherited || !isType(holder))),
    )
    .toSorted((a, b) => a.name.localeCompare(b.name));
  const had = all.filter(({ name, property }) => world.has(holder, property) || name in written);
  const lacking = all.filter((each) => !had.includes(each));
  return (
    <Section title="Properties" count={had.length}>
      {had.map(({ name, property }) => (
        <PropertyFold key={name} name={name} property={property} {...props} />
      ))}
      <Pick
        label="property"
        choices={lacking.map(({ name }) => name)}
        helpOf={(choice) => lacking.find(({ name }) => name === choice)?.property.help}
        pick={(name) => setProperty(props, name, {})}
      />
    </Section>
  );
}

function PropertyFold({ name, property, ...props }: SubjectProps & { name: string; property: Property }): JSX.Element {
  const { model, subject } = props;
  const { world } = model;
  const holder = model.holderOf(subject);
  const own = valueAt(writtenProps(props), [name]);
  const keys = keysOfFields(property.specs);
  const givers = lookUpOrder(world, holder).filter((each) => world.ownMarks(each, property) !== 0);
  const isInherited = property.inherited && givers.some((each) => each !== holder);
  const tellOrigin = (origin: number): string => {
    if (origin !== holder) return origin === NOBODY ? 'default' : nameOf(world, origin);
    return model.owns(subject) ? 'default' : subject.set === 'types' ? 'stock' : 'group';
  };
  const body = (): JSX.Element => (
    <>
      <p class="help">{property.help}</p>
      {property.fields.map((field) => {
        const { form, help } = keys[field.name];
        const written = valueAt(own, [field.name]);
        const without = withKey(own, field.name, undefined);
        return (
          <Row
            key={field.name}
            label={field.name}
            help={help}
            form={form.is === 'name' ? either(form, { is: 'choice', choices: [''] }) : form}
            value={written ?? asWritten(field, world.get(holder, field))}
            origin={written === undefined ? tellOrigin(originOf(world, holder, property, field)) : undefined}
            set={(value) => setProperty(props, name, withKey(own, field.name, value))}
            reset={
              written === undefined
                ? undefined
                : () => setProperty(props, name, isInherited ? unlessEmpty(without) : without)
            }
          />
        );
      })}
    </>
  );
  const line = (
    <>
      <b class={own === undefined ? 'faint' : undefined}>{name}</b>{' '}
      <small>{own === null ? 'shed' : own === undefined ? tellOrigin(givers[0] ?? NOBODY) : 'own'}</small>
    </>
  );
  return (
    <div class="item">
      <div class="entry-value">
        <Fold line={line} startsOpen={own !== undefined && own !== null} body={body} />
      </div>
      {own === undefined ? (
        <Icon label={`Shed ${name}`} glyph="⊘" act={() => setProperty(props, name, null)} />
      ) : (
        <Icon label={`Reset ${name}`} glyph="×" act={() => setProperty(props, name, undefined)} />
      )}
    </div>
  );
}
