import { growWords } from './table.ts';

/** A sparse index has pages of 2⁶ slots, which are allocated on demand. */
const PAGE_SHIFT = 6;
const PAGE_MASK = (1 << PAGE_SHIFT) - 1;
const NO_PAGE = new Int32Array(PAGE_MASK + 1);

/**
 * Maps each slot to the row that it was last given, or 0. The flat and the paged form share one class, because every
 * read calls `get`, and a polymorphic call is slow.
 */
export class RowIndex {
  private flat = NO_PAGE.slice();
  private readonly pages: Int32Array[] = [];

  constructor(private readonly isSparse: boolean) {}

  get(slot: number): number {
    if (!this.isSparse) return slot < this.flat.length ? this.flat[slot] : 0;
    return slot >> PAGE_SHIFT < this.pages.length ? this.pages[slot >> PAGE_SHIFT][slot & PAGE_MASK] : 0;
  }

  set(slot: number, row: number): void {
    if (this.isSparse) return void (this.pageFor(slot)[slot & PAGE_MASK] = row);
    if (slot >= this.flat.length) this.flat = growWords(this.flat, 2 * slot);
    this.flat[slot] = row;
  }

  private pageFor(slot: number): Int32Array {
    const { pages } = this;
    const page = slot >> PAGE_SHIFT;
    while (pages.length <= page) pages.push(NO_PAGE);
    if (pages[page] === NO_PAGE) pages[page] = NO_PAGE.slice();
    return pages[page];
  }
}
