// The effective values of an item's keys and fields, and the edits that set them.
import { lookUpOrder, type Property } from '../../ecs/index.ts';
import type { Keys } from '../../rules/language/form.ts';
import { nameOfKey } from '../../rules/names.ts';
import { LEVEL_KEYS } from '../level/level-keys.ts';
import { FOOTPRINT_ARGS } from '../level/read-footprint.ts';
import { CHANGE_KEYS } from '../level/trait-keys.ts';
import { asRecord, childLocation, unlessEmpty, valueAt, withKey, type Edit } from './edit.ts';
import type { EditorModel, LevelItem } from './editor-model.ts';
import { writtenShapeOf } from './written-shape.ts';

/** A value that the item does not write itself, and where it comes from. */
interface Inherited {
  readonly value: unknown;
  readonly origin: string;
}

/** The keys that may be written at the item's edit location. */
export function editableKeysOf(model: EditorModel, item: LevelItem): Keys {
  const { form } = LEVEL_KEYS[item.set];
  if (model.holderOf(item) && !model.owns(item)) return CHANGE_KEYS;
  return form.is === 'table' && form.of.is === 'keys' ? form.of.keys : {};
}

/**
 * The effective value of an omitted key: its default, or what a room takes from its style, or a solid from its room.
 */
export function inheritedValue(model: EditorModel, item: LevelItem, name: string): Inherited | undefined {
  const { set, key } = item;
  const { rooms, solids } = model.mission.terrain;
  const room = set === 'rooms' ? rooms.all.find(({ id }) => id === key) : undefined;
  const built = valueAt(room ?? (set === 'solids' ? solids.find(({ id }) => id === key) : undefined), [name]);
  const { fallback, form } = editableKeysOf(model, item)[name];
  if (fallback !== undefined) return { value: fallback, origin: 'default' };
  // What is built of a room's shape and its exterior has another form than the key of the same name.
  if (built === undefined || typeof built === 'object' || name === 'yaw') return undefined;
  const origin = !room ? 'its room' : name === 'style' ? 'default' : nameOfKey(room.style);
  return { value: form.is === 'name' && typeof built === 'string' ? nameOfKey(built) : built, origin };
}

/** The keys that only some shapes of solid take, with those shapes. */
const SHAPE_KEYS: Record<string, readonly unknown[]> = {
  rises: ['ramp', 'stairs'],
  steps: ['stairs', 'spiral'],
  points: ['hull'],
  heights: ['ground'],
  rough: ['ground'],
  turns: ['spiral'],
};

/** The keys of a room or a solid that are not written, and that belong to a shape other than its own. */
export function foreignShapeKeys(model: EditorModel, item: LevelItem): string[] {
  const keys = asRecord(model.writtenOf(item));
  const form = item.set === 'rooms' || item.set === 'solids' ? writtenShapeOf(keys)?.form : undefined;
  if (!form) return [];
  return [
    ...Object.keys(FOOTPRINT_ARGS).filter((name) => name !== 'sides' || form !== 'round'),
    ...Object.keys(SHAPE_KEYS).filter((name) => item.set === 'solids' && !SHAPE_KEYS[name].includes(keys.shape)),
  ].filter((name) => keys[name] === undefined);
}

/** All properties, by the name that the level would write. */
export function propertiesOf({ mission: { scope } }: EditorModel): Map<string, Property> {
  return new Map([...scope.keys('properties')].map(([name, key]) => [name, scope.property(key)]));
}

/** Sets a property in an item's `props`. A value of `undefined` resets it, and `null` sheds it. */
export function setProperty(model: EditorModel, item: LevelItem, name: string, value: unknown): Edit[] {
  const home = model.editLocationOf(item);
  const address = home && childLocation(home, 'props');
  return address ? [{ ...address, value: unlessEmpty(withKey(model.valueAt(address), name, value)) }] : [];
}

/**
 * Sets one field. If that resets the last field of a property that the item inherits anyway, the property is removed
 * from the text.
 */
export function setField(model: EditorModel, item: LevelItem, name: string, field: string, value: unknown): Edit[] {
  const { world } = model;
  const [holder, property] = [model.holderOf(item), propertiesOf(model).get(name)];
  const isInherited =
    property?.inherited &&
    lookUpOrder(world, holder).some((each) => each !== holder && world.ownMarks(each, property) !== 0);
  const fields = withKey(valueAt(model.writtenOf(item), ['props', name]), field, value);
  return setProperty(model, item, name, isInherited ? unlessEmpty(fields) : fields);
}
