import { Allocator } from './allocator.ts';
import { ChangeLog } from './change-log.ts';
import type { Column } from './column.ts';
import { HasMeta, Id, IsA } from './core.ts';
import type { Delta } from './delta.ts';
import { NOBODY, isType, slotOf, type Entity } from './entity.ts';
import { decode, encode, type Field, type FieldSpecs, type Value, type ValuesOf } from './fields.ts';
import type { Flavor } from './flavor.ts';
import { Inheritance, Lineage } from './inheritance.ts';
import { Links } from './links.ts';
import { Masks } from './masks.ts';
import { Memory, type Snapshot } from './memory.ts';
import type { Property } from './property.ts';
import { Query } from './query.ts';
import { CUT, PRESENT, Store } from './stores.ts';

export interface Declarations {
  readonly properties: readonly Property[];
  readonly flavors: readonly Flavor[];
}

const NO_LINEAGE = new Lineage([]);

/** All state that lasts. An entity that is gone reads as having nothing, and writes to it do nothing (O6). */
export class World implements Declarations {
  readonly properties: readonly Property[];
  readonly flavors: readonly Flavor[];
  readonly memory = new Memory();
  readonly entities = new Allocator(this.memory);
  /** Entities that came, went, or gained or lost a property, type or metaproperty. */
  readonly reshaped = new ChangeLog();
  /** Entities with a new value in a `watched` property. */
  readonly rewritten = new ChangeLog();
  readonly inheritance: Inheritance;

  private readonly storesInOrder: readonly Store[];
  private readonly stores: Store[] = [];
  private readonly linksByFlavor: Links[] = [];
  private readonly linksInOrder: readonly Links[];
  /** For each entity, a bit for each property of its own, and one for each flavor of link that it has ever had. */
  private readonly owned: Masks;
  private readonly linked: Masks;
  private readonly queries: Query[] = [];
  private readonly byId = new Map<string, Entity>();
  private readonly typesByName = new Map<string, Entity>();

  constructor({ properties, flavors }: Declarations) {
    this.properties = [...new Set([Id, ...properties])];
    this.flavors = [...new Set([IsA, HasMeta, ...flavors])];
    this.storesInOrder = this.properties.map((property, ordinal) => new Store(this.memory, property, ordinal));
    for (const store of this.storesInOrder) this.stores[store.property.id] = store;
    this.owned = new Masks(this.memory, this.properties.length);
    this.linked = new Masks(this.memory, this.flavors.length);
    const relineage = (entity: Entity): void => {
      this.inheritance.forget(entity);
      this.noteReshaped(entity);
    };
    this.linksInOrder = this.flavors.map((flavor, ordinal) => {
      const onChange = flavor === IsA || flavor === HasMeta ? relineage : undefined;
      return (this.linksByFlavor[flavor.id] = new Links(
        this.memory,
        this.entities,
        flavor,
        this.linked,
        ordinal,
        onChange,
      ));
    });
    this.inheritance = new Inheritance(this.links(IsA), this.links(HasMeta));
  }

  create(type: Entity = NOBODY, id?: string): Entity {
    const entity = this.entities.create();
    this.inheritance.forget(entity);
    this.reshaped.note(entity);
    if (type !== NOBODY) this.links(IsA).add(entity, type);
    if (id !== undefined) this.identify(entity, id);
    return entity;
  }

  createType(name: string, parent: Entity = NOBODY): Entity {
    const type = this.entities.createType();
    this.links(IsA).add(type, parent);
    this.identify(type, name);
    return type;
  }

  destroy(entity: Entity): void {
    if (isType(entity)) throw new Error('A type cannot be destroyed.');
    const { linked, owned } = this;
    const doomed = [entity];
    for (const next of doomed) {
      if (isType(next) || !this.exists(next)) continue;
      const slot = slotOf(next);
      for (let bit = linked.next(slot, 0); bit >= 0; bit = linked.next(slot, bit + 1)) {
        const links = this.linksInOrder[bit];
        if (links.flavor.onDestroy === 'destroyDestination') doomed.push(...links.targets(next));
        links.removeFrom(next);
        links.removeTo(next);
        linked.lower(slot, bit);
      }
      for (let bit = owned.next(slot, 0); bit >= 0; bit = owned.next(slot, bit + 1)) {
        const store = this.storesInOrder[bit];
        if (store.property === Id) this.byId.delete(this.get(next, Id.text));
        store.release(slot);
        owned.lower(slot, bit);
      }
      this.entities.destroy(next);
      this.reshaped.note(next);
    }
  }

  exists(entity: Entity): boolean {
    return this.entities.exists(entity);
  }

  named(id: string): Entity {
    return this.byId.get(id) ?? NOBODY;
  }

  type(name: string): Entity {
    return this.typesByName.get(name) ?? NOBODY;
  }

  links<S extends FieldSpecs>(flavor: Flavor<S>): Links<S> {
    return this.linksByFlavor[flavor.id] as Links<S>;
  }

  lineage(entity: Entity): Lineage {
    return this.exists(entity) ? this.inheritance.of(entity) : NO_LINEAGE;
  }

  /** Whether `type` is in the entity's look-up order. */
  is(entity: Entity, type: Entity): boolean {
    return (entity === type && isType(type)) || this.lineage(entity).members.has(type);
  }

  has(entity: Entity, property: Property): boolean {
    if (!this.exists(entity)) return false;
    const store = this.stores[property.id];
    const marks = store.marksOf(slotOf(entity));
    if (marks !== 0 || !store.inherited) return (marks & PRESENT) !== 0;
    return this.inheritance.of(entity).valuesOf(store) !== null;
  }

  /** The entity's own value, else the inherited one, else the default (O3). */
  get<T extends Value>(entity: Entity, field: Field<T>): T {
    const slot = slotOf(entity);
    if (!this.entities.holds(slot, entity)) return field.initial;
    const store = this.stores[field.ownerId];
    const row = store.rowOf(slot);
    const marks = store.marks.get(row);
    if (marks & (1 << field.index)) return decode(this.memory, field, store.columns[field.index].get(row));
    return marks & CUT || !store.inherited ? field.initial : this.inherit(entity, store, field);
  }

  private inherit<T extends Value>(entity: Entity, store: Store, field: Field<T>): T {
    const inherited = this.inheritance.of(entity).valuesOf(store);
    return inherited ? decode(this.memory, field, inherited[field.index]) : field.initial;
  }

  /** Writes the entity's own value of one field (O4). */
  set<T extends Value>(entity: Entity, field: Field<T>, value: T): void {
    const slot = slotOf(entity);
    if (!this.entities.holds(slot, entity)) return;
    const store = this.stores[field.ownerId];
    const bit = 1 << field.index;
    const stored = encode(this.memory, value);
    const column = store.columns[field.index];
    let row = store.rowOf(slot);
    if ((store.marks.get(row) & bit) === 0) row = this.mark(entity, store, PRESENT | bit);
    else if (column.data[row] === stored) return;
    column.set(row, stored);
    if (isType(entity)) this.noteReshaped(entity);
    else if (store.watched) this.rewritten.note(entity);
  }

  /** Every field at once. */
  read<S extends FieldSpecs>(entity: Entity, property: Property<S>): ValuesOf<S> {
    const store = this.stores[property.id];
    const values = { ...store.initials };
    if (!this.exists(entity)) return values as ValuesOf<S>;
    const row = store.rowOf(slotOf(entity));
    const marks = store.marks.get(row);
    const inherited = marks & CUT || !store.inherited ? null : this.inheritance.of(entity).valuesOf(store);
    for (const field of store.fields) {
      const { index } = field;
      const stored = marks & (1 << index) ? store.columns[index].get(row) : inherited?.[index];
      if (stored !== undefined && stored !== store.defaults[index])
        values[field.name] = decode(this.memory, field, stored);
    }
    return values as ValuesOf<S>;
  }

  /** Gives the entity the property, with these own values. */
  add<S extends FieldSpecs>(entity: Entity, property: Property<S>, values: Partial<ValuesOf<S>> = {}): void {
    if (!this.exists(entity)) return;
    const store = this.stores[property.id];
    this.mark(entity, store, PRESENT);
    for (const field of store.fields) {
      const value = values[field.name];
      // A field may be called "constructor".
      if (value !== undefined && Object.hasOwn(values, field.name)) this.set(entity, field, value);
    }
  }

  /** Drops the entity's own values. What it inherits stays. */
  remove(entity: Entity, property: Property): void {
    const store = this.stores[property.id];
    if (!this.exists(entity) || store.marksOf(slotOf(entity)) === 0) return;
    store.release(slotOf(entity));
    this.owned.lower(slotOf(entity), store.ordinal);
    this.noteReshaped(entity);
  }

  /** Puts `null` in place of the property: the search for it ends at this holder (O3). */
  cut(entity: Entity, property: Property): void {
    if (!this.exists(entity)) return;
    this.remove(entity, property);
    this.mark(entity, this.stores[property.id], CUT);
  }

  /** A bit for each field that the entity sets itself, with `PRESENT` and `CUT`. */
  ownMarks(entity: Entity, property: Property): number {
    return this.exists(entity) ? this.stores[property.id].marksOf(slotOf(entity)) : 0;
  }

  ownProperties(entity: Entity): Property[] {
    const found: Property[] = [];
    if (!this.exists(entity)) return found;
    for (let bit = this.owned.next(slotOf(entity), 0); bit >= 0; bit = this.owned.next(slotOf(entity), bit + 1))
      found.push(this.storesInOrder[bit].property);
    return found;
  }

  /** Every entity that has the property, as its own or by inheritance, oldest first. */
  all(property: Property): readonly Entity[] {
    return (this.queries[property.id] ??= this.query((entity) => this.has(entity, property))).result;
  }

  query(test: (entity: Entity) => boolean): Query {
    return new Query(this.entities, this.reshaped, test);
  }

  snapshot(): Snapshot {
    return this.memory.snapshot();
  }

  restore(snapshot: Snapshot): void {
    const texts = this.memory.texts;
    this.follow(this.memory.restore(snapshot), texts !== snapshot.texts);
    // Unlike a delta, a snapshot may have other types.
    this.inheritance.forgetAll();
    this.reshaped.reset();
  }

  /** The world must be the one that the delta leads from. Only the caches that it touches are dropped. */
  apply(delta: Delta): void {
    this.follow(this.memory.apply(delta), false);
  }

  private follow(changed: ReadonlySet<Column>, hasOtherTexts: boolean): void {
    const stores = this.storesInOrder.filter((store) => store.isRearranged(changed));
    const flavors = this.flavors.filter((flavor) => this.links(flavor).isRearranged(changed));
    for (const store of stores) store.rebuild();
    for (const flavor of flavors) this.links(flavor).rebuild();
    const replaced = this.entities.isRearranged(changed);
    const retyped = flavors.includes(IsA) || flavors.includes(HasMeta) || this.links(HasMeta).hasNewData(changed);
    if (replaced || retyped) this.inheritance.forgetEntities();
    if (replaced || retyped || stores.length > 0) this.reshaped.reset();
    this.rewritten.reset();
    const ids = this.stores[Id.id];
    if (replaced || hasOtherTexts || stores.includes(ids) || changed.has(ids.columns[0])) this.reindex();
  }

  /** Reads every `Id` anew. */
  reindex(): void {
    this.byId.clear();
    this.typesByName.clear();
    for (const entity of this.entities.everyone()) {
      if (this.has(entity, Id)) this.index(entity, this.get(entity, Id.text));
    }
  }

  private identify(entity: Entity, id: string): void {
    this.set(entity, Id.text, id);
    this.index(entity, id);
  }

  private index(entity: Entity, id: string): void {
    (isType(entity) ? this.typesByName : this.byId).set(id, entity);
  }

  private mark(entity: Entity, store: Store, bits: number): number {
    let row = store.rowOf(slotOf(entity));
    const before = store.marks.get(row);
    if (before === 0) {
      this.owned.raise(slotOf(entity), store.ordinal);
      row = store.claim(slotOf(entity));
    }
    if (bits & ~before) store.marks.set(row, before | bits);
    if (bits & ~before & (PRESENT | CUT)) this.noteReshaped(entity);
    return row;
  }

  private noteReshaped(entity: Entity): void {
    if (!isType(entity)) return this.reshaped.note(entity);
    this.inheritance.forgetAll();
    this.reshaped.reset();
  }
}
