import type { Integers } from './column.ts';
import type { Memory } from './memory.ts';

/** Doubly linked lists of rows, one list for each key, in the order of appending. Row 0 ends a list. */
export class Chains {
  readonly first: Integers;
  readonly next: Integers;
  private readonly last: Integers;
  private readonly previous: Integers;

  constructor(memory: Memory) {
    this.first = memory.integers();
    this.next = memory.integers();
    this.last = memory.integers();
    this.previous = memory.integers();
  }

  append(key: number, row: number): void {
    const last = this.last.get(key);
    this.previous.set(row, last);
    this.next.set(row, 0);
    this.last.set(key, row);
    if (last === 0) this.first.set(key, row);
    else this.next.set(last, row);
  }

  detach(key: number, row: number): void {
    const previous = this.previous.get(row);
    const next = this.next.get(row);
    if (previous === 0) this.first.set(key, next);
    else this.next.set(previous, next);
    if (next === 0) this.last.set(key, previous);
    else this.previous.set(next, previous);
  }

  list(key: number): number[] {
    const rows: number[] = [];
    for (let row = this.first.get(key); row !== 0; row = this.next.get(row)) rows.push(row);
    return rows;
  }
}
