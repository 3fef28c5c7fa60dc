import { compareText } from '../../ecs/index.ts';
import { Document } from '../document.ts';
import { asRecord } from '../edit/edit.ts';
import type { Files } from '../files.ts';

export interface StockEntry {
  readonly name: string;
  readonly file: string;
  readonly written: Record<string, unknown>;
}

/** An index of the stock library's uncompiled JSON, by set and name. */
export class StockIndex {
  private readonly sets = new Map<string, Map<string, StockEntry>>();

  constructor(stock: Files['stock']) {
    for (const [file, text] of Object.entries(stock)) {
      for (const [set, entries] of Object.entries(asRecord(new Document(file, text).value))) {
        for (const [name, written] of Object.entries(asRecord(entries))) {
          const known = this.sets.get(set) ?? new Map<string, StockEntry>();
          this.sets.set(set, known.set(name, { name, file, written: asRecord(written) }));
        }
      }
    }
  }

  /** The entries of a set, sorted by name. */
  entries(set: string): StockEntry[] {
    return [...(this.sets.get(set)?.values() ?? [])].toSorted((a, b) => compareText(a.name, b.name));
  }

  rootOf(type: string): string {
    const parent = this.sets.get('types')?.get(type)?.written.is;
    return typeof parent === 'string' ? this.rootOf(parent) : type;
  }
}
