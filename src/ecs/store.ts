import type { Allocator } from './allocator.ts';
import type { BitMasks } from './bit-masks.ts';
import type { ChangeLog } from './change-log.ts';
import { NOBODY, isType, slotOf, type Entity } from './entity.ts';
import { encode, type Field, type Value } from './fields.ts';
import { FreeList } from './free-list.ts';
import { CUT, PRESENT } from './marks.ts';
import type { Memory } from './memory.ts';
import type { Property } from './property.ts';
import { RowIndex } from './row-index.ts';
import type { IndexRange, Records, Table, Values } from './table.ts';

const enum Cell {
  Holder,
  Marks,
}

/** What the stores of a world share. */
export interface StoreContext {
  readonly memory: Memory;
  readonly entities: Allocator;
  /** For each holder, a bit for each store in which it has ever had a row. */
  readonly owned: BitMasks;
  readonly structuralChanges: ChangeLog;
  readonly valueChanges: ChangeLog;
  /** Called when a type changes. Such a change is not logged, because it may affect any entity. */
  readonly onTypeChange: () => void;
}

/** The storage of one property in one world. It holds own values only. Row 0 stands for "none", and has no marks. */
export class Store {
  readonly values: Values;
  readonly defaults: Float64Array;
  /** The defaults by field name. Copying this object is much faster than building one key by key. */
  readonly defaultsByName: Readonly<Record<string, Value>>;
  /** Copied from the property. Each property has a different hidden class, so reads from it are slow. */
  readonly fields: readonly Field[];
  readonly inherited: boolean;
  /** Whether the columns can be read directly: rows are slots, and an unset field holds its default. */
  readonly isRaw: boolean;
  /** A counter that rises whenever a holder may have lost a mark. It invalidates what batches have cached. */
  removalCount = 0;
  private readonly watched: boolean;
  private readonly records: Records;
  private readonly freeRows: FreeList;
  /** Maps slots to rows. `direct` storage has none, because its rows are the slots. */
  private readonly index: RowIndex | undefined;

  constructor(
    private readonly context: StoreContext,
    readonly property: Property,
    /** This store's bit in `owned`. */
    readonly ordinal: number,
  ) {
    const { memory } = context;
    const { fields, storage } = property;
    this.values = memory.values(fields.length);
    this.defaults = Float64Array.from(fields, ({ initial }) => encode(memory, initial));
    this.defaultsByName = Object.fromEntries(fields.map(({ name, initial }) => [name, initial]));
    this.fields = fields;
    this.inherited = property.inherited;
    this.isRaw = storage === 'direct' && !property.inherited;
    this.watched = property.watched;
    this.records = memory.records(2);
    this.freeRows = new FreeList(this.records);
    this.index = storage === 'direct' ? undefined : new RowIndex(storage === 'sparse');
  }

  /** The entity's row, or 0. A row stores its holder's id, so a destroyed entity gets 0 even if its slot is reused. */
  rowOf(entity: Entity): number {
    const { index, records } = this;
    const row = index === undefined ? slotOf(entity) : index.get(slotOf(entity));
    return row < records.rows && records.cells[2 * row + Cell.Holder] === entity ? row : 0;
  }

  marksAt(row: number): number {
    return this.records.cells[2 * row + Cell.Marks];
  }

  marksOf(entity: Entity): number {
    return this.marksAt(this.rowOf(entity));
  }

  set(entity: Entity, index: number, stored: number): void {
    let row = this.rowOf(entity);
    if ((this.marksAt(row) & (1 << index)) === 0) row = this.mark(entity, row, PRESENT | (1 << index));
    else if (this.values.columns[index][row] === stored) return;
    if (row === 0) return;
    this.values.touch(row);
    this.values.columns[index][row] = stored;
    this.logValueChange(entity);
  }

  /** Sets the leading fields in one write. They must be numbers. */
  setNumbers(entity: Entity, numbers: readonly number[]): void {
    if (numbers.length > this.fields.length) throw new Error(`Too many numbers for ${this.property.name}.`);
    const bits = PRESENT | ((1 << numbers.length) - 1);
    let row = this.rowOf(entity);
    if (bits & ~this.marksAt(row)) row = this.mark(entity, row, bits);
    else if (this.holdsNumbers(row, numbers)) return;
    if (row === 0) return;
    this.values.touch(row);
    const { columns } = this.values;
    for (let index = 0; index < numbers.length; index++) columns[index][row] = numbers[index];
    this.logValueChange(entity);
  }

  /**
   * Sets marks on the entity's row, allocating one if `currentRow` is 0. Returns the row, or 0 for a destroyed entity.
   */
  mark(entity: Entity, currentRow: number, bits: number): number {
    const before = this.marksAt(currentRow);
    if ((bits & ~before) === 0) return currentRow;
    const row = currentRow || this.allocateRow(entity);
    if (row === 0) return 0;
    const cells = this.records.open(row);
    cells[2 * row + Cell.Holder] = entity;
    cells[2 * row + Cell.Marks] = before | bits;
    if (bits & ~before & (PRESENT | CUT)) this.logStructuralChange(entity);
    return row;
  }

  /** Tells the journal and the caches that these holders' values are being written raw. */
  touchAll(holders: readonly Entity[], rows: readonly IndexRange[]): void {
    for (const span of rows) this.values.touchAll(span);
    if (this.watched) this.context.valueChanges.recordAll(holders);
  }

  remove(entity: Entity): void {
    const row = this.rowOf(entity);
    if (row === 0) return;
    const cells = this.records.open(row);
    cells[2 * row + Cell.Holder] = NOBODY;
    cells[2 * row + Cell.Marks] = 0;
    this.removalCount++;
    if (this.index !== undefined) this.freeRows.release(row);
    this.logStructuralChange(entity);
  }

  /**
   * Rebuilds the indexes after a restore or a delta has replaced tables. Returns whether any holder may have gained or
   * lost the property.
   */
  syncCaches(replaced: ReadonlySet<Table>): boolean {
    const { index, records } = this;
    if (!replaced.has(records)) return false;
    this.values.reserve(records.rows);
    this.removalCount++;
    if (index) this.freeRows.rebuild();
    for (let row = 1; row < records.rows; row++) {
      const holder = records.cells[2 * row + Cell.Holder];
      if (holder !== NOBODY) this.register(slotOf(holder), row);
    }
    return true;
  }

  private allocateRow(entity: Entity): number {
    if (!this.context.entities.exists(entity)) return 0;
    const slot = slotOf(entity);
    const row = this.index === undefined ? slot : this.freeRows.allocate();
    this.register(slot, row);
    if (this.isRaw) this.writeDefaults(row);
    return row;
  }

  private register(slot: number, row: number): void {
    this.index?.set(slot, row);
    this.context.owned.set(slot, this.ordinal);
  }

  private writeDefaults(row: number): void {
    const { defaults, values } = this;
    values.touch(row);
    for (let index = 0; index < defaults.length; index++) values.columns[index][row] = defaults[index];
  }

  private holdsNumbers(row: number, numbers: readonly number[]): boolean {
    const { columns } = this.values;
    for (let index = 0; index < numbers.length; index++) if (columns[index][row] !== numbers[index]) return false;
    return true;
  }

  private logStructuralChange(entity: Entity): void {
    if (isType(entity)) this.context.onTypeChange();
    else this.context.structuralChanges.record(entity);
  }

  private logValueChange(entity: Entity): void {
    if (isType(entity)) this.context.onTypeChange();
    else if (this.watched) this.context.valueChanges.record(entity);
  }
}
