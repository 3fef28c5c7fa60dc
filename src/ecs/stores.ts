import type { Column, Floats, Integers } from './column.ts';
import { encode, type Field, type Value } from './fields.ts';
import { lowestBit } from './masks.ts';
import type { Memory } from './memory.ts';
import { MAX_FIELDS, type Property } from './property.ts';

/** In a row's marks: the holder has the property. */
export const PRESENT = 1 << MAX_FIELDS;
/** In a row's marks: the search for inherited values ends at this holder. */
export const CUT = 1 << (MAX_FIELDS + 1);

/** A sparse store finds rows through pages of 2⁶ slots, and has only the pages that it needs. */
const PAGE_SHIFT = 6;
const PAGE_MASK = (1 << PAGE_SHIFT) - 1;
const NO_PAGE = new Int32Array(PAGE_MASK + 1);

/**
 * The own values of one property in one world. Row 0 is never used, and stands for "none". A direct store's rows are the
 * slots; the others have no gaps between theirs. It is one class, since every read comes through here and a choice of three is slow.
 */
export class Store {
  readonly columns: readonly Floats[];
  /** For each row, a bit for each field that the holder sets itself, with `PRESENT` and `CUT`. */
  readonly marks: Integers;
  readonly defaults: Float64Array;
  /** The same by name. A copy of it is much quicker to make than an object that is built key by key. */
  readonly initials: Readonly<Record<string, Value>>;
  /** The property's own, which are slow to read there, since each property is an object of another shape. */
  readonly fields: readonly Field[];
  readonly inherited: boolean;
  readonly watched: boolean;
  /** The slot that holds each row. Entry 0 counts the rows. None if it is direct. */
  private readonly holders: Integers | undefined;
  /** The row of each slot, if it is packed. */
  private readonly rows: Integers | undefined;
  private pages: Int32Array[] = [];

  constructor(
    memory: Memory,
    readonly property: Property,
    /** Its bit in an entity's mask. */
    readonly ordinal: number,
  ) {
    const { fields, storage } = property;
    this.columns = fields.map(() => memory.floats());
    this.marks = memory.integers();
    this.defaults = Float64Array.from(fields, ({ initial }) => encode(memory, initial));
    this.initials = Object.fromEntries(fields.map(({ name, initial }) => [name, initial]));
    this.fields = fields;
    this.inherited = property.inherited;
    this.watched = property.watched;
    this.holders = storage === 'direct' ? undefined : memory.integers();
    this.rows = storage === 'packed' ? memory.integers() : undefined;
  }

  rowOf(slot: number): number {
    if (this.rows !== undefined) return this.rows.get(slot);
    if (this.holders === undefined) return slot;
    return slot >> PAGE_SHIFT < this.pages.length ? this.pages[slot >> PAGE_SHIFT][slot & PAGE_MASK] : 0;
  }

  marksOf(slot: number): number {
    return this.marks.get(this.rowOf(slot));
  }

  /** Makes a row for a slot that has no marks. */
  claim(slot: number): number {
    if (this.holders === undefined) return slot;
    const row = this.holders.bump(0) + 1;
    this.holders.set(row, slot);
    this.point(slot, row);
    return row;
  }

  release(slot: number): void {
    const { holders, marks } = this;
    if (holders === undefined) return marks.set(slot, 0);
    const row = this.rowOf(slot);
    const last = holders.bump(0, -1);
    const moved = marks.get(last);
    // Only the fields that are marked mean anything.
    for (let bits = moved & (PRESENT - 1); bits !== 0; bits &= bits - 1) {
      const column = this.columns[lowestBit(bits)];
      column.set(row, column.get(last));
    }
    marks.set(row, moved);
    marks.set(last, 0);
    holders.set(row, holders.get(last));
    this.point(holders.get(row), row);
    this.point(slot, 0);
  }

  /** Whether rows may have come, gone or moved, when these columns have changed. */
  isRearranged(changed: ReadonlySet<Column>): boolean {
    return changed.has(this.marks) || (this.holders !== undefined && changed.has(this.holders));
  }

  rebuild(): void {
    const { holders } = this;
    if (!holders || this.rows) return;
    this.pages = [];
    for (let row = 1; row <= holders.get(0); row++) this.point(holders.get(row), row);
  }

  private point(slot: number, row: number): void {
    if (this.rows !== undefined) return this.rows.set(slot, row);
    const { pages } = this;
    const page = slot >> PAGE_SHIFT;
    while (pages.length <= page) pages.push(NO_PAGE);
    if (pages[page] === NO_PAGE) pages[page] = NO_PAGE.slice();
    pages[page][slot & PAGE_MASK] = row;
  }
}
