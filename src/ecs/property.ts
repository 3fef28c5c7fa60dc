import type { Entity } from './entity.ts';
import { exposeFields, listFields, type Field, type FieldSpecs, type FieldsOf } from './fields.ts';
import { MAX_FIELDS } from './marks.ts';
import type { World } from './world.ts';

/** `direct` is indexed by entity, for hot data; `packed` is dense, for what is iterated; `sparse` is for what is rare. */
export type Storage = 'direct' | 'packed' | 'sparse';

/** The declaration of a property, which other entity-component systems call a component. */
export interface Property<S extends FieldSpecs = FieldSpecs> {
  readonly id: number;
  readonly name: string;
  /** Its name in save files. This differs from `name` because a level may reuse the name of a stock property. */
  readonly savedAs: string;
  readonly help: string;
  readonly fields: readonly Field[];
  readonly specs: S;
  readonly storage: Storage;
  /** An uninherited property is read from the entity alone. */
  readonly inherited: boolean;
  /** Whether writes are logged in `World.valueChanges`, for a cache to follow. */
  readonly watched: boolean;
  /** Properties that must come with it: added with their defaults, or reported as missing. */
  readonly require: { readonly add?: readonly Property[]; readonly report?: readonly Property[] };
  /** Properties whose `setUp` runs before this one's. */
  readonly after: readonly Property[];
  /** Runs when an entity gains the property, as its own or by inheritance. */
  readonly setUp: ((world: World, entity: Entity) => void) | undefined;
}

type PropertySpec<S extends FieldSpecs> = { name: string; help: string; fields: S } & Partial<
  Pick<Property, 'storage' | 'inherited' | 'watched' | 'require' | 'after' | 'setUp'>
>;

function makeProperty<S extends FieldSpecs>(id: number, spec: PropertySpec<S>, savedAs = spec.name): Property<S> {
  const fields = listFields(spec.fields, id);
  if (fields.length > MAX_FIELDS) throw new Error(`${spec.name} has more than ${MAX_FIELDS} fields; split it.`);
  const { name, help, storage = 'sparse', inherited = true, watched = false, require = {}, after = [], setUp } = spec;
  return { id, name, savedAs, help, fields, specs: spec.fields, storage, inherited, watched, require, after, setUp };
}

// Code takes the even ids and each level the odd ones, so ids stay small however many levels are loaded.
let declared = 0;

export function defineProperty<S extends FieldSpecs>(spec: PropertySpec<S>): Property<S> & FieldsOf<S> {
  return exposeFields<Property<S>, S>(makeProperty(2 * declared++, spec));
}

/** The `ordinal`th property that a level declares in data. */
export function levelProperty(ordinal: number, name: string, fields: FieldSpecs, savedAs = name): Property {
  return makeProperty(2 * ordinal + 1, { name, help: 'Declared in data.', fields }, savedAs);
}
