import { eachWord, type Delta } from './delta.ts';
import { Records, Table, type Numbers, type Seat, type Values } from './table.ts';

/** A copy of a world's memory. It fits any world made from the same declarations. */
export interface Snapshot {
  readonly tables: readonly (readonly Numbers[])[];
  readonly texts: readonly string[];
}

/** Everything that lasts: the tables of one world, and the texts that they refer to by number. */
export class Memory {
  /** The tables with marks, which whoever takes the marks must empty. */
  readonly written: Table[] = [];
  private readonly tables: Table[] = [];
  /** The table of each column. */
  private readonly owners: Table[] = [];
  private interned: string[] = [''];
  /** A copy of those that nobody changes, while it is up to date. */
  private shared: readonly string[] | undefined;
  private textNumbers = new Map<string, number>([['', 0]]);

  /** The same list comes back until a text is added. */
  get texts(): readonly string[] {
    return (this.shared ??= this.interned.slice());
  }

  /** @param texts Equal to `texts`, which they stand for from now on. */
  shareTexts(texts: readonly string[]): void {
    this.shared = texts;
  }

  values(columns: number): Values {
    return this.keep(new Table(this.nextSeat(), Float64Array, columns));
  }

  records(width: number): Records {
    return this.keep(new Records(this.nextSeat(), width));
  }

  intern(text: string): number {
    let number = this.textNumbers.get(text);
    if (number === undefined) {
      number = this.interned.push(text) - 1;
      this.shared = undefined;
      this.textNumbers.set(text, number);
    }
    return number;
  }

  text(number: number): string {
    return this.interned[number];
  }

  snapshot(): Snapshot {
    return { tables: this.tables.map((table) => table.snapshot()), texts: this.texts };
  }

  /** Gives the tables that it may have changed. */
  restore(snapshot: Snapshot): Set<Table> {
    if (snapshot.tables.length !== this.tables.length) {
      throw new Error('This snapshot comes from a world with other properties or link flavors.');
    }
    if (snapshot.texts !== this.shared) {
      this.interned = snapshot.texts.slice();
      this.shared = snapshot.texts;
      this.textNumbers = new Map(this.interned.map((text, number) => [text, number]));
    }
    return new Set(this.tables.filter((table, index) => table.restore(snapshot.tables[index])));
  }

  /** Gives the tables that it changed. */
  apply({ words, texts: { kept, added } }: Delta): Set<Table> {
    const changed = new Set<Table>();
    eachWord(words, (number, index, xor) => {
      const table = this.owners[number];
      changed.add(table);
      table.flip(number - table.seat.first, index, xor);
    });
    if (kept < this.interned.length) this.shared = undefined;
    for (const text of this.interned.splice(kept)) this.textNumbers.delete(text);
    for (const text of added) this.intern(text);
    return changed;
  }

  private nextSeat(): Seat {
    return { first: this.owners.length, written: this.written };
  }

  private keep<T extends Table>(table: T): T {
    this.tables.push(table);
    this.owners.push(...table.columns.map(() => table));
    return table;
  }
}
