import { eachWord, type Delta } from './delta.ts';
import { Records, Table, type Numbers, type TableInfo, type Values } from './table.ts';

/** A copy of a world's memory. It fits any world made from the same declarations. */
export interface Snapshot {
  readonly tables: readonly (readonly Numbers[])[];
  readonly texts: readonly string[];
}

/** All of one world's lasting state: its tables, and the interned strings that they refer to by number. */
export class Memory {
  private readonly tables: Table[] = [];
  /** The table of each column. */
  private readonly owners: Table[] = [];
  /** Each table as of the last snapshot or restore. Snapshots share these. */
  private copies: (readonly Numbers[])[] = [];
  /** The tables written since the last snapshot or restore, and those written since the journal's last commit. */
  private readonly uncopied = new Set<Table>();
  private readonly unjournalled = new Set<Table>();
  private interned: string[] = [''];
  /** An immutable copy of `interned`, or `undefined` while that copy is out of date. */
  private shared: readonly string[] | undefined;
  private textNumbers = new Map<string, number>([['', 0]]);

  /** The interned strings. The same array is returned until a string is added. */
  get texts(): readonly string[] {
    return (this.shared ??= this.interned.slice());
  }

  /** Adopts an array with the same contents as `texts`, so that later comparisons by identity succeed. */
  shareTexts(texts: readonly string[]): void {
    this.shared = texts;
  }

  values(columns: number): Values {
    return this.register(new Table(this.nextTableInfo(), Float64Array, columns));
  }

  records(width: number): Records {
    return this.register(new Records(this.nextTableInfo(), width));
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
    for (const table of drain(this.uncopied)) this.copies[table.info.number] = table.copy();
    return { tables: this.copies.slice(), texts: this.texts };
  }

  /** Restores a snapshot, and returns the tables that may have changed. */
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
    for (const table of changed) table.restore(snapshot.tables[table.info.number]);
    drain(this.uncopied);
    this.copies = snapshot.tables.slice();
    return changed;
  }

  /** Applies a delta, and returns the tables that changed. */
  apply({ words, texts: { kept, added } }: Delta): Set<Table> {
    const changed = new Set<Table>();
    eachWord(words, (number, index, xor) => {
      const table = this.owners[number];
      changed.add(table);
      table.xorWord(number - table.info.firstColumn, index, xor);
    });
    if (kept < this.interned.length) this.shared = undefined;
    for (const text of this.interned.splice(kept)) this.textNumbers.delete(text);
    for (const text of added) this.intern(text);
    return changed;
  }

  private nextTableInfo(): TableInfo {
    const onWrite = (table: Table): void => {
      this.uncopied.add(table);
      this.unjournalled.add(table);
    };
    return { number: this.tables.length, firstColumn: this.owners.length, onWrite };
  }

  private register<T extends Table>(table: T): T {
    this.tables.push(table);
    this.copies.push(table.copy());
    this.owners.push(...table.columns.map(() => table));
    return table;
  }
}

function drain(written: Set<Table>): Table[] {
  const tables = [...written];
  written.clear();
  for (const table of tables) table.rearmOnWrite();
  return tables;
}
