// What the keys and the fields of a thing come to, and the edits that set them.
import { lookUpOrder, type Property } from '../../ecs/index.ts';
import type { Keys } from '../../rules/language/form.ts';
import { nameOfKey } from '../../rules/names.ts';
import { LEVEL_KEYS } from '../schema/level-keys.ts';
import { CHANGE_KEYS } from '../schema/trait-keys.ts';
import { under, unlessEmpty, valueAt, withKey, type Edit } from './edit.ts';
import type { Model, Subject } from './model.ts';

/** A value that is not written where the thing is, and who gives it. */
interface Inherited {
  readonly value: unknown;
  readonly origin: string;
}

/** Those that may be written at its home. */
export function keysOf(model: Model, subject: Subject): Keys {
  const { form } = LEVEL_KEYS[subject.set];
  if (model.holderOf(subject) && !model.owns(subject)) return CHANGE_KEYS;
  return form.is === 'table' && form.of.is === 'keys' ? form.of.keys : {};
}

/** What a key that is left out comes to: in a room, what its style gives, and else its default. */
export function inheritedBy(model: Model, subject: Subject, name: string): Inherited | undefined {
  const { set, key } = subject;
  const { rooms, solids } = model.mission.terrain;
  const room = set === 'rooms' ? rooms.all.find(({ id }) => id === key) : undefined;
  const built = valueAt(room ?? (set === 'solids' ? solids.find(({ id }) => id === key) : undefined), [name]);
  const { fallback, form } = keysOf(model, subject)[name];
  if (fallback !== undefined) return { value: fallback, origin: 'default' };
  if (built === undefined) return undefined;
  const origin = !room ? 'its room' : name === 'style' ? 'default' : nameOfKey(room.style);
  return { value: form.is === 'name' && typeof built === 'string' ? nameOfKey(built) : built, origin };
}

/** By the name that the level would write. */
export function propertiesOf({ mission: { scope } }: Model): Map<string, Property> {
  return new Map([...scope.keys('properties')].map(([name, key]) => [name, scope.property(key)]));
}

/** @param value `undefined` resets it, and `null` sheds it. */
export function setProperty(model: Model, subject: Subject, name: string, value: unknown): Edit[] {
  const home = model.homeOf(subject);
  const address = home && under(home, 'props');
  return address ? [{ ...address, value: unlessEmpty(withKey(model.valueAt(address), name, value)) }] : [];
}

/** With its last field, a property that the thing would have anyway leaves the text. */
export function setField(model: Model, subject: Subject, name: string, field: string, value: unknown): Edit[] {
  const { world } = model;
  const [holder, property] = [model.holderOf(subject), propertiesOf(model).get(name)];
  const isInherited =
    property?.inherited &&
    lookUpOrder(world, holder).some((each) => each !== holder && world.ownMarks(each, property) !== 0);
  const fields = withKey(valueAt(model.writtenOf(subject), ['props', name]), field, value);
  return setProperty(model, subject, name, isInherited ? unlessEmpty(fields) : fields);
}
