// Resolves the values of an item's properties, and where each value comes from.
import { asRecord, valueAt } from '../../../content/edit/edit.ts';
import type { EditorModel, LevelItem } from '../../../content/edit/editor-model.ts';
import { propertiesOf } from '../../../content/edit/values.ts';
import { keysOfFields } from '../../../content/level/key-builders.ts';
import { NOBODY, isType, originOf, type Entity, type Field, type Property } from '../../../ecs/index.ts';
import { either, type Form } from '../../../rules/language/form.ts';
import { asWritten } from '../../../rules/language/values.ts';
import { nameOf } from '../../../rules/names.ts';

/** These properties are written as `at`, `yaw`, `scale` and the id, and not under `props`. */
const WRITTEN_ELSEWHERE = ['Id', 'Position', 'Rotation', 'Scale'];

export interface NamedProperty {
  readonly name: string;
  readonly property: Property;
}

/** One value of one item, as an inspector row shows it. */
export interface InspectedValue {
  readonly label: string;
  readonly help?: string;
  readonly form: Form;
  readonly value: unknown;
  /** Undefined if the level writes the value on the item itself. */
  readonly origin: string | undefined;
}

export const writtenProps = (model: EditorModel, subject: LevelItem): Record<string, unknown> =>
  asRecord(valueAt(model.writtenOf(subject), ['props']));

/** The properties that may be written under the subject's `props`, or already are, sorted by name. */
export function propertiesFor(model: EditorModel, subject: LevelItem): NamedProperty[] {
  const written = writtenProps(model, subject);
  const suits = ({ savedAs, inherited }: Property): boolean =>
    !WRITTEN_ELSEWHERE.includes(savedAs) && (inherited || !isType(model.holderOf(subject)));
  return [...propertiesOf(model)]
    .map(([name, property]) => ({ name, property }))
    .filter(({ name, property }) => name in written || suits(property))
    .toSorted((a, b) => a.name.localeCompare(b.name));
}

/** Names where an inherited value comes from: a type, `default`, `stock` or `group`. */
export function describeValueOrigin(model: EditorModel, subject: LevelItem, origin: Entity): string {
  if (origin !== model.holderOf(subject)) return origin === NOBODY ? 'default' : nameOf(model.world, origin);
  return model.owns(subject) ? 'default' : subject.set === 'types' ? 'stock' : 'group';
}

export function inspectField(
  model: EditorModel,
  subject: LevelItem,
  { name, property }: NamedProperty,
  field: Field,
): InspectedValue {
  const { world } = model;
  const holder = model.holderOf(subject);
  const { form, help } = keysOfFields(property.specs)[field.name];
  const written = valueAt(writtenProps(model, subject), [name, field.name]);
  return {
    label: field.name,
    help,
    form: form.is === 'name' ? either(form, { is: 'choice', choices: [''] }) : form,
    value: written ?? asWritten(field, world.get(holder, field)),
    origin:
      written === undefined ? describeValueOrigin(model, subject, originOf(world, holder, property, field)) : undefined,
  };
}
