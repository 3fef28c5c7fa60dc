import { EPSILON, type Box } from './box.ts';

export interface Entry<T> {
  readonly item: T;
  readonly bounds: Box;
  readonly rank: number;
  /** The last search that found it. */
  seenBy: number;
}

/** What a search of the grid asks for, and has found. One is used again and again, so that its numbers are never boxed. */
export class Search<T> {
  number = 0;
  found: Entry<T>[] = [];
  /** Bottom, top, west, east, north and south; then a line seen from above, as its start and its way. */
  readonly zone = new Float64Array(10);

  begin(bottom: number, top: number, west: number, east: number, north: number, south: number): void {
    const { zone } = this;
    this.number++;
    this.found = [];
    zone[0] = bottom;
    zone[1] = top;
    zone[2] = west;
    zone[3] = east;
    zone[4] = north;
    zone[5] = south;
    zone[8] = zone[9] = 0;
  }

  /** Narrows it to what lies on a line. */
  follow(x: number, z: number, dx: number, dz: number): void {
    const { zone } = this;
    zone[6] = x;
    zone[7] = z;
    zone[8] = dx;
    zone[9] = dz;
  }
}

/** Metres by which a line may miss a thing's bounds, and still find it. It is far more than any rounding. */
const SLACK = 0.001;

/** The entries in one square of a grid. Most of a search is spent comparing their bounds, so those lie in one flat list. */
export class Cell<T> {
  readonly entries: Entry<T>[] = [];
  /** Six for each entry, as in a search's `zone`, grown by `EPSILON`. */
  private readonly limits: number[] = [];

  add(entry: Entry<T>): void {
    const { min, max } = entry.bounds;
    this.entries.push(entry);
    this.limits.push(
      min.y - EPSILON,
      max.y + EPSILON,
      min.x - EPSILON,
      max.x + EPSILON,
      min.z - EPSILON,
      max.z + EPSILON,
    );
  }

  remove(entry: Entry<T>): void {
    const { entries, limits } = this;
    const place = entries.lastIndexOf(entry);
    entries[place] = entries[entries.length - 1];
    for (let side = 5; side >= 0; side--) {
      limits[6 * place + side] = limits[limits.length - 1];
      limits.pop();
    }
    entries.pop();
  }

  /** The first by rank that holds a point, or `known` if that comes before it. */
  firstAt(x: number, y: number, z: number, known: Entry<T> | undefined): Entry<T> | undefined {
    const { limits, entries } = this;
    let first = known;
    for (let place = 0, at = 0; at < limits.length; place++, at += 6) {
      if (limits[at] > y || limits[at + 1] < y || limits[at + 2] > x || limits[at + 3] < x) continue;
      if (limits[at + 4] <= z && limits[at + 5] >= z && (!first || entries[place].rank < first.rank))
        first = entries[place];
    }
    return first;
  }

  gather({ zone, number, found }: Search<T>): void {
    const { limits, entries } = this;
    for (let place = 0, at = 0; at < limits.length; place++, at += 6) {
      if (limits[at] > zone[1] || limits[at + 1] < zone[0] || limits[at + 2] > zone[3] || limits[at + 3] < zone[2])
        continue;
      if (limits[at + 4] > zone[5] || limits[at + 5] < zone[4]) continue;
      if (zone[8] !== 0 && zone[9] !== 0) {
        const across =
          (limits[at + 2] + limits[at + 3] - 2 * zone[6]) * zone[9] -
          (limits[at + 4] + limits[at + 5] - 2 * zone[7]) * zone[8];
        const reach =
          (limits[at + 3] - limits[at + 2] + SLACK) * Math.abs(zone[9]) +
          (limits[at + 5] - limits[at + 4] + SLACK) * Math.abs(zone[8]);
        if (Math.abs(across) > reach) continue;
      }
      const entry = entries[place];
      if (entry.seenBy === number) continue;
      entry.seenBy = number;
      found.push(entry);
    }
  }
}
