import type { Records } from './table.ts';

/** The rows of a table that are not in use, which are those whose first cell is 0. Row 0 is never handed out. */
export class SpareRows {
  private readonly spare: number[] = [];

  constructor(private readonly records: Records) {}

  get inUse(): number {
    return this.records.rows - 1 - this.spare.length;
  }

  /** The row must be touched before the next is taken. */
  take(): number {
    return this.spare.pop() ?? this.records.rows;
  }

  giveBack(row: number): void {
    this.spare.push(row);
  }

  rebuild(): void {
    const { cells, rows, width } = this.records;
    this.spare.length = 0;
    for (let row = rows - 1; row > 0; row--) if (cells[row * width] === 0) this.spare.push(row);
  }
}
