import { slotOf, type Entity } from './entity.ts';
import type { NumberSpecs } from './fields.ts';
import { PRESENT } from './marks.ts';
import type { Property } from './property.ts';
import type { Store } from './store.ts';
import type { Span } from './table.ts';

/**
 * Indexed by slot, and good until the next other change, snapshot or moment of the world.
 * They may hold -0, which `get` reads as 0.
 */
type Columns<S extends NumberSpecs, C = Float64Array> = { readonly [K in keyof S]: C };

/** What a batch last found in a store. It holds while the store loses no row, and its columns do not grow. */
interface Finding {
  /** Every member had these. */
  readonly marks: number;
  readonly losses: number;
  readonly columns: readonly Float64Array[];
  readonly byName: Columns<NumberSpecs>;
}

/** Entities whose values are read and written raw, in a loop over the columns of `direct`, uninherited properties. */
export class Batch {
  /** The members' slots, in their order, as runs of consecutive ones. */
  readonly runs: readonly Span[];
  private readonly findings: Finding[] = [];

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

  /** Every member must have the property. */
  read<S extends NumberSpecs>(property: Property<S>): Columns<S, ArrayLike<number>> {
    return this.open(this.stores[property.id], PRESENT, false) as Columns<S>;
  }

  /** Every member gets each field as its own, and counts as changed. Nobody else's values may be written. */
  write<S extends NumberSpecs>(property: Property<S>): Columns<S> {
    const store = this.stores[property.id];
    const columns = this.open(store, PRESENT | ((1 << store.fields.length) - 1), true);
    store.touchAll(this.members, this.runs);
    return columns as Columns<S>;
  }

  private open(store: Store, marks: number, mayGive: boolean): Columns<NumberSpecs> {
    const last = this.findings.at(store.ordinal);
    const stands = last?.losses === store.losses && last.columns === store.values.columns && !(marks & ~last.marks);
    return (stands ? last : (this.findings[store.ordinal] = this.check(store, marks, mayGive))).byName;
  }

  private check(store: Store, marks: number, mayGive: boolean): Finding {
    const { name } = store.property;
    if (!store.isRaw) throw new Error(`${name} has no raw columns, since it is inherited or not direct.`);
    for (const member of this.members) {
      if (mayGive) store.mark(member, store.rowOf(member), marks);
      if (marks & ~store.marksOf(member)) throw new Error(`A member of the batch is gone, or has no ${name}.`);
    }
    const { columns } = store.values;
    const byName = Object.fromEntries(store.fields.map((field) => [field.name, columns[field.index]]));
    return { marks, losses: store.losses, columns, byName };
  }
}
