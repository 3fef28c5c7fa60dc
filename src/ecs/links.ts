import type { Allocator } from './allocator.ts';
import { Chains } from './chains.ts';
import type { Column, Floats, Integers } from './column.ts';
import { MAX_SLOTS, NOBODY, slotOf, type Entity } from './entity.ts';
import { decode, encode, type Field, type FieldSpecs, type Value, type ValuesOf } from './fields.ts';
import type { Flavor } from './flavor.ts';
import type { Masks } from './masks.ts';
import type { Memory } from './memory.ts';

/** A row of one flavor, good until that link is removed. Never store one. */
export type Link = number;

export const NO_LINK: Link = 0;

const ROWS_USED = 0;
const FIRST_FREE = 1;

/** The links of one flavor in one world. Every list comes oldest first, and is safe to keep while links change. */
export class Links<S extends FieldSpecs = FieldSpecs> {
  private readonly counters: Integers;
  private readonly sources: Integers;
  private readonly destinations: Integers;
  private readonly data: readonly Floats[];
  private readonly outgoing: Chains;
  private readonly incoming: Chains;
  private readonly every: Chains;
  private readonly pairs: Map<number, Link> | undefined;
  /** The flavor's own, which are slow to read there, since each flavor is an object of another shape. */
  private readonly fields: readonly Field[];
  private readonly repeats: boolean;
  private readonly oneDestination: boolean;
  private readonly oneSource: boolean;

  constructor(
    private readonly memory: Memory,
    private readonly entities: Allocator,
    readonly flavor: Flavor<S>,
    /** Both ends of a link get this flavor's bit there. */
    private readonly linked: Masks,
    private readonly ordinal: number,
    /** Told the source of each link that comes, goes or changes. */
    private readonly onChange?: (source: Entity) => void,
  ) {
    this.counters = memory.integers();
    this.sources = memory.integers();
    this.destinations = memory.integers();
    this.data = flavor.fields.map(() => memory.floats());
    this.outgoing = new Chains(memory);
    this.incoming = new Chains(memory);
    this.every = new Chains(memory);
    this.pairs = flavor.indexes.includes('pair') && !flavor.repeats ? new Map() : undefined;
    this.fields = flavor.fields;
    this.repeats = flavor.repeats;
    this.oneDestination = flavor.cardinality.endsWith('one');
    this.oneSource = flavor.cardinality.startsWith('one');
  }

  /** Gives `NO_LINK` if either end is gone. */
  add(source: Entity, destination: Entity, data?: Partial<ValuesOf<S>>): Link {
    if (!this.entities.exists(source) || !this.entities.exists(destination)) return NO_LINK;
    const link = (this.repeats ? NO_LINK : this.find(source, destination)) || this.insert(source, destination);
    if (data) {
      for (const { name, index } of this.fields) {
        const value = Object.hasOwn(data, name) ? data[name] : undefined;
        if (value !== undefined) this.data[index].set(link, encode(this.memory, value));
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
    this.pairs?.delete(pairKey(source, destination));
    this.sources.set(link, NOBODY);
    this.destinations.set(link, NOBODY);
    this.every.next.set(link, this.counters.get(FIRST_FREE));
    this.counters.set(FIRST_FREE, link);
    this.onChange?.(source);
  }

  removeFrom(source: Entity): void {
    for (let link = this.firstFrom(source); link !== NO_LINK; link = this.firstFrom(source)) this.remove(link);
  }

  removeTo(destination: Entity): void {
    for (let link = this.firstTo(destination); link !== NO_LINK; link = this.firstTo(destination)) this.remove(link);
  }

  find(source: Entity, destination: Entity): Link {
    if (!this.entities.exists(source) || !this.entities.exists(destination)) return NO_LINK;
    if (this.pairs) return this.pairs.get(pairKey(source, destination)) ?? NO_LINK;
    if (this.oneSource) return this.origin(destination) === source ? this.firstTo(destination) : NO_LINK;
    let link = this.firstFrom(source);
    while (link !== NO_LINK && this.destination(link) !== destination) link = this.outgoing.next.get(link);
    return link;
  }

  firstFrom(source: Entity): Link {
    return this.entities.exists(source) ? this.outgoing.first.get(slotOf(source)) : NO_LINK;
  }

  firstTo(destination: Entity): Link {
    return this.entities.exists(destination) ? this.incoming.first.get(slotOf(destination)) : NO_LINK;
  }

  from(source: Entity): Link[] {
    return this.entities.exists(source) ? this.outgoing.list(slotOf(source)) : [];
  }

  to(destination: Entity): Link[] {
    return this.entities.exists(destination) ? this.incoming.list(slotOf(destination)) : [];
  }

  all(): Link[] {
    return this.every.list(0);
  }

  source(link: Link): Entity {
    return this.sources.get(link);
  }

  destination(link: Link): Entity {
    return this.destinations.get(link);
  }

  /** Where the first link from `source` leads, or `NOBODY`. */
  target(source: Entity): Entity {
    return this.destination(this.firstFrom(source));
  }

  targets(source: Entity): Entity[] {
    const targets: Entity[] = [];
    for (let link = this.firstFrom(source); link !== NO_LINK; link = this.outgoing.next.get(link))
      targets.push(this.destination(link));
    return targets;
  }

  /** Where the first link to `destination` comes from, or `NOBODY`. */
  origin(destination: Entity): Entity {
    return this.source(this.firstTo(destination));
  }

  /** `NO_LINK` reads as the default. */
  get<T extends Value>(link: Link, field: Field<T>): T {
    return link === NO_LINK ? field.initial : decode(this.memory, field, this.data[field.index].get(link));
  }

  /** Every field at once. */
  read(link: Link): ValuesOf<S> {
    const values: Record<string, Value> = {};
    for (const field of this.fields) values[field.name] = this.get(link, field);
    return values as ValuesOf<S>;
  }

  set<T extends Value>(link: Link, field: Field<T>, value: T): void {
    if (this.source(link) === NOBODY) return;
    this.data[field.index].set(link, encode(this.memory, value));
    this.onChange?.(this.source(link));
  }

  /** Whether links may have come, gone or changed places, when these columns have changed. */
  isRearranged(changed: ReadonlySet<Column>): boolean {
    return [this.sources, this.destinations, this.outgoing.first, this.outgoing.next].some((each) => changed.has(each));
  }

  hasNewData(changed: ReadonlySet<Column>): boolean {
    return this.data.some((column) => changed.has(column));
  }

  rebuild(): void {
    if (!this.pairs) return;
    this.pairs.clear();
    for (const link of this.all()) this.pairs.set(pairKey(this.source(link), this.destination(link)), link);
  }

  private insert(source: Entity, destination: Entity): Link {
    if (this.oneDestination) this.removeFrom(source);
    if (this.oneSource) this.removeTo(destination);
    let link = this.counters.get(FIRST_FREE);
    if (link === NO_LINK) link = this.counters.bump(ROWS_USED) + 1;
    else this.counters.set(FIRST_FREE, this.every.next.get(link));
    this.sources.set(link, source);
    this.destinations.set(link, destination);
    for (const { index, initial } of this.fields) this.data[index].set(link, encode(this.memory, initial));
    this.outgoing.append(slotOf(source), link);
    this.incoming.append(slotOf(destination), link);
    this.every.append(0, link);
    this.linked.raise(slotOf(source), this.ordinal);
    this.linked.raise(slotOf(destination), this.ordinal);
    this.pairs?.set(pairKey(source, destination), link);
    return link;
  }
}

function pairKey(source: Entity, destination: Entity): number {
  return slotOf(source) * MAX_SLOTS + slotOf(destination);
}
