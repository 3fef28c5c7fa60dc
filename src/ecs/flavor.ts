import { exposeFields, listFields, type Field, type FieldSpecs, type FieldsOf } from './fields.ts';

/** A kind of link, with its rules. */
export interface Flavor<S extends FieldSpecs = FieldSpecs> {
  readonly id: number;
  readonly name: string;
  /** Its name in save files. This differs from `name` because a level may reuse the name of a stock flavor. */
  readonly savedAs: string;
  readonly help: string;
  readonly fields: readonly Field[];
  readonly specs: S;
  /** Read as source-to-destination. Where an end is `one`, a new link replaces any that conflicts with it. */
  readonly cardinality: 'many-to-many' | 'many-to-one' | 'one-to-many' | 'one-to-one';
  /** Whether two entities may be linked more than once. If not, linking them again rewrites the data. */
  readonly repeats: boolean;
  /** Links are always indexed by each end. `pair` adds an index by both ends, which makes `find` constant-time. */
  readonly indexes: readonly 'pair'[];
  /** What destroying a link's source does, beyond removing the link. */
  readonly onDestroy: 'unlink' | 'destroyDestination';
  /** Whether only the engine maintains these links. A level can read them, but cannot add or remove them. */
  readonly internal: boolean;
}

type FlavorSpec<S extends FieldSpecs> = { name: string; help: string; fields: S } & Partial<
  Pick<Flavor, 'cardinality' | 'repeats' | 'indexes' | 'onDestroy' | 'internal'>
>;

function makeFlavor<S extends FieldSpecs>(id: number, spec: FlavorSpec<S>, savedAs = spec.name): Flavor<S> {
  const { name, help, cardinality = 'many-to-many', repeats = false, indexes = [], onDestroy = 'unlink' } = spec;
  const fields = listFields(spec.fields, id);
  const internal = spec.internal ?? false;
  return { id, name, savedAs, help, fields, specs: spec.fields, cardinality, repeats, indexes, onDestroy, internal };
}

// As with properties, flavors declared in code get even ids, and those of a level get odd ids.
let declared = 0;

export function defineFlavor<S extends FieldSpecs>(spec: FlavorSpec<S>): Flavor<S> & FieldsOf<S> {
  return exposeFields<Flavor<S>, S>(makeFlavor(2 * declared++, spec));
}

/** The `ordinal`th flavor that a level declares in data. */
export function levelFlavor(ordinal: number, name: string, fields: FieldSpecs, savedAs = name): Flavor {
  return makeFlavor(2 * ordinal + 1, { name, help: 'Declared in data.', fields }, savedAs);
}
