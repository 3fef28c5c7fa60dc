import { eachWord, type Delta } from './delta.ts';
import { Records, Table, type Numbers, type Seat, type Values } from './table.ts';

/** A copy of a world's memory. It fits any world made from the same declarations. */
export interface Snapshot {
  readonly tables: readonly (readonly Numbers[])[];
  readonly texts: readonly string[];
}

/** Everything that lasts: the tables of one world, and the texts that they refer to by number. */
export class Memory {
  private readonly tables: Table[] = [];
  /** The table of each column. */
  private readonly owners: Table[] = [];
  /** Each table as of the last snapshot or restore. Snapshots share these. */
  private copies: (readonly Numbers[])[] = [];
  /** The tables that have been written since then, and since the journal last looked. */
  private readonly uncopied = new Set<Table>();
  private readonly unjournalled = new Set<Table>();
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

  /** The tables that have been written since the last call. */
  takeWritten(): Table[] {
    return drain(this.unjournalled);
  }

  snapshot(): Snapshot {
    for (const table of drain(this.uncopied)) this.copies[table.seat.number] = table.copy();
    return { tables: this.copies.slice(), texts: this.texts };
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
    const changed = new Set(this.uncopied);
    for (let number = 0; number < this.tables.length; number++) {
      if (snapshot.tables[number] !== this.copies[number]) changed.add(this.tables[number]);
    }
    for (const table of changed) table.restore(snapshot.tables[table.seat.number]);
    drain(this.uncopied);
    this.copies = snapshot.tables.slice();
    return changed;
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
    const onWrite = (table: Table): void => {
      this.uncopied.add(table);
      this.unjournalled.add(table);
    };
    return { number: this.tables.length, first: this.owners.length, onWrite };
  }

  private keep<T extends Table>(table: T): T {
    this.tables.push(table);
    this.copies.push(table.copy());
    this.owners.push(...table.columns.map(() => table));
    return table;
  }
}

function drain(written: Set<Table>): Table[] {
  const tables = [...written];
  written.clear();
  for (const table of tables) table.expectWrite();
  return tables;
}
