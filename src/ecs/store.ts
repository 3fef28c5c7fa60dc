import type { Allocator } from './allocator.ts';
import type { ChangeLog } from './change-log.ts';
import { NOBODY, isType, slotOf, type Entity } from './entity.ts';
import { encode, type Field, type Value } from './fields.ts';
import { CUT, PRESENT } from './marks.ts';
import type { Masks } from './masks.ts';
import type { Memory } from './memory.ts';
import type { Property } from './property.ts';
import { RowIndex } from './row-index.ts';
import { SpareRows } from './spare-rows.ts';
import type { Records, Span, Table, Values } from './table.ts';

const enum Cell {
  Holder,
  Marks,
}

/** What the stores of a world share. */
export interface Common {
  readonly memory: Memory;
  readonly entities: Allocator;
  /** A holder has the bit of each store in which it has had a row. */
  readonly owned: Masks;
  readonly reshaped: ChangeLog;
  readonly rewritten: ChangeLog;
  /** A change to a type goes into neither log, since it may change anyone. */
  readonly onTypeChange: () => void;
}

/** The own values of one property in one world. Row 0 stands for "none", and has no marks. */
export class Store {
  readonly values: Values;
  readonly defaults: Float64Array;
  /** The same by name. A copy of it is much quicker to make than an object that is built key by key. */
  readonly initials: Readonly<Record<string, Value>>;
  /** The property's own, which are slow to read there, since each property is an object of another shape. */
  readonly fields: readonly Field[];
  readonly inherited: boolean;
  /** Whether its columns are right as they stand: rows are slots, and a field that is not set holds its default. */
  readonly isRaw: boolean;
  /** Rises whenever a holder may have lost a mark. */
  losses = 0;
  private readonly watched: boolean;
  private readonly records: Records;
  private readonly spare: SpareRows;
  /** None if it is direct: its rows are then the slots. */
  private readonly index: RowIndex | undefined;

  constructor(
    private readonly common: Common,
    readonly property: Property,
    /** Its bit in `owned`. */
    readonly ordinal: number,
  ) {
    const { memory } = common;
    const { fields, storage } = property;
    this.values = memory.values(fields.length);
    this.defaults = Float64Array.from(fields, ({ initial }) => encode(memory, initial));
    this.initials = Object.fromEntries(fields.map(({ name, initial }) => [name, initial]));
    this.fields = fields;
    this.inherited = property.inherited;
    this.isRaw = storage === 'direct' && !property.inherited;
    this.watched = property.watched;
    this.records = memory.records(2);
    this.spare = new SpareRows(this.records);
    this.index = storage === 'direct' ? undefined : new RowIndex(storage === 'sparse');
  }

  /** A row names its holder, so one who is gone finds none. */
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
    this.noteRewritten(entity);
  }

  /** As `set` for each of the first fields, which must be numbers. */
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
    this.noteRewritten(entity);
  }

  /** Adds to the marks of the entity's row, or of a new one if that is 0. Gives the row, or 0 if the entity is gone. */
  mark(entity: Entity, held: number, bits: number): number {
    const before = this.marksAt(held);
    if ((bits & ~before) === 0) return held;
    const row = held || this.claim(entity);
    if (row === 0) return 0;
    const cells = this.records.open(row);
    cells[2 * row + Cell.Holder] = entity;
    cells[2 * row + Cell.Marks] = before | bits;
    if (bits & ~before & (PRESENT | CUT)) this.noteReshaped(entity);
    return row;
  }

  /** Tells the journal and the caches that these holders' values are being written raw. */
  touchAll(holders: readonly Entity[], rows: readonly Span[]): void {
    for (const span of rows) this.values.touchAll(span);
    if (this.watched) this.common.rewritten.noteAll(holders);
  }

  remove(entity: Entity): void {
    const row = this.rowOf(entity);
    if (row === 0) return;
    const cells = this.records.open(row);
    cells[2 * row + Cell.Holder] = NOBODY;
    cells[2 * row + Cell.Marks] = 0;
    this.losses++;
    if (this.index !== undefined) this.spare.giveBack(row);
    this.noteReshaped(entity);
  }

  /** Catches up with tables that have been replaced. Gives whether anyone may have gained or lost the property. */
  follow(replaced: ReadonlySet<Table>): boolean {
    const { index, records } = this;
    if (!replaced.has(records)) return false;
    this.values.reserve(records.rows);
    this.losses++;
    if (index) this.spare.rebuild();
    for (let row = 1; row < records.rows; row++) {
      const holder = records.cells[2 * row + Cell.Holder];
      if (holder !== NOBODY) this.register(slotOf(holder), row);
    }
    return true;
  }

  private claim(entity: Entity): number {
    if (!this.common.entities.exists(entity)) return 0;
    const slot = slotOf(entity);
    const row = this.index === undefined ? slot : this.spare.take();
    this.register(slot, row);
    if (this.isRaw) this.writeDefaults(row);
    return row;
  }

  private register(slot: number, row: number): void {
    this.index?.set(slot, row);
    this.common.owned.raise(slot, this.ordinal);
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

  private noteReshaped(entity: Entity): void {
    if (isType(entity)) this.common.onTypeChange();
    else this.common.reshaped.note(entity);
  }

  private noteRewritten(entity: Entity): void {
    if (isType(entity)) this.common.onTypeChange();
    else if (this.watched) this.common.rewritten.note(entity);
  }
}
