import { Allocator } from './allocator.ts';
import { Batch } from './batch.ts';
import { BitMasks } from './bit-masks.ts';
import type { CellLayer } from './cell-layer.ts';
import { CellTable } from './cell-table.ts';
import { ChangeLog } from './change-log.ts';
import { HasMeta, Id, IsA } from './core.ts';
import type { Delta } from './delta.ts';
import { NOBODY, isType, slotOf, type Entity } from './entity.ts';
import { decode, encode, type Field, type FieldSpecs, type NumberSpecs, type Value, type ValuesOf } from './fields.ts';
import type { Flavor } from './flavor.ts';
import { IdIndex } from './id-index.ts';
import { Inheritance, Lineage } from './inheritance.ts';
import { Links } from './links.ts';
import { CUT, PRESENT } from './marks.ts';
import { Memory, type Snapshot } from './memory.ts';
import type { Property } from './property.ts';
import { Query } from './query.ts';
import { Store, type StoreContext } from './store.ts';
import type { Table } from './table.ts';

/** The properties and link flavors that a world stores. */
export interface Declarations {
  readonly properties: readonly Property[];
  readonly flavors: readonly Flavor[];
}

/**
 * The entity-component store that holds all lasting game state. A destroyed entity reads as having nothing, and writes
 * to it are ignored. O1 to O6 are the numbered rules of docs/modding/objects.md.
 */
export class World implements Declarations {
  readonly properties: readonly Property[];
  readonly flavors: readonly Flavor[];
  readonly memory = new Memory();
  readonly entities = new Allocator(this.memory);
  /** Logs entities that were created or destroyed, or that gained or lost a property, type or metaproperty. */
  readonly structuralChanges = new ChangeLog();
  /** Logs entities with a new value in a `watched` property. */
  readonly valueChanges = new ChangeLog();
  readonly inheritance: Inheritance;
  readonly cellTable = new CellTable(this.memory, this.entities);

  private readonly storesInOrder: readonly Store[];
  private readonly stores: Store[] = [];
  private readonly linksByFlavor: Links[] = [];
  private readonly linksInOrder: readonly Links[];
  /** For each entity, a bit for each property and each flavor of link that it has ever had. */
  private readonly owned: BitMasks;
  private readonly linked: BitMasks;
  private readonly noLineage = new Lineage([]);
  private readonly queries: Query[] = [];
  private readonly batches = new WeakMap<readonly Entity[], Batch>();
  private readonly names = new IdIndex();

  constructor({ properties, flavors }: Declarations) {
    this.properties = [...new Set([Id, ...properties])];
    this.flavors = [...new Set([IsA, HasMeta, ...flavors])];
    const { memory, entities, structuralChanges, valueChanges } = this;
    const owned = (this.owned = new BitMasks(this.properties.length));
    const linked = (this.linked = new BitMasks(this.flavors.length));
    const onTypeChange = (): void => this.forgetTypes();
    const onRetype = (holder: Entity): void => (isType(holder) ? this.forgetTypes() : this.forgetLineage(holder));
    const storeContext: StoreContext = { memory, entities, owned, structuralChanges, valueChanges, onTypeChange };
    this.storesInOrder = this.properties.map((property, ordinal) => new Store(storeContext, property, ordinal));
    for (const store of this.storesInOrder) this.stores[store.property.id] = store;
    this.linksInOrder = this.flavors.map((flavor, ordinal) => {
      const onChange = flavor === IsA || flavor === HasMeta ? onRetype : undefined;
      return new Links(memory, entities, flavor, linked, ordinal, onChange);
    });
    for (const links of this.linksInOrder) this.linksByFlavor[links.flavor.id] = links;
    this.inheritance = new Inheritance(this.links(IsA), this.links(HasMeta));
  }

  create(type: Entity = NOBODY, id?: string): Entity {
    const entity = this.entities.create();
    this.forgetLineage(entity);
    if (type !== NOBODY) this.links(IsA).add(entity, type);
    if (id !== undefined) this.setId(entity, id);
    return entity;
  }

  createType(name: string, parent: Entity = NOBODY): Entity {
    const type = this.entities.createType();
    this.links(IsA).add(type, parent);
    this.setId(type, name);
    return type;
  }

  destroy(entity: Entity): void {
    if (isType(entity)) throw new Error('A type cannot be destroyed.');
    const pending = [entity];
    for (let index = 0; index < pending.length; index++) {
      if (!isType(pending[index]) && this.exists(pending[index])) this.destroyOne(pending[index], pending);
    }
  }

  exists(entity: Entity): boolean {
    return this.entities.exists(entity);
  }

  /** The entity with this `Id`, or `NOBODY`. */
  named(id: string): Entity {
    return this.names.entity(id);
  }

  /** The type with this name, or `NOBODY`. */
  type(name: string): Entity {
    return this.names.type(name);
  }

  links<S extends FieldSpecs>(flavor: Flavor<S>): Links<S> {
    return this.linksByFlavor[flavor.id] as Links<S>;
  }

  /** One layer of cells, such as the liquids. */
  cells(layer: number): CellLayer {
    return this.cellTable.layers[layer];
  }

  lineage(entity: Entity): Lineage {
    return this.exists(entity) ? this.inheritance.of(entity) : this.noLineage;
  }

  /** Whether `type` is in the entity's look-up order. */
  is(entity: Entity, type: Entity): boolean {
    return (entity === type && isType(type)) || this.lineage(entity).includes(type);
  }

  has(entity: Entity, property: Property): boolean {
    return this.hasIn(entity, this.stores[property.id]);
  }

  /** The entity's own value, else the inherited one, else the default (O3). */
  get<T extends Value>(entity: Entity, field: Field<T>): T {
    const store = this.stores[field.ownerId];
    const row = store.rowOf(entity);
    const { index } = field;
    const isOwn = store.marksAt(row) & (1 << index);
    const stored = isOwn ? store.values.columns[index][row] : this.fallbacks(entity, store, row)[index];
    return decode(this.memory, field, stored);
  }

  /** Writes the entity's own value of one field (O4). */
  set<T extends Value>(entity: Entity, field: Field<T>, value: T): void {
    this.stores[field.ownerId].set(entity, field.index, encode(this.memory, value));
  }

  /**
   * Writes the leading fields of a property, in the order of their declaration. It costs about as much as one `set`.
   */
  setNumbers(entity: Entity, property: Property<NumberSpecs>, numbers: readonly number[]): void {
    this.stores[property.id].setNumbers(entity, numbers);
  }

  /** Reads all of a property's fields. */
  read<S extends FieldSpecs>(entity: Entity, property: Property<S>): ValuesOf<S> {
    const store = this.stores[property.id];
    const values = { ...store.defaultsByName };
    const row = store.rowOf(entity);
    const marks = store.marksAt(row);
    const fallbacks = this.fallbacks(entity, store, row);
    for (const field of store.fields) {
      const { index } = field;
      const stored = marks & (1 << index) ? store.values.columns[index][row] : fallbacks[index];
      if (stored !== store.defaults[index]) values[field.name] = decode(this.memory, field, stored);
    }
    return values as ValuesOf<S>;
  }

  /** Gives the entity the property, with these own values. */
  add<S extends FieldSpecs>(entity: Entity, property: Property<S>, values: Partial<ValuesOf<S>> = {}): void {
    if (!this.exists(entity)) return;
    const store = this.stores[property.id];
    store.mark(entity, store.rowOf(entity), PRESENT);
    for (const field of store.fields) {
      const value = values[field.name];
      // A field may be called "constructor".
      if (value !== undefined && Object.hasOwn(values, field.name)) this.set(entity, field, value);
    }
  }

  /** Drops the entity's own values. What it inherits stays. */
  remove(entity: Entity, property: Property): void {
    this.stores[property.id].remove(entity);
  }

  /** Puts `null` in place of the property: the search for it ends at this holder (O3). */
  cut(entity: Entity, property: Property): void {
    this.remove(entity, property);
    this.stores[property.id].mark(entity, 0, CUT);
  }

  /** A bit for each field that the entity sets itself, with `PRESENT` and `CUT`. */
  ownMarks(entity: Entity, property: Property): number {
    return this.stores[property.id].marksOf(entity);
  }

  ownProperties(entity: Entity): Property[] {
    const stores = this.owned.list(slotOf(entity)).map((bit) => this.storesInOrder[bit]);
    return stores.filter((store) => store.rowOf(entity) !== 0).map(({ property }) => property);
  }

  /** Every entity that has the property, as its own or by inheritance, oldest first. */
  all(property: Property): readonly Entity[] {
    return (this.queries[property.id] ??= this.queryOf(this.stores[property.id])).result;
  }

  query(test: (entity: Entity) => boolean): Query {
    return new Query(this.entities, this.structuralChanges, test);
  }

  /**
   * Returns the cached `Batch` for a list of entities.
   * @param members It must hold no types, and must never be mutated. The result of a query is safe.
   */
  batch(members: readonly Entity[]): Batch {
    let batch = this.batches.get(members);
    if (!batch) this.batches.set(members, (batch = new Batch(this.stores, members)));
    return batch;
  }

  snapshot(): Snapshot {
    return this.memory.snapshot();
  }

  restore(snapshot: Snapshot): void {
    const texts = this.memory.texts;
    this.syncCaches(this.memory.restore(snapshot), texts !== snapshot.texts);
    // Unlike a delta, a snapshot may have other types.
    this.forgetTypes();
  }

  /** Applies a delta to the state that it was computed from. Only the caches that it affects are dropped. */
  apply(delta: Delta): void {
    this.syncCaches(this.memory.apply(delta), false);
  }

  private syncCaches(replaced: ReadonlySet<Table>, hasOtherTexts: boolean): void {
    const stores = this.storesInOrder.filter((store) => store.syncCaches(replaced));
    const flavors = this.linksInOrder.filter((links) => links.syncCaches(replaced)).map(({ flavor }) => flavor);
    this.cellTable.syncCaches(replaced);
    const entitiesChanged = this.entities.usesAnyOf(replaced);
    const typesChanged = flavors.includes(IsA) || flavors.includes(HasMeta);
    if (entitiesChanged || typesChanged) this.inheritance.forgetEntities();
    if (entitiesChanged || typesChanged || stores.length > 0) this.structuralChanges.reset();
    this.valueChanges.reset();
    const ids = this.stores[Id.id];
    if (entitiesChanged || hasOtherTexts || stores.includes(ids) || replaced.has(ids.values)) this.reindex();
  }

  /** Rebuilds the index of ids. */
  reindex(): void {
    this.names.clear();
    for (const entity of this.entities.allIds()) {
      if (this.has(entity, Id)) this.names.add(entity, this.get(entity, Id.text));
    }
  }

  private setId(entity: Entity, id: string): void {
    this.set(entity, Id.text, id);
    this.names.add(entity, id);
  }

  /** Destroys one entity, and appends to `pending` the entities that must be destroyed with it. */
  private destroyOne(entity: Entity, pending: Entity[]): void {
    const { linked, owned } = this;
    const slot = slotOf(entity);
    for (let bit = linked.takeLowest(slot); bit >= 0; bit = linked.takeLowest(slot)) {
      const links = this.linksInOrder[bit];
      if (links.flavor.onDestroy === 'destroyDestination') pending.push(...links.targets(entity));
      links.removeFrom(entity);
      links.removeTo(entity);
    }
    for (let bit = owned.takeLowest(slot); bit >= 0; bit = owned.takeLowest(slot)) {
      const store = this.storesInOrder[bit];
      if (store.property === Id) this.names.forgetEntity(this.get(entity, Id.text));
      store.remove(entity);
    }
    this.cellTable.removeOwner(entity);
    this.entities.destroy(entity);
    this.structuralChanges.record(entity);
  }

  private hasIn(entity: Entity, store: Store): boolean {
    const marks = store.marksOf(entity);
    if (marks !== 0 || !store.inherited) return (marks & PRESENT) !== 0;
    return this.lineage(entity).valuesOf(store) !== null;
  }

  /** The values of the fields that the entity does not set itself: inherited ones, or else the defaults. */
  private fallbacks(entity: Entity, store: Store, row: number): Float64Array {
    const inherits = store.inherited && !(store.marksAt(row) & CUT);
    return (inherits ? this.lineage(entity).valuesOf(store) : null) ?? store.defaults;
  }

  private queryOf(store: Store): Query {
    return this.query((entity) => this.hasIn(entity, store));
  }

  private forgetLineage(entity: Entity): void {
    this.inheritance.forget(entity);
    this.structuralChanges.record(entity);
  }

  private forgetTypes(): void {
    this.inheritance.forgetAll();
    this.structuralChanges.reset();
  }
}
