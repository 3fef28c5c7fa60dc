import { MAX_CELL_COORDINATE } from './cell-layer.ts';
import { CELL_LAYERS, CELL_WIDTH } from './cell-table.ts';
import { HasMeta, Id, IsA } from './core.ts';
import { NOBODY, isType, type Entity } from './entity.ts';
import type { Field, Value } from './fields.ts';
import { CUT, PRESENT } from './marks.ts';
import type { World } from './world.ts';

/** The rows of one property or flavor, under the names of its fields. */
export interface SavedTable<Row> {
  readonly name: string;
  readonly fields: readonly string[];
  readonly rows: readonly Row[];
}

/** An entity's serial number, whether it has the property and whether it cuts it off, and its own values. */
export type PropertyRow = readonly [holder: number, present: boolean, cut: boolean, own: readonly (Value | null)[]];
/** A link's source, its destination (a serial number, or a type's name) and its data. */
export type LinkRow = readonly [source: number, destination: number | string, data: readonly Value[]];

/**
 * A world's entities as plain data. All is stored by name, so it loads into a world with more properties, fields or
 * types.
 */
export interface SavedState {
  readonly born: number;
  /** Serial numbers, oldest first. */
  readonly entities: readonly number[];
  readonly properties: readonly SavedTable<PropertyRow>[];
  readonly links: readonly SavedTable<LinkRow>[];
  /** For each cell of a field: its layer, x, y, z, owner's serial number, amount and extra. */
  readonly cells: readonly number[];
}

/** Thrown when a saved state does not fit the world. The message says what is wrong. */
export class SaveMismatchError extends Error {}

/** Thrown when a saved state uses an undeclared name. The message is that name, as in "the type Crate". */
export class UnknownNameError extends SaveMismatchError {}

/** Far more cells than play puts into one column. A column is sorted at each addition, so it must be bounded. */
const MAX_SAVED_COLUMN = 2000;

const namesOf = (fields: readonly Field[]): string[] => fields.map(({ name }) => name);

export function saveState(world: World): SavedState {
  const entities = world.query(() => true).result;
  const serial = (entity: Entity): number => world.entities.serial(entity);
  const rows = new Map(world.properties.map((property) => [property, [] as PropertyRow[]]));
  for (const entity of entities) {
    for (const property of world.ownProperties(entity)) {
      const marks = world.ownMarks(entity, property);
      const own = property.fields.map((field) => (marks & (1 << field.index) ? world.get(entity, field) : null));
      rows.get(property)?.push([serial(entity), (marks & PRESENT) !== 0, (marks & CUT) !== 0, own]);
    }
  }
  const links = world.flavors.map((flavor): SavedTable<LinkRow> => {
    const all = world.links(flavor);
    const rowOf = (link: number): LinkRow => {
      const destination = all.destination(link);
      const end = isType(destination) ? world.get(destination, Id.text) : serial(destination);
      return [serial(all.source(link)), end, flavor.fields.map((field) => all.get(link, field))];
    };
    const ofEntities = all.all().filter((link) => !isType(all.source(link)));
    return { name: flavor.savedAs, fields: namesOf(flavor.fields), rows: ofEntities.map(rowOf) };
  });
  const properties = [...rows].map(([{ savedAs, fields }, held]) => ({
    name: savedAs,
    fields: namesOf(fields),
    rows: held,
  }));
  const used = <Row>(tables: SavedTable<Row>[]): SavedTable<Row>[] => tables.filter((table) => table.rows.length > 0);
  return {
    born: world.entities.createdCount,
    entities: entities.map(serial),
    properties: used(properties),
    links: used(links),
    cells: world.cellTable.toNumbers(),
  };
}

/** Replaces the world's entities. If it throws a `SaveMismatchError`, the world is left half written. */
export function loadState(world: World, state: SavedState): void {
  for (const entity of world.query(() => true).result) world.destroy(entity);
  const bySerial = new Map<number, Entity>();
  let last = 0;
  for (const serial of state.entities) {
    if (serial <= last || serial > state.born) throw new SaveMismatchError('its entities are out of order');
    world.entities.skipTo((last = serial));
    bySerial.set(serial, world.create());
  }
  world.entities.skipTo(state.born + 1);
  const find = (end: number | string): Entity => {
    const found = typeof end === 'string' ? world.type(end) : (bySerial.get(end) ?? NOBODY);
    if (found !== NOBODY) return found;
    throw typeof end === 'string'
      ? new UnknownNameError(`the type ${end}`)
      : new SaveMismatchError('it names an entity that it lacks');
  };

  for (const table of state.properties) {
    const [property, fields] = match(world.properties, table, 'property');
    for (const [holder, present, cut, own] of table.rows) {
      const entity = find(holder);
      if (cut) world.cut(entity, property);
      if (present) world.add(entity, property, valuesOf(fields, own));
    }
  }
  for (const table of state.links) {
    const [flavor, fields] = match(world.flavors, table, 'link flavor');
    for (const [source, destination, data] of table.rows) {
      // Only types may be inherited from. Otherwise a save could make an entity inherit from itself.
      if ((flavor === IsA || flavor === HasMeta) && typeof destination !== 'string')
        throw new SaveMismatchError('an entity in it inherits from an entity');
      world.links(flavor).add(find(source), find(destination), valuesOf(fields, data));
    }
  }
  for (let at = 0; at < state.cells.length; at += CELL_WIDTH) {
    const [layer, x, y, z, owner, amount, extra] = state.cells.slice(at, at + CELL_WIDTH);
    const isInside = Math.max(Math.abs(x), Math.abs(z)) < MAX_CELL_COORDINATE;
    if (at + CELL_WIDTH > state.cells.length || !(layer >= 0 && layer < CELL_LAYERS && isInside))
      throw new SaveMismatchError('a cell of a field in it is impossible');
    if (world.cells(layer).cellsAt(x, z).length >= MAX_SAVED_COLUMN)
      throw new SaveMismatchError('too many cells of a field in it are in one place');
    world.cells(layer).add({ x, y, z, owner: find(owner), amount, extra });
  }
  world.reindex();
}

function match<D extends { readonly savedAs: string; readonly fields: readonly Field[] }>(
  declared: readonly D[],
  { name, fields }: SavedTable<unknown>,
  noun: string,
): [D, Field[]] {
  const declaration = declared.find(({ savedAs }) => savedAs === name);
  if (!declaration) throw new UnknownNameError(`the ${noun} ${name}`);
  const known = fields.map((each) => {
    const field = declaration.fields.find((candidate) => candidate.name === each);
    if (!field) throw new UnknownNameError(`the field ${name}.${each}`);
    return field;
  });
  return [declaration, known];
}

function valuesOf(fields: readonly Field[], values: readonly (Value | null)[]): Record<string, Value> {
  const given = fields.flatMap((field, index): [string, Value][] => {
    const value = values[index] ?? null;
    if (value === null) return [];
    if (typeof value !== typeof field.initial)
      throw new SaveMismatchError(`the field ${field.name} cannot hold ${JSON.stringify(value)}`);
    if (field.choices?.includes(String(value)) === false)
      throw new UnknownNameError(`the value ${JSON.stringify(value)} of the field ${field.name}`);
    return [[field.name, value]];
  });
  return Object.fromEntries(given);
}
