import type { Memory } from './memory.ts';
import type { Records } from './table.ts';

const enum End {
  First,
  Last,
}

/**
 * Intrusive doubly linked lists through the rows of a table: one list for each key, in the order of appending. Row 0
 * ends a list.
 */
export class LinkedLists {
  private readonly ends: Records;
  private readonly previousCell: number;

  /** @param nextCell The cell of each row that holds the next row. The cell after it holds the previous row. */
  constructor(
    memory: Memory,
    private readonly records: Records,
    private readonly nextCell: number,
  ) {
    this.ends = memory.records(2);
    this.previousCell = nextCell + 1;
  }

  first(key: number): number {
    return key < this.ends.rows ? this.ends.cells[2 * key + End.First] : 0;
  }

  next(row: number): number {
    return this.records.cells[row * this.records.width + this.nextCell];
  }

  /** Adds a row to the end of a key's list. The caller must have touched the row. */
  append(key: number, row: number): void {
    const { records, nextCell, previousCell } = this;
    const { cells, width } = records;
    const ends = this.ends.open(key);
    const last = ends[2 * key + End.Last];
    cells[row * width + nextCell] = 0;
    cells[row * width + previousCell] = last;
    ends[2 * key + End.Last] = row;
    if (last === 0) ends[2 * key + End.First] = row;
    else records.open(last)[last * width + nextCell] = row;
  }

  detach(key: number, row: number): void {
    const { records, nextCell, previousCell } = this;
    const { cells, width } = records;
    const next = cells[row * width + nextCell];
    const previous = cells[row * width + previousCell];
    if (previous === 0) this.ends.open(key)[2 * key + End.First] = next;
    else records.open(previous)[previous * width + nextCell] = next;
    if (next === 0) this.ends.open(key)[2 * key + End.Last] = previous;
    else records.open(next)[next * width + previousCell] = previous;
  }

  /** Lists the given row and all that follow it. */
  listFrom(first: number): number[] {
    if (first === 0) return [];
    // Most lists have one row, and V8 allocates 17 elements at the first push to an empty array.
    const rows = [first];
    for (let row = this.next(first); row !== 0; row = this.next(row)) rows.push(row);
    return rows;
  }
}
