import type { Records } from './table.ts';

/** A free list of a table's rows. A row is free if its first cell is 0. Row 0 is never allocated. */
export class FreeList {
  private readonly free: number[] = [];

  constructor(private readonly records: Records) {}

  get inUse(): number {
    return this.records.rows - 1 - this.free.length;
  }

  /** Returns a free row. The caller must touch it before allocating another. */
  allocate(): number {
    return this.free.pop() ?? this.records.rows;
  }

  release(row: number): void {
    this.free.push(row);
  }

  rebuild(): void {
    const { cells, rows, width } = this.records;
    this.free.length = 0;
    for (let row = rows - 1; row > 0; row--) if (cells[row * width] === 0) this.free.push(row);
  }
}
