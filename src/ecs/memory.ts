type Numbers = Float64Array | Int32Array;

/** One mark covers 2³ values. */
const MARK_SHIFT = 3;
const FIRST_LENGTH = 1 << MARK_SHIFT;

/** A growing array that reads 0 where nothing was written, and marks every write for the journal. */
export class Column {
  data: Numbers;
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
  }

  /** Adds to a value, and gives what it was before. */
  bump(index: number, by = 1): number {
    const before = this.get(index);
    this.set(index, before + by);
    return before;
  }

  isMarked(index: number): boolean {
    return this.marks[index >> MARK_SHIFT] === 1;
  }

  clearMarks(): void {
    this.marks.fill(0);
  }

  replace(values: Numbers): void {
    if (values.length > this.data.length) this.grow(values.length);
    this.data.set(values);
    this.data.fill(0, values.length);
    this.marks.fill(1);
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
  private texts: string[] = [''];
  private textNumbers = new Map<string, number>([['', 0]]);

  floats(): Column {
    return this.keep(new Column(Float64Array));
  }

  integers(): Column {
    return this.keep(new Column(Int32Array));
  }

  intern(text: string): number {
    let number = this.textNumbers.get(text);
    if (number === undefined) {
      number = this.texts.push(text) - 1;
      this.textNumbers.set(text, number);
    }
    return number;
  }

  text(number: number): string {
    return this.texts[number];
  }

  snapshot(): Snapshot {
    return { columns: this.columns.map((column) => column.data.slice()), texts: this.texts.slice() };
  }

  restore(snapshot: Snapshot): void {
    if (snapshot.columns.length !== this.columns.length) {
      throw new Error('This snapshot comes from a world with other properties or link flavors.');
    }
    this.columns.forEach((column, index) => column.replace(snapshot.columns[index]));
    this.texts = snapshot.texts.slice();
    this.textNumbers = new Map(this.texts.map((text, number) => [text, number]));
  }

  private keep(column: Column): Column {
    this.columns.push(column);
    return column;
  }
}
