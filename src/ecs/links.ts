import type { Allocator } from './allocator.ts';
import type { BitMasks } from './bit-masks.ts';
import { MAX_SLOTS, NOBODY, slotOf, type Entity } from './entity.ts';
import { decode, encode, type Field, type FieldSpecs, type Value, type ValuesOf } from './fields.ts';
import type { Flavor } from './flavor.ts';
import { FreeList } from './free-list.ts';
import { LinkedLists } from './linked-lists.ts';
import type { Memory } from './memory.ts';
import type { Records, Table, Values } from './table.ts';

/**
 * A handle to a link: its row in one flavor's table. The row is reused after the link is removed, so never store one.
 */
export type Link = number;

export const NO_LINK: Link = 0;

/** The cells of a link's row. A link is in three linked lists, and each takes two cells. */
const enum Cell {
  Source = 0,
  Destination = 1,
  Outgoing = 2,
  Incoming = 4,
  Every = 6,
  Count = 8,
}

/** The links of one flavor in one world. Every list comes oldest first, and is safe to keep while links change. */
export class Links<S extends FieldSpecs = FieldSpecs> {
  private readonly records: Records;
  private readonly freeRows: FreeList;
  private readonly data: Values;
  private readonly defaults: Float64Array;
  private readonly outgoing: LinkedLists;
  private readonly incoming: LinkedLists;
  private readonly every: LinkedLists;
  private readonly pairs: Map<number, Link> | undefined;
  private cachedAll: readonly Link[] | undefined = undefined;
  /** Copied from the flavor. Each flavor has a different hidden class, so reads from it are slow. */
  private readonly fields: readonly Field[];
  private readonly repeats: boolean;
  private readonly oneDestination: boolean;
  private readonly oneSource: boolean;

  constructor(
    private readonly memory: Memory,
    private readonly entities: Allocator,
    readonly flavor: Flavor<S>,
    /** Records which flavors touch each entity. Both ends of a link get the bit `ordinal`. */
    private readonly linked: BitMasks,
    private readonly ordinal: number,
    /** Called with the source of each link that is added, removed or changed. */
    private readonly onChange?: (source: Entity) => void,
  ) {
    this.records = memory.records(Cell.Count);
    this.freeRows = new FreeList(this.records);
    this.data = memory.values(flavor.fields.length);
    this.defaults = Float64Array.from(flavor.fields, ({ initial }) => encode(memory, initial));
    this.outgoing = new LinkedLists(memory, this.records, Cell.Outgoing);
    this.incoming = new LinkedLists(memory, this.records, Cell.Incoming);
    this.every = new LinkedLists(memory, this.records, Cell.Every);
    this.pairs = flavor.indexes.includes('pair') && !flavor.repeats ? new Map() : undefined;
    this.fields = flavor.fields;
    this.repeats = flavor.repeats;
    this.oneDestination = flavor.cardinality.endsWith('one');
    this.oneSource = flavor.cardinality.startsWith('one');
  }

  get count(): number {
    return this.freeRows.inUse;
  }

  /** Adds a link and returns it. Returns `NO_LINK` if either end has been destroyed. */
  add(source: Entity, destination: Entity, data?: Partial<ValuesOf<S>>): Link {
    if (!this.entities.exists(source) || !this.entities.exists(destination)) return NO_LINK;
    const link = (this.repeats ? NO_LINK : this.find(source, destination)) || this.insert(source, destination);
    if (data) {
      for (const { name, index } of this.fields) {
        const value = Object.hasOwn(data, name) ? data[name] : undefined;
        if (value !== undefined) this.write(link, index, value);
      }
    }
    this.onChange?.(source);
    return link;
  }

  remove(link: Link): void {
    const source = this.source(link);
    if (source === NOBODY) return;
    const destination = this.destination(link);
    this.outgoing.detach(slotOf(source), link);
    this.incoming.detach(slotOf(destination), link);
    this.every.detach(0, link);
    this.cachedAll = undefined;
    this.pairs?.delete(pairKey(source, destination));
    const cells = this.records.open(link);
    cells[Cell.Count * link + Cell.Source] = cells[Cell.Count * link + Cell.Destination] = NOBODY;
    this.freeRows.release(link);
    this.onChange?.(source);
  }

  removeFrom(source: Entity): void {
    for (let link = this.firstFrom(source); link !== NO_LINK; link = this.firstFrom(source)) this.remove(link);
  }

  removeTo(destination: Entity): void {
    for (let link = this.firstTo(destination); link !== NO_LINK; link = this.firstTo(destination)) this.remove(link);
  }

  find(source: Entity, destination: Entity): Link {
    let link = this.firstFrom(source);
    if (link === NO_LINK || this.destination(link) === destination) return link;
    if (this.pairs) link = this.pairs.get(pairKey(source, destination)) ?? NO_LINK;
    else if (this.oneSource) link = this.firstTo(destination);
    else while (link !== NO_LINK && this.destination(link) !== destination) link = this.outgoing.next(link);
    return this.source(link) === source && this.destination(link) === destination ? link : NO_LINK;
  }

  /** The oldest link from an entity. The source is checked, because a destroyed entity's slot may have been reused. */
  firstFrom(source: Entity): Link {
    const link = this.outgoing.first(slotOf(source));
    return this.source(link) === source ? link : NO_LINK;
  }

  firstTo(destination: Entity): Link {
    const link = this.incoming.first(slotOf(destination));
    return this.destination(link) === destination ? link : NO_LINK;
  }

  from(source: Entity): Link[] {
    return this.outgoing.listFrom(this.firstFrom(source));
  }

  to(destination: Entity): Link[] {
    return this.incoming.listFrom(this.firstTo(destination));
  }

  /** Every link. The array is cached until a link is added or removed, or the world is restored. */
  all(): readonly Link[] {
    return (this.cachedAll ??= this.every.listFrom(this.every.first(0)));
  }

  source(link: Link): Entity {
    return this.records.cells[Cell.Count * link + Cell.Source];
  }

  destination(link: Link): Entity {
    return this.records.cells[Cell.Count * link + Cell.Destination];
  }

  /** Where the first link from `source` leads, or `NOBODY`. */
  target(source: Entity): Entity {
    return this.destination(this.firstFrom(source));
  }

  targets(source: Entity): Entity[] {
    const targets = this.from(source);
    for (let index = 0; index < targets.length; index++) targets[index] = this.destination(targets[index]);
    return targets;
  }

  /** Where the first link to `destination` comes from, or `NOBODY`. */
  origin(destination: Entity): Entity {
    return this.source(this.firstTo(destination));
  }

  /** Reads one field of a link. `NO_LINK` gives the field's default. */
  get<T extends Value>(link: Link, field: Field<T>): T {
    return link === NO_LINK ? field.initial : decode(this.memory, field, this.data.columns[field.index][link]);
  }

  /** Reads all of a link's fields. */
  read(link: Link): ValuesOf<S> {
    const values: Record<string, Value> = {};
    for (const field of this.fields) values[field.name] = this.get(link, field);
    return values as ValuesOf<S>;
  }

  set<T extends Value>(link: Link, field: Field<T>, value: T): void {
    if (this.source(link) === NOBODY || this.get(link, field) === value) return;
    this.write(link, field.index, value);
    this.onChange?.(this.source(link));
  }

  /** Rebuilds the indexes after a restore or a delta has replaced tables. Returns whether any link may have changed. */
  syncCaches(replaced: ReadonlySet<Table>): boolean {
    const { records } = this;
    this.cachedAll = undefined;
    if (!replaced.has(records)) return replaced.has(this.data);
    this.data.reserve(records.rows);
    this.freeRows.rebuild();
    this.pairs?.clear();
    for (const link of this.all()) this.register(link, this.source(link), this.destination(link));
    return true;
  }

  private write(link: Link, index: number, value: Value): void {
    this.data.touch(link);
    this.data.columns[index][link] = encode(this.memory, value);
  }

  private insert(source: Entity, destination: Entity): Link {
    if (this.oneDestination) this.removeFrom(source);
    if (this.oneSource) this.removeTo(destination);
    const { data, defaults } = this;
    const link = this.freeRows.allocate();
    const cells = this.records.open(link);
    cells[Cell.Count * link + Cell.Source] = source;
    cells[Cell.Count * link + Cell.Destination] = destination;
    data.touch(link);
    for (let index = 0; index < defaults.length; index++) data.columns[index][link] = defaults[index];
    this.outgoing.append(slotOf(source), link);
    this.incoming.append(slotOf(destination), link);
    this.every.append(0, link);
    this.cachedAll = undefined;
    this.register(link, source, destination);
    return link;
  }

  private register(link: Link, source: Entity, destination: Entity): void {
    this.linked.set(slotOf(source), this.ordinal);
    this.linked.set(slotOf(destination), this.ordinal);
    this.pairs?.set(pairKey(source, destination), link);
  }
}

function pairKey(source: Entity, destination: Entity): number {
  return slotOf(source) * MAX_SLOTS + slotOf(destination);
}
