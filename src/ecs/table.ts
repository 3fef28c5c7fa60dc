export type Numbers = Float64Array | Int32Array;

/** One dirty flag covers a block of 2³ rows. */
const BLOCK_SHIFT = 3;

/** Views the same memory as 32-bit words. */
export function wordsOf(numbers: Numbers): Int32Array {
  return numbers instanceof Int32Array ? numbers : new Int32Array(numbers.buffer);
}

/** Returns a longer copy, padded with zeros. */
export function growWords(words: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const longer = new Int32Array(length);
  longer.set(words);
  return longer;
}

/** A half-open range: it includes `from` and excludes `to`. */
export interface IndexRange {
  readonly from: number;
  readonly to: number;
}

/** A table's identity within its `Memory`. */
export interface TableInfo {
  readonly number: number;
  /** The index of the table's first column among all columns of the memory. */
  readonly firstColumn: number;
  /** Called at the first write, and at the first after each `rearmOnWrite`. */
  readonly onWrite: (table: Table) => void;
}

/**
 * Typed-array columns that grow together and start as zeros. Call `touch` before writing a row, so that the journal
 * sees the write.
 */
export class Table<N extends Numbers = Numbers> {
  /** How many rows may be read. It never falls, and the columns may be longer. */
  rows = 1;
  /** The arrays are replaced when the table grows. */
  columns: readonly N[];
  /** The same memory as `columns`. */
  words: readonly Int32Array[];
  private dirty = new Uint8Array(1);
  private hasNotified = false;

  /** @param width How many cells of a column make one row. */
  constructor(
    readonly info: TableInfo,
    private readonly Column: new (lengthOrValues: number | Numbers) => N,
    count: number,
    readonly width = 1,
  ) {
    this.columns = Array.from({ length: count }, () => new Column(width << BLOCK_SHIFT));
    this.words = this.columns.map(wordsOf);
  }

  touch(row: number): void {
    if (row >= this.rows) this.reserve(row + 1);
    this.dirty[row >> BLOCK_SHIFT] = 1;
    if (!this.hasNotified) this.notify();
  }

  touchAll({ from, to }: IndexRange): void {
    this.touch(to - 1);
    this.dirty.fill(1, from >> BLOCK_SHIFT, to >> BLOCK_SHIFT);
  }

  reserve(rows: number): void {
    if (rows > this.rows) this.rows = rows;
    if (rows > this.dirty.length << BLOCK_SHIFT) this.grow();
  }

  rearmOnWrite(): void {
    this.hasNotified = false;
  }

  /**
   * Clears the dirty flags, and returns the ranges of 32-bit words that they covered. The ranges apply to every column.
   */
  takeDirtyRanges(): IndexRange[] {
    const { dirty } = this;
    const size = (this.words[0]?.length ?? 0) / dirty.length;
    const spans: IndexRange[] = [];
    for (let block = 0; block <= (this.rows - 1) >> BLOCK_SHIFT; block++) {
      if (dirty[block] === 0) continue;
      dirty[block] = 0;
      spans.push({ from: block * size, to: (block + 1) * size });
    }
    return spans;
  }

  /** XORs one 32-bit word. */
  xorWord(column: number, word: number, xor: number): void {
    this.touch(Math.floor((4 * word) / (this.width * this.columns[column].BYTES_PER_ELEMENT)));
    this.words[column][word] ^= xor;
  }

  copy(): Numbers[] {
    return this.columns.map((column) => new this.Column(column.subarray(0, this.rows * this.width)));
  }

  restore(copy: readonly Numbers[]): void {
    const length = copy.at(0)?.length ?? 0;
    this.touchAll({ from: 0, to: Math.max(this.rows, length / this.width) });
    this.columns.forEach((column, index) => column.fill(0, length, this.rows * this.width).set(copy[index]));
  }

  protected grow(): void {
    const dirty = new Uint8Array(Math.max(2 * this.dirty.length, (this.rows >> BLOCK_SHIFT) + 1));
    dirty.set(this.dirty);
    this.dirty = dirty;
    this.columns = this.columns.map((old) => {
      const column = new this.Column((dirty.length << BLOCK_SHIFT) * this.width);
      column.set(old);
      return column;
    });
    this.words = this.columns.map(wordsOf);
  }

  private notify(): void {
    this.hasNotified = true;
    this.info.onWrite(this);
  }
}

/** The values of a property or a flavor: a column for each field. */
export type Values = Table<Float64Array>;

/** A table for bookkeeping. Each row's integers are interleaved in one column, because they are used together. */
export class Records extends Table<Int32Array> {
  /** The only column. */
  cells: Int32Array;

  constructor(seat: TableInfo, width: number) {
    super(seat, Int32Array, 1, width);
    this.cells = this.columns[0];
  }

  /** Touches a row, and returns the array in which to write it. */
  open(row: number): Int32Array {
    this.touch(row);
    return this.cells;
  }

  protected override grow(): void {
    super.grow();
    this.cells = this.columns[0];
  }
}
