import { EPSILON, boundsOf, meets, type Box } from './box.ts';
import { Cell, Search, type Entry } from './cell.ts';
import type { Vec } from './vector.ts';

/** Metres. */
const CELL = 2;
/** Anything that covers more cells than this is kept in one cell of its own instead. */
const MOST_CELLS = 4096;
/** Up to this many, sorting by insertion beats the engine's sort. */
const FEW = 24;
/**
 * Cells lie in blocks of 2⁴ a side, made as they are needed, in a table that wraps round after 2⁶ blocks. Places 2 km apart
 * share a cell, which costs time and never an answer.
 */
const BLOCK_SHIFT = 4;
const TABLE_SHIFT = 6;
const WRAP = 1 << (BLOCK_SHIFT + TABLE_SHIFT);

/** Metres. Nothing in a world is as far out, and an endless box stops here. */
const FURTHEST = 1e8;

const cellOf = (metres: number): number =>
  Math.floor((metres > FURTHEST ? FURTHEST : metres < -FURTHEST ? -FURTHEST : metres) / CELL) | 0;
const placeIn = (shift: number, x: number, z: number): number =>
  ((x & ((1 << shift) - 1)) << shift) | (z & ((1 << shift) - 1));
const emptySquare = <T>(shift: number): (T | undefined)[] => Array<T | undefined>(1 << (2 * shift)).fill(undefined);

/** Finds things by where they are, seen from above. */
export class Grid<T> {
  private readonly blocks = emptySquare<(Cell<T> | undefined)[]>(TABLE_SHIFT);
  private readonly huge = new Cell<T>();
  private readonly entries = new Map<T, Entry<T>>();
  private readonly search = new Search<T>();

  /** @param rank Its place in results. By default it comes after all that are there. */
  insert(item: T, bounds: Box, rank = this.entries.size): void {
    const entry = { item, bounds, rank, seenBy: 0 };
    this.entries.set(item, entry);
    if (!eachCell(bounds, (x, z) => this.make(x, z).add(entry))) this.huge.add(entry);
  }

  remove(item: T): void {
    const entry = this.entries.get(item);
    if (!entry) return;
    this.entries.delete(item);
    if (!eachCell(entry.bounds, (x, z) => this.cell(x, z)?.remove(entry))) this.huge.remove(entry);
  }

  /** All whose bounds meet the box, by rank. */
  within(box: Box): T[] {
    const { search } = this;
    const { min, max } = box;
    search.begin(min.y, max.y, min.x, max.x, min.z, max.z);
    const west = firstCell(min.x);
    const north = firstCell(min.z);
    const east = lastCell(max.x, west);
    const south = lastCell(max.z, north);
    if ((east - west + 1) * (south - north + 1) > MOST_CELLS)
      return itemsOf(byRank([...this.entries.values()].filter(({ bounds }) => meets(bounds, box))));
    for (let x = west; x <= east; x++) for (let z = north; z <= south; z++) this.cell(x, z)?.gather(search);
    this.huge.gather(search);
    return itemsOf(byRank(search.found));
  }

  /** The first by rank whose bounds hold the point. */
  at({ x, y, z }: Vec): T | undefined {
    return this.huge.firstAt(x, y, z, this.cell(cellOf(x), cellOf(z))?.firstAt(x, y, z, undefined))?.item;
  }

  /** All that may be in the way of a straight line, in no particular order. */
  along(from: Vec, to: Vec): readonly T[] {
    const { search } = this;
    if (this.entries.size === 0) return NONE;
    const { x: startX, y: startY, z: startZ } = from;
    const { x: endX, y: endY, z: endZ } = to;
    const west = Math.min(startX, endX);
    const east = Math.max(startX, endX);
    const north = Math.min(startZ, endZ);
    const south = Math.max(startZ, endZ);
    if (east - west + south - north > (WRAP - 2) * CELL) return this.within(boundsOf([from, to]));
    search.begin(Math.min(startY, endY), Math.max(startY, endY), west, east, north, south);
    search.follow(startX, startZ, endX - startX, endZ - startZ);
    const isSlanted = east - west >= CELL;
    const slope = (endZ - startZ) / (endX - startX);
    for (let x = firstCell(west), last = lastCell(east, x); x <= last; x++) {
      const enter = isSlanted ? startZ + (Math.max(west, x * CELL) - startX) * slope : north;
      const leave = isSlanted ? startZ + (Math.min(east, (x + 1) * CELL) - startX) * slope : south;
      for (let z = firstCell(Math.min(enter, leave)), end = lastCell(Math.max(enter, leave), z); z <= end; z++)
        this.cell(x, z)?.gather(search);
    }
    this.huge.gather(search);
    return search.found.length === 0 ? NONE : itemsOf(search.found);
  }

  private cell(x: number, z: number): Cell<T> | undefined {
    return this.blocks[placeIn(TABLE_SHIFT, x >> BLOCK_SHIFT, z >> BLOCK_SHIFT)]?.[placeIn(BLOCK_SHIFT, x, z)];
  }

  private make(x: number, z: number): Cell<T> {
    const block = (this.blocks[placeIn(TABLE_SHIFT, x >> BLOCK_SHIFT, z >> BLOCK_SHIFT)] ??= emptySquare(BLOCK_SHIFT));
    return (block[placeIn(BLOCK_SHIFT, x, z)] ??= new Cell());
  }
}

const NONE: readonly never[] = [];

const firstCell = (metres: number): number => cellOf(metres - EPSILON);
/** A range that would wrap onto itself is cut there. */
const lastCell = (metres: number, first: number): number => Math.min(first + WRAP - 1, cellOf(metres + EPSILON));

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

/** Visits the cells under a box, unless they are too many. */
function eachCell({ min, max }: Box, visit: (x: number, z: number) => void): boolean {
  const west = firstCell(min.x);
  const north = firstCell(min.z);
  const east = lastCell(max.x, west);
  const south = lastCell(max.z, north);
  if ((east - west + 1) * (south - north + 1) > MOST_CELLS) return false;
  for (let x = west; x <= east; x++) for (let z = north; z <= south; z++) visit(x, z);
  return true;
}
