import { slotOf, type Entity } from './entity.ts';
import type { NumberSpecs } from './fields.ts';
import { PRESENT } from './marks.ts';
import type { Property } from './property.ts';
import type { Store } from './store.ts';
import type { IndexRange } from './table.ts';

/**
 * A property's raw columns, indexed by slot. They are valid until the world is changed in another way, or a snapshot or
 * moment is taken. They may hold -0, which `get` reads as 0.
 */
type Columns<S extends NumberSpecs, C = Float64Array> = { readonly [K in keyof S]: C };

/** The result of checking one store. It stays valid until the store loses a row or its columns grow. */
interface CachedColumns {
  /** The marks that every member had. */
  readonly marks: number;
  readonly removalCount: number;
  readonly columns: readonly Float64Array[];
  readonly byName: Columns<NumberSpecs>;
}

/** A list of entities for bulk reads and writes, by loops over the raw columns of `direct`, uninherited properties. */
export class Batch {
  /** The members' slots, in their order, as runs of consecutive ones. */
  readonly runs: readonly IndexRange[];
  private readonly cached: CachedColumns[] = [];

  constructor(
    private readonly stores: readonly Store[],
    readonly members: readonly Entity[],
  ) {
    const runs: { from: number; to: number }[] = [];
    for (const slot of members.map(slotOf)) {
      const last = runs.at(-1);
      if (last?.to === slot) last.to++;
      else runs.push({ from: slot, to: slot + 1 });
    }
    this.runs = runs;
  }

  /** Returns the property's columns for reading. Every member must have the property. */
  read<S extends NumberSpecs>(property: Property<S>): Columns<S, ArrayLike<number>> {
    return this.open(this.stores[property.id], PRESENT, false) as Columns<S>;
  }

  /**
   * Returns the property's columns for writing. Every member gets each field as an own value, and counts as changed.
   * The caller must write only the members' slots.
   */
  write<S extends NumberSpecs>(property: Property<S>): Columns<S> {
    const store = this.stores[property.id];
    const columns = this.open(store, PRESENT | ((1 << store.fields.length) - 1), true);
    store.touchAll(this.members, this.runs);
    return columns as Columns<S>;
  }

  private open(store: Store, marks: number, mayAdd: boolean): Columns<NumberSpecs> {
    const last = this.cached.at(store.ordinal);
    const isValid =
      last?.removalCount === store.removalCount && last.columns === store.values.columns && !(marks & ~last.marks);
    return (isValid ? last : (this.cached[store.ordinal] = this.check(store, marks, mayAdd))).byName;
  }

  private check(store: Store, marks: number, mayAdd: boolean): CachedColumns {
    const { name } = store.property;
    if (!store.isRaw) throw new Error(`${name} has no raw columns, since it is inherited or not direct.`);
    for (const member of this.members) {
      if (mayAdd) store.mark(member, store.rowOf(member), marks);
      if (marks & ~store.marksOf(member)) throw new Error(`A member of the batch is gone, or has no ${name}.`);
    }
    const { columns } = store.values;
    const byName = Object.fromEntries(store.fields.map((field) => [field.name, columns[field.index]]));
    return { marks, removalCount: store.removalCount, columns, byName };
  }
}
