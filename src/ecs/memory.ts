import { Floats, Integers, type Column, type Numbers } from './column.ts';
import { eachWord, type Delta } from './delta.ts';

/** A copy of a world's memory. It fits any world made from the same declarations. */
export interface Snapshot {
  readonly columns: readonly Numbers[];
  readonly texts: readonly string[];
}

/** Everything that lasts: the columns of one world, and the texts that they refer to by number. */
export class Memory {
  readonly columns: Column[] = [];
  /** Those with marks, which whoever takes the marks must empty. */
  readonly written: Column[] = [];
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

  floats(): Floats {
    return this.keep(new Floats(this.columns.length, this.written));
  }

  integers(): Integers {
    return this.keep(new Integers(this.columns.length, this.written));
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
    return { columns: this.columns.map((column) => column.snapshot()), texts: this.texts };
  }

  /** Gives the columns that it may have changed. */
  restore(snapshot: Snapshot): Set<Column> {
    if (snapshot.columns.length !== this.columns.length) {
      throw new Error('This snapshot comes from a world with other properties or link flavors.');
    }
    if (snapshot.texts !== this.shared) {
      this.table = snapshot.texts.slice();
      this.shared = snapshot.texts;
      this.textNumbers = new Map(this.table.map((text, number) => [text, number]));
    }
    return new Set(this.columns.filter((column, index) => column.restore(snapshot.columns[index])));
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

  private keep<C extends Column>(column: C): C {
    this.columns.push(column);
    return column;
  }
}
