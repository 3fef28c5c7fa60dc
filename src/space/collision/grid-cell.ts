import { EPSILON, type Box } from '../math/box.ts';
import type { Vec } from '../math/vector.ts';

/** One item in a grid, with its bounds. */
export interface GridEntry<T> {
  item: T;
  bounds: Box;
  readonly rank: number;
  /** The id of the last search that found this entry. It prevents duplicates when an entry spans several cells. */
  lastSearch: number;
}

/** The offsets of an entry's six bounds in a cell's flat array. */
export const BOTTOM = 0;
export const TOP = 1;
export const WEST = 2;
export const EAST = 3;
export const NORTH = 4;
export const SOUTH = 5;
export const BOUNDS_STRIDE = 6;

/** The entries in one cell of a grid. A search mostly compares their bounds, so those are kept in one flat array. */
export class GridCell<T> {
  /** Counts the changes to its entries. */
  version = 0;
  readonly entries: GridEntry<T>[] = [];
  /** The bounds of each entry, expanded by `EPSILON`. */
  readonly flatBounds: number[] = [];

  add(entry: GridEntry<T>): void {
    this.version++;
    this.write(this.entries.push(entry) - 1);
  }

  /** Copies an entry's changed bounds into the flat array. */
  refresh(entry: GridEntry<T>): void {
    this.version++;
    this.write(this.entries.lastIndexOf(entry));
  }

  remove(entry: GridEntry<T>): void {
    this.version++;
    const { entries, flatBounds } = this;
    const index = entries.lastIndexOf(entry);
    entries[index] = entries[entries.length - 1];
    this.write(index);
    entries.pop();
    for (let side = 0; side < BOUNDS_STRIDE; side++) flatBounds.pop();
  }

  /** The lowest-ranked entry that contains a point, or `known` if its rank is lower still. */
  firstAt(
    point: Vec,
    holds: (item: T, point: Vec) => boolean,
    known: GridEntry<T> | undefined,
  ): GridEntry<T> | undefined {
    const { x, y, z } = point;
    const { flatBounds, entries } = this;
    let first = known;
    for (let index = 0, at = 0; at < flatBounds.length; index++, at += BOUNDS_STRIDE) {
      if (
        flatBounds[at + BOTTOM] > y ||
        flatBounds[at + TOP] < y ||
        flatBounds[at + WEST] > x ||
        flatBounds[at + EAST] < x
      )
        continue;
      if (flatBounds[at + NORTH] > z || flatBounds[at + SOUTH] < z) continue;
      const entry = entries[index];
      if ((!first || entry.rank < first.rank) && holds(entry.item, point)) first = entry;
    }
    return first;
  }

  /**
   * Appends the entries that intersect `query` (six bounds, laid out as above), unless this search has already found
   * them.
   */
  gather(query: Float64Array, search: number, found: GridEntry<T>[]): void {
    const { flatBounds, entries } = this;
    for (let index = 0, at = 0; at < flatBounds.length; index++, at += BOUNDS_STRIDE) {
      if (flatBounds[at + BOTTOM] > query[TOP] || flatBounds[at + TOP] < query[BOTTOM]) continue;
      if (flatBounds[at + WEST] > query[EAST] || flatBounds[at + EAST] < query[WEST]) continue;
      if (flatBounds[at + NORTH] > query[SOUTH] || flatBounds[at + SOUTH] < query[NORTH]) continue;
      const entry = entries[index];
      if (entry.lastSearch === search) continue;
      entry.lastSearch = search;
      found.push(entry);
    }
  }

  private write(index: number): void {
    const { flatBounds } = this;
    const { min, max } = this.entries[index].bounds;
    const at = BOUNDS_STRIDE * index;
    flatBounds[at + BOTTOM] = min.y - EPSILON;
    flatBounds[at + TOP] = max.y + EPSILON;
    flatBounds[at + WEST] = min.x - EPSILON;
    flatBounds[at + EAST] = max.x + EPSILON;
    flatBounds[at + NORTH] = min.z - EPSILON;
    flatBounds[at + SOUTH] = max.z + EPSILON;
  }
}
