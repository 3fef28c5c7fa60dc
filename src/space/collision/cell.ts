import { EPSILON, type Box } from '../math/box.ts';

/** One item in a grid, with its bounds. */
export interface Filed<T> {
  item: T;
  bounds: Box;
  readonly rank: number;
  /** The id of the last search that found this entry. It prevents duplicates when an entry spans several cells. */
  seenBy: number;
}

/** The offsets of an entry's six bounds in a cell's flat array. */
export const BOTTOM = 0;
export const TOP = 1;
export const WEST = 2;
export const EAST = 3;
export const NORTH = 4;
export const SOUTH = 5;
export const LIMITS = 6;

/** The entries in one cell of a grid. A search mostly compares their bounds, so those are kept in one flat array. */
export class Cell<T> {
  readonly entries: Filed<T>[] = [];
  /** The bounds of each entry, expanded by `EPSILON`. */
  readonly limits: number[] = [];

  add(entry: Filed<T>): void {
    this.write(this.entries.push(entry) - 1);
  }

  /** Copies an entry's changed bounds into the flat array. */
  refresh(entry: Filed<T>): void {
    this.write(this.entries.lastIndexOf(entry));
  }

  remove(entry: Filed<T>): void {
    const { entries, limits } = this;
    const index = entries.lastIndexOf(entry);
    entries[index] = entries[entries.length - 1];
    this.write(index);
    entries.pop();
    for (let side = 0; side < LIMITS; side++) limits.pop();
  }

  /** The lowest-ranked entry that contains a point, or `known` if its rank is lower still. */
  firstAt(x: number, y: number, z: number, known: Filed<T> | undefined): Filed<T> | undefined {
    const { limits, entries } = this;
    let first = known;
    for (let index = 0, at = 0; at < limits.length; index++, at += LIMITS) {
      if (limits[at + BOTTOM] > y || limits[at + TOP] < y || limits[at + WEST] > x || limits[at + EAST] < x) continue;
      if (limits[at + NORTH] <= z && limits[at + SOUTH] >= z && (!first || entries[index].rank < first.rank))
        first = entries[index];
    }
    return first;
  }

  /**
   * Appends the entries that intersect `query` (six bounds, laid out as above), unless this search has already found
   * them.
   */
  gather(query: Float64Array, search: number, found: Filed<T>[]): void {
    const { limits, entries } = this;
    for (let index = 0, at = 0; at < limits.length; index++, at += LIMITS) {
      if (limits[at + BOTTOM] > query[TOP] || limits[at + TOP] < query[BOTTOM]) continue;
      if (limits[at + WEST] > query[EAST] || limits[at + EAST] < query[WEST]) continue;
      if (limits[at + NORTH] > query[SOUTH] || limits[at + SOUTH] < query[NORTH]) continue;
      const entry = entries[index];
      if (entry.seenBy === search) continue;
      entry.seenBy = search;
      found.push(entry);
    }
  }

  private write(index: number): void {
    const { limits } = this;
    const { min, max } = this.entries[index].bounds;
    const at = LIMITS * index;
    limits[at + BOTTOM] = min.y - EPSILON;
    limits[at + TOP] = max.y + EPSILON;
    limits[at + WEST] = min.x - EPSILON;
    limits[at + EAST] = max.x + EPSILON;
    limits[at + NORTH] = min.z - EPSILON;
    limits[at + SOUTH] = max.z + EPSILON;
  }
}
