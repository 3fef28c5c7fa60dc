export type Numbers = Float64Array | Int32Array;

/** One mark covers 2³ values. */
const MARK_SHIFT = 3;
const FIRST_LENGTH = 1 << MARK_SHIFT;

/** The same memory, as 32-bit words. */
export function wordsOf(numbers: Numbers): Int32Array {
  return numbers instanceof Int32Array ? numbers : new Int32Array(numbers.buffer);
}

/** Who has not yet seen a column's last write. */
const JOURNAL = 1;
const SNAPSHOT = 2;
const BOTH = JOURNAL | SNAPSHOT;

/** A growing array that reads 0 where nothing was written, and marks every write for the journal. */
export abstract class Column<N extends Numbers = Numbers> {
  /** The same memory as `data`. */
  words: Int32Array;
  protected marks = new Uint8Array(1);
  protected unseen = SNAPSHOT;
  /** What it held at the last snapshot or restore. Snapshots share it until the next write. */
  private copy: Numbers | undefined;

  /** @param written The columns of its memory that have any mark. */
  constructor(
    public data: N,
    readonly number: number,
    private readonly written: Column[],
  ) {
    this.words = wordsOf(data);
  }

  /** Clears the marks, and tells which 32-bit words each one covered. */
  takeMarks(visit: (from: number, to: number) => void): void {
    const { marks } = this;
    const span = this.words.length / marks.length;
    for (let mark = 0; mark < marks.length; mark++) {
      if (marks[mark] === 0) continue;
      marks[mark] = 0;
      visit(mark * span, (mark + 1) * span);
    }
    this.unseen &= ~JOURNAL;
  }

  /** XORs one 32-bit word. */
  flip(word: number, xor: number): void {
    const index = word >> (this.data.BYTES_PER_ELEMENT >> 3);
    if (index >= this.data.length) this.grow(index + 1);
    this.words[word] ^= xor;
    this.marks[index >> MARK_SHIFT] = 1;
    if (this.unseen !== BOTH) this.noteWritten();
  }

  snapshot(): Numbers {
    if (this.unseen & SNAPSHOT || !this.copy) this.copy = this.data.slice();
    this.unseen &= ~SNAPSHOT;
    return this.copy;
  }

  /** False if it is known to hold these values already. */
  restore(values: Numbers): boolean {
    if (values === this.copy && !(this.unseen & SNAPSHOT)) return false;
    if (values.length > this.data.length) this.grow(values.length);
    this.data.set(values);
    this.data.fill(0, values.length);
    this.marks.fill(1);
    this.noteWritten();
    this.unseen = JOURNAL;
    this.copy = values;
    return true;
  }

  protected abstract allocate(length: number): N;

  protected noteWritten(): void {
    if (!(this.unseen & JOURNAL)) this.written.push(this);
    this.unseen = BOTH;
  }

  protected grow(needed: number): void {
    let length = this.data.length;
    while (length < needed) length *= 2;
    const data = this.allocate(length);
    const marks = new Uint8Array(length >> MARK_SHIFT);
    data.set(this.data);
    marks.set(this.marks);
    this.data = data;
    this.words = wordsOf(data);
    this.marks = marks;
  }
}

// Each kind has its own `get` and `set`, so that the engine compiles them for one kind of array.

export class Floats extends Column<Float64Array> {
  constructor(number: number, written: Column[]) {
    super(new Float64Array(FIRST_LENGTH), number, written);
  }

  get(index: number): number {
    return index < this.data.length ? this.data[index] : 0;
  }

  set(index: number, value: number): void {
    if (index >= this.data.length) this.grow(index + 1);
    this.data[index] = value;
    this.marks[index >> MARK_SHIFT] = 1;
    if (this.unseen !== BOTH) this.noteWritten();
  }

  protected allocate(length: number): Float64Array {
    return new Float64Array(length);
  }
}

export class Integers extends Column<Int32Array> {
  constructor(number: number, written: Column[]) {
    super(new Int32Array(FIRST_LENGTH), number, written);
  }

  get(index: number): number {
    return index < this.data.length ? this.data[index] : 0;
  }

  set(index: number, value: number): void {
    if (index >= this.data.length) this.grow(index + 1);
    this.data[index] = value;
    this.marks[index >> MARK_SHIFT] = 1;
    if (this.unseen !== BOTH) this.noteWritten();
  }

  /** Adds to a value, and gives what it was before. */
  bump(index: number, by = 1): number {
    const before = this.get(index);
    this.set(index, before + by);
    return before;
  }

  protected allocate(length: number): Int32Array {
    return new Int32Array(length);
  }
}
