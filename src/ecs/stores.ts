import { encode, type Value } from './fields.ts';
import type { Column, Memory } from './memory.ts';
import { MAX_FIELDS, type Property } from './property.ts';

/** In a row's marks: the holder has the property. */
export const PRESENT = 1 << MAX_FIELDS;
/** In a row's marks: the search for inherited values ends at this holder. */
export const CUT = 1 << (MAX_FIELDS + 1);

/** The own values of one property in one world. Row 0 is never used, and stands for "none". */
export abstract class Store {
  readonly columns: readonly Column[];
  /** For each row, a bit for each field that the holder sets itself, with `PRESENT` and `CUT`. */
  readonly marks: Column;
  readonly defaults: Float64Array;
  /** The same by name. A copy of it is much quicker to make than an object that is built key by key. */
  readonly initials: Readonly<Record<string, Value>>;

  constructor(
    memory: Memory,
    readonly property: Property,
    /** Its bit in an entity's mask. */
    readonly ordinal: number,
  ) {
    this.columns = property.fields.map(() => memory.floats());
    this.marks = memory.integers();
    this.defaults = Float64Array.from(property.fields, ({ initial }) => encode(memory, initial));
    this.initials = Object.fromEntries(property.fields.map(({ name, initial }) => [name, initial]));
  }

  abstract rowOf(slot: number): number;
  /** Makes a row for a slot that has no marks. */
  abstract claim(slot: number): number;
  abstract release(slot: number): void;

  marksOf(slot: number): number {
    return this.marks.get(this.rowOf(slot));
  }

  /** Whether rows may have come, gone or moved, when these columns have changed. */
  isRearranged(changed: ReadonlySet<Column>): boolean {
    return changed.has(this.marks);
  }

  rebuild(): void {}
}

class DirectStore extends Store {
  rowOf(slot: number): number {
    return slot;
  }

  claim(slot: number): number {
    return slot;
  }

  release(slot: number): void {
    this.marks.set(slot, 0);
  }
}

/** Rows with no gaps between them. */
abstract class DenseStore extends Store {
  /** The slot that holds each row. Entry 0 counts the rows. */
  protected readonly holders: Column;

  constructor(memory: Memory, property: Property, ordinal: number) {
    super(memory, property, ordinal);
    this.holders = memory.integers();
  }

  protected abstract point(slot: number, row: number): void;

  override isRearranged(changed: ReadonlySet<Column>): boolean {
    return changed.has(this.marks) || changed.has(this.holders);
  }

  claim(slot: number): number {
    const row = this.holders.bump(0) + 1;
    this.holders.set(row, slot);
    this.point(slot, row);
    return row;
  }

  release(slot: number): void {
    const row = this.rowOf(slot);
    const last = this.holders.bump(0, -1);
    for (const column of this.columns) column.set(row, column.get(last));
    this.marks.set(row, this.marks.get(last));
    this.marks.set(last, 0);
    this.holders.set(row, this.holders.get(last));
    this.point(this.holders.get(row), row);
    this.point(slot, 0);
  }
}

class PackedStore extends DenseStore {
  private readonly rows: Column;

  constructor(memory: Memory, property: Property, ordinal: number) {
    super(memory, property, ordinal);
    this.rows = memory.integers();
  }

  rowOf(slot: number): number {
    return this.rows.get(slot);
  }

  protected point(slot: number, row: number): void {
    this.rows.set(slot, row);
  }
}

/** Keeps nothing for entities that lack the property. */
class SparseStore extends DenseStore {
  private readonly rows = new Map<number, number>();

  rowOf(slot: number): number {
    return this.rows.get(slot) ?? 0;
  }

  protected point(slot: number, row: number): void {
    if (row === 0) this.rows.delete(slot);
    else this.rows.set(slot, row);
  }

  override rebuild(): void {
    this.rows.clear();
    for (let row = 1; row <= this.holders.get(0); row++) this.rows.set(this.holders.get(row), row);
  }
}

const STORES = { direct: DirectStore, packed: PackedStore, sparse: SparseStore };

export function createStore(memory: Memory, property: Property, ordinal: number): Store {
  return new STORES[property.storage](memory, property, ordinal);
}
