import { eachWord, type Delta } from './delta.ts';

type Numbers = Float64Array | Int32Array;

/** One mark covers 2³ values. */
const MARK_SHIFT = 3;
const FIRST_LENGTH = 1 << MARK_SHIFT;

/** The same memory, as 32-bit words. */
export function wordsOf(numbers: Numbers): Int32Array {
  return numbers instanceof Int32Array ? numbers : new Int32Array(numbers.buffer);
}

/** A growing array that reads 0 where nothing was written, and marks every write for the journal. */
export class Column {
  data: Numbers;
  /** Whether any mark is set. */
  written = false;
  private marks = new Uint8Array(1);

  constructor(private readonly Kind: new (length: number) => Numbers) {
    this.data = new Kind(FIRST_LENGTH);
  }

  get(index: number): number {
    return index < this.data.length ? this.data[index] : 0;
  }

  set(index: number, value: number): void {
    if (index >= this.data.length) this.grow(index + 1);
    this.data[index] = value;
    this.marks[index >> MARK_SHIFT] = 1;
    this.written = true;
  }

  /** Adds to a value, and gives what it was before. */
  bump(index: number, by = 1): number {
    const before = this.get(index);
    this.set(index, before + by);
    return before;
  }

  /** Clears the marks, and tells which 32-bit words each one covered. */
  takeMarks(visit: (from: number, to: number) => void): void {
    const { marks } = this;
    const span = (this.data.BYTES_PER_ELEMENT >> 2) << MARK_SHIFT;
    for (let mark = marks.indexOf(1); mark >= 0; mark = marks.indexOf(1, mark)) {
      marks[mark] = 0;
      visit(mark * span, (mark + 1) * span);
    }
    this.written = false;
  }

  /** XORs one 32-bit word. */
  flip(word: number, xor: number): void {
    const index = word >> (this.data.BYTES_PER_ELEMENT >> 3);
    if (index >= this.data.length) this.grow(index + 1);
    wordsOf(this.data)[word] ^= xor;
    this.marks[index >> MARK_SHIFT] = 1;
    this.written = true;
  }

  replace(values: Numbers): void {
    if (values.length > this.data.length) this.grow(values.length);
    this.data.set(values);
    this.data.fill(0, values.length);
    this.marks.fill(1);
    this.written = true;
  }

  private grow(needed: number): void {
    let length = this.data.length;
    while (length < needed) length *= 2;
    const data = new this.Kind(length);
    const marks = new Uint8Array(length >> MARK_SHIFT);
    data.set(this.data);
    marks.set(this.marks);
    this.data = data;
    this.marks = marks;
  }
}

/** A copy of a world's memory. It fits any world made from the same declarations. */
export interface Snapshot {
  readonly columns: readonly Numbers[];
  readonly texts: readonly string[];
}

/** Everything that lasts: the columns of one world, and the texts that they refer to by number. */
export class Memory {
  readonly columns: Column[] = [];
  private table: string[] = [''];
  /** A copy of the table that nobody changes, while it is up to date. */
  private shared: readonly string[] | undefined;
  private textNumbers = new Map<string, number>([['', 0]]);

  /** The same list comes back until a text is added. */
  get texts(): readonly string[] {
    return (this.shared ??= this.table.slice());
  }

  /** @param texts Equal to `texts`, which they stand for from now on. */
  shareTexts(texts: readonly string[]): void {
    this.shared = texts;
  }

  floats(): Column {
    return this.keep(new Column(Float64Array));
  }

  integers(): Column {
    return this.keep(new Column(Int32Array));
  }

  intern(text: string): number {
    let number = this.textNumbers.get(text);
    if (number === undefined) {
      number = this.table.push(text) - 1;
      this.shared = undefined;
      this.textNumbers.set(text, number);
    }
    return number;
  }

  text(number: number): string {
    return this.table[number];
  }

  snapshot(): Snapshot {
    return { columns: this.columns.map((column) => column.data.slice()), texts: this.texts };
  }

  restore(snapshot: Snapshot): void {
    if (snapshot.columns.length !== this.columns.length) {
      throw new Error('This snapshot comes from a world with other properties or link flavors.');
    }
    this.columns.forEach((column, index) => column.replace(snapshot.columns[index]));
    this.table = snapshot.texts.slice();
    this.shared = snapshot.texts;
    this.textNumbers = new Map(this.table.map((text, number) => [text, number]));
  }

  /** Gives the columns that it changed. */
  apply({ words, texts: { kept, added } }: Delta): Set<Column> {
    const changed = new Set<Column>();
    eachWord(words, (number, index, xor) => {
      changed.add(this.columns[number]);
      this.columns[number].flip(index, xor);
    });
    if (kept < this.table.length) this.shared = undefined;
    for (const text of this.table.splice(kept)) this.textNumbers.delete(text);
    for (const text of added) this.intern(text);
    return changed;
  }

  private keep(column: Column): Column {
    this.columns.push(column);
    return column;
  }
}
