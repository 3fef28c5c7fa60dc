import { EPSILON, type Box } from './box.ts';
import type { Vec } from './vector.ts';

/** Metres. */
const CELL = 2;
/** Anything that covers more cells than this is kept in one list instead. */
const MOST_CELLS = 4096;
/** Up to this many, sorting by insertion beats the engine's sort. */
const FEW = 24;

const cellOf = (metres: number): number => Math.floor(metres / CELL);
// Distant cells may share a key, which costs time and never an answer.
const keyOf = (x: number, z: number): number => ((x & 0x7fff) << 15) | (z & 0x7fff);

/** An item's bounds, grown by `EPSILON`. They are plain fields, since most of a search is spent comparing them. */
class Entry<T> {
  readonly bottom: number;
  readonly top: number;
  readonly west: number;
  readonly east: number;
  readonly north: number;
  readonly south: number;
  seenBy = 0;

  constructor(
    readonly item: T,
    readonly bounds: Box,
    readonly rank: number,
  ) {
    const { min, max } = bounds;
    this.bottom = min.y - EPSILON;
    this.top = max.y + EPSILON;
    this.west = min.x - EPSILON;
    this.east = max.x + EPSILON;
    this.north = min.z - EPSILON;
    this.south = max.z + EPSILON;
  }
}

/** Finds things by where they are, seen from above. */
export class Grid<T> {
  private readonly cells = new Map<number, Entry<T>[]>();
  private readonly entries = new Map<T, Entry<T>>();
  private huge: Entry<T>[] = [];
  private searches = 0;

  /** @param rank Its place in results. By default it comes after all that are there. */
  insert(item: T, bounds: Box, rank = this.entries.size): void {
    const entry = new Entry(item, bounds, rank);
    this.entries.set(item, entry);
    const fits = eachCell(bounds, (key) => {
      const cell = this.cells.get(key);
      if (cell) cell.push(entry);
      else this.cells.set(key, [entry]);
    });
    if (!fits) this.huge.push(entry);
  }

  remove(item: T): void {
    const entry = this.entries.get(item);
    if (!entry) return;
    this.entries.delete(item);
    const fits = eachCell(entry.bounds, (key) => {
      const cell = this.cells.get(key) ?? [];
      cell[cell.indexOf(entry)] = cell[cell.length - 1];
      cell.pop();
      if (cell.length === 0) this.cells.delete(key);
    });
    if (!fits) this.huge = this.huge.filter((each) => each !== entry);
  }

  /** All whose bounds meet the box, by rank. */
  within(box: Box): T[] {
    const found: Entry<T>[] = [];
    const search = ++this.searches;
    const fits = eachCell(box, (key) => gather(this.cells.get(key), box, search, found));
    gather(fits ? this.huge : [...this.entries.values()], box, search, found);
    return itemsOf(byRank(found));
  }

  /** The first by rank whose bounds hold the point. */
  at({ x, y, z }: Vec): T | undefined {
    const cell = this.cells.get(keyOf(cellOf(x), cellOf(z)));
    const first = cell && firstHolding(cell, x, y, z, undefined);
    return firstHolding(this.huge, x, y, z, first)?.item;
  }

  /** All that may be in the way of a straight line, in no particular order. */
  along(from: Vec, to: Vec): T[] {
    const box = {
      min: { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), z: Math.min(from.z, to.z) },
      max: { x: Math.max(from.x, to.x), y: Math.max(from.y, to.y), z: Math.max(from.z, to.z) },
    };
    const width = box.max.x - box.min.x;
    if (width < CELL || width + box.max.z - box.min.z > CELL * MOST_CELLS) return this.within(box);
    const found: Entry<T>[] = [];
    const search = ++this.searches;
    const slope = (to.z - from.z) / (to.x - from.x);
    for (let x = cellOf(box.min.x); x <= cellOf(box.max.x); x++) {
      const enter = from.z + (Math.max(box.min.x, x * CELL) - from.x) * slope;
      const leave = from.z + (Math.min(box.max.x, (x + 1) * CELL) - from.x) * slope;
      const last = cellOf(Math.max(enter, leave));
      for (let z = cellOf(Math.min(enter, leave)); z <= last; z++) {
        gather(this.cells.get(keyOf(x, z)), box, search, found);
      }
    }
    gather(this.huge, box, search, found);
    return itemsOf(found);
  }
}

const itemsOf = <T>(entries: readonly Entry<T>[]): T[] => entries.map(({ item }) => item);

function byRank<T>(entries: Entry<T>[]): Entry<T>[] {
  if (entries.length > FEW) return entries.toSorted((a, b) => a.rank - b.rank);
  for (let next = 1; next < entries.length; next++) {
    const entry = entries[next];
    let place = next;
    for (; place > 0 && entries[place - 1].rank > entry.rank; place--) entries[place] = entries[place - 1];
    entries[place] = entry;
  }
  return entries;
}

function firstHolding<T>(
  entries: readonly Entry<T>[],
  x: number,
  y: number,
  z: number,
  known: Entry<T> | undefined,
): Entry<T> | undefined {
  let first = known;
  for (const entry of entries) {
    if (entry.bottom > y || entry.top < y || entry.west > x || entry.east < x) continue;
    if (entry.north <= z && entry.south >= z && (!first || entry.rank < first.rank)) first = entry;
  }
  return first;
}

function gather<T>(entries: readonly Entry<T>[] | undefined, box: Box, search: number, found: Entry<T>[]): void {
  if (!entries || entries.length === 0) return;
  const { x: west, y: bottom, z: north } = box.min;
  const { x: east, y: top, z: south } = box.max;
  for (const entry of entries) {
    if (entry.bottom > top || entry.top < bottom || entry.west > east || entry.east < west) continue;
    if (entry.north > south || entry.south < north || entry.seenBy === search) continue;
    entry.seenBy = search;
    found.push(entry);
  }
}

/** Visits the cells under a box, unless they are too many. */
function eachCell({ min, max }: Box, visit: (key: number) => void): boolean {
  const firstX = cellOf(min.x - EPSILON);
  const lastX = cellOf(max.x + EPSILON);
  const firstZ = cellOf(min.z - EPSILON);
  const lastZ = cellOf(max.z + EPSILON);
  const farOut = Math.max(-firstX, lastX, -firstZ, lastZ) > 1e9;
  if (farOut || (lastX - firstX + 1) * (lastZ - firstZ + 1) > MOST_CELLS) return false;
  for (let x = firstX; x <= lastX; x++) for (let z = firstZ; z <= lastZ; z++) visit(keyOf(x, z));
  return true;
}
