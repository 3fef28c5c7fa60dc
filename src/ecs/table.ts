export type Numbers = Float64Array | Int32Array;

/** One mark covers 2³ rows. */
const MARK_SHIFT = 3;

/** The same memory, as 32-bit words. */
export function wordsOf(numbers: Numbers): Int32Array {
  return numbers instanceof Int32Array ? numbers : new Int32Array(numbers.buffer);
}

export function lengthened(words: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const longer = new Int32Array(length);
  longer.set(words);
  return longer;
}

/** `to` is left out. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** Where a table stands in its memory. */
export interface Seat {
  readonly number: number;
  /** The number of its first column, among all columns. */
  readonly first: number;
  /** Told of the first write, and of the first after each `expectWrite`. */
  readonly onWrite: (table: Table) => void;
}

/** Columns that grow together, and start as zeros. A row must be touched before it is written, for the journal. */
export class Table<N extends Numbers = Numbers> {
  /** How many rows may be read. It never falls, and the columns may be longer. */
  rows = 1;
  /** They are replaced as the table grows. */
  columns: readonly N[];
  /** The same memory as `columns`. */
  words: readonly Int32Array[];
  private marks = new Uint8Array(1);
  private hasTold = false;

  /** @param width How many cells of a column make one row. */
  constructor(
    readonly seat: Seat,
    private readonly Column: new (lengthOrValues: number | Numbers) => N,
    count: number,
    readonly width = 1,
  ) {
    this.columns = Array.from({ length: count }, () => new Column(width << MARK_SHIFT));
    this.words = this.columns.map(wordsOf);
  }

  touch(row: number): void {
    if (row >= this.rows) this.reserve(row + 1);
    this.marks[row >> MARK_SHIFT] = 1;
    if (!this.hasTold) this.tell();
  }

  touchAll({ from, to }: Span): void {
    this.touch(to - 1);
    this.marks.fill(1, from >> MARK_SHIFT, to >> MARK_SHIFT);
  }

  reserve(rows: number): void {
    if (rows > this.rows) this.rows = rows;
    if (rows > this.marks.length << MARK_SHIFT) this.grow();
  }

  expectWrite(): void {
    this.hasTold = false;
  }

  /** Clears the marks, and tells which words each one covered, in every column alike. */
  takeMarks(): Span[] {
    const { marks } = this;
    const size = (this.words[0]?.length ?? 0) / marks.length;
    const spans: Span[] = [];
    for (let mark = 0; mark <= (this.rows - 1) >> MARK_SHIFT; mark++) {
      if (marks[mark] === 0) continue;
      marks[mark] = 0;
      spans.push({ from: mark * size, to: (mark + 1) * size });
    }
    return spans;
  }

  /** XORs one 32-bit word. */
  flip(column: number, word: number, xor: number): void {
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
    const marks = new Uint8Array(Math.max(2 * this.marks.length, (this.rows >> MARK_SHIFT) + 1));
    marks.set(this.marks);
    this.marks = marks;
    this.columns = this.columns.map((old) => {
      const column = new this.Column((marks.length << MARK_SHIFT) * this.width);
      column.set(old);
      return column;
    });
    this.words = this.columns.map(wordsOf);
  }

  private tell(): void {
    this.hasTold = true;
    this.seat.onWrite(this);
  }
}

/** The values of a property or a flavor: a column for each field. */
export type Values = Table<Float64Array>;

/** Bookkeeping: a few integers for each row, side by side, since they are used together. */
export class Records extends Table<Int32Array> {
  /** Its one column. */
  cells: Int32Array;

  constructor(seat: Seat, width: number) {
    super(seat, Int32Array, 1, width);
    this.cells = this.columns[0];
  }

  /** Touches a row, and gives the cells to write it in. */
  open(row: number): Int32Array {
    this.touch(row);
    return this.cells;
  }

  protected override grow(): void {
    super.grow();
    this.cells = this.columns[0];
  }
}
