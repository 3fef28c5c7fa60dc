// What a thing's properties come to, and where each value comes from.
import { recordOf, valueAt } from '../../../content/edit/edit.ts';
import type { Model, Subject } from '../../../content/edit/model.ts';
import { propertiesOf } from '../../../content/edit/values.ts';
import { keysOfFields } from '../../../content/schema/keys.ts';
import { NOBODY, isType, originOf, type Entity, type Field, type Property } from '../../../ecs/index.ts';
import { either, type Form } from '../../../rules/language/form.ts';
import { asWritten } from '../../../rules/language/values.ts';
import { nameOf } from '../../../rules/names.ts';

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

export const writtenProps = (model: Model, subject: Subject): Record<string, unknown> =>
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

export function tellOrigin(model: Model, subject: Subject, origin: Entity): string {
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
