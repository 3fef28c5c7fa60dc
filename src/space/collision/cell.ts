import { EPSILON, type Box } from '../math/box.ts';

/** A thing's place in a grid. */
export interface Filed<T> {
  item: T;
  bounds: Box;
  readonly rank: number;
  /** The last search that found it. */
  seenBy: number;
}

/** Where each of an entry's limits lies in a cell's list. */
export const BOTTOM = 0;
export const TOP = 1;
export const WEST = 2;
export const EAST = 3;
export const NORTH = 4;
export const SOUTH = 5;
export const LIMITS = 6;

/** The entries in one square of a grid. Most of a search is spent comparing their bounds, so those lie in one flat list. */
export class Cell<T> {
  readonly entries: Filed<T>[] = [];
  /** Grown by `EPSILON`. */
  readonly limits: number[] = [];

  add(entry: Filed<T>): void {
    this.write(this.entries.push(entry) - 1);
  }

  /** Takes in an entry's new bounds. */
  refresh(entry: Filed<T>): void {
    this.write(this.entries.lastIndexOf(entry));
  }

  remove(entry: Filed<T>): void {
    const { entries, limits } = this;
    const place = entries.lastIndexOf(entry);
    entries[place] = entries[entries.length - 1];
    this.write(place);
    entries.pop();
    for (let side = 0; side < LIMITS; side++) limits.pop();
  }

  /** The first by rank that holds a point, or `known` if that comes before it. */
  firstAt(x: number, y: number, z: number, known: Filed<T> | undefined): Filed<T> | undefined {
    const { limits, entries } = this;
    let first = known;
    for (let place = 0, at = 0; at < limits.length; place++, at += LIMITS) {
      if (limits[at + BOTTOM] > y || limits[at + TOP] < y || limits[at + WEST] > x || limits[at + EAST] < x) continue;
      if (limits[at + NORTH] <= z && limits[at + SOUTH] >= z && (!first || entries[place].rank < first.rank))
        first = entries[place];
    }
    return first;
  }

  /** Adds those that meet a zone, which is laid out as limits are, unless this search has found them already. */
  gather(zone: Float64Array, search: number, found: Filed<T>[]): void {
    const { limits, entries } = this;
    for (let place = 0, at = 0; at < limits.length; place++, at += LIMITS) {
      if (limits[at + BOTTOM] > zone[TOP] || limits[at + TOP] < zone[BOTTOM]) continue;
      if (limits[at + WEST] > zone[EAST] || limits[at + EAST] < zone[WEST]) continue;
      if (limits[at + NORTH] > zone[SOUTH] || limits[at + SOUTH] < zone[NORTH]) continue;
      const entry = entries[place];
      if (entry.seenBy === search) continue;
      entry.seenBy = search;
      found.push(entry);
    }
  }

  private write(place: number): void {
    const { limits } = this;
    const { min, max } = this.entries[place].bounds;
    const at = LIMITS * place;
    limits[at + BOTTOM] = min.y - EPSILON;
    limits[at + TOP] = max.y + EPSILON;
    limits[at + WEST] = min.x - EPSILON;
    limits[at + EAST] = max.x + EPSILON;
    limits[at + NORTH] = min.z - EPSILON;
    limits[at + SOUTH] = max.z + EPSILON;
  }
}
