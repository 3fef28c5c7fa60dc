import { EPSILON, boundsOf, grow, meets, type Box } from '../math/box.ts';
import type { Vec } from '../math/vector.ts';
import { COST, WorkMeter } from '../work/work-meter.ts';
import { BOTTOM, Cell, EAST, LIMITS, NORTH, SOUTH, TOP, WEST, type Filed } from './cell.ts';
import { SLACK, followThrough, inverse, type Follower } from './line.ts';

/** Metres. */
const CELL = 2;
/** Anything that covers more cells than this is kept in one cell of its own instead. */
const MAX_CELLS = 4096;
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

/** What `within` asks for. It is used again and again, so that its numbers are never boxed. */
const zone = new Float64Array(LIMITS);

/** Finds things by where they are, seen from above. */
export class Grid<T> {
  private readonly blocks = emptySquare<(Cell<T> | undefined)[]>(TABLE_SHIFT);
  private readonly huge = new Cell<T>();
  private readonly entries = new Set<Filed<T>>();
  private searches = 0;

  /** @param meter Is charged for each search, by amounts that do not depend on the order of insertion. */
  constructor(private readonly meter = new WorkMeter()) {}

  /** @param rank Its place in results. By default it comes after all that are there. */
  insert(item: T, bounds: Box, rank = this.entries.size): Filed<T> {
    const entry = { item, bounds, rank, seenBy: 0 };
    this.entries.add(entry);
    for (const cell of this.cellsUnder(bounds)) cell.add(entry);
    return entry;
  }

  remove(entry: Filed<T>): void {
    this.entries.delete(entry);
    for (const cell of this.cellsUnder(entry.bounds)) cell.remove(entry);
  }

  /** Puts another item in an entry, with the same rank. */
  replace(entry: Filed<T>, item: T, bounds: Box): void {
    const before = this.cellsUnder(entry.bounds);
    const after = this.cellsUnder(bounds);
    entry.item = item;
    entry.bounds = bounds;
    if (before.length === after.length && before.every((cell, index) => cell === after[index])) {
      for (const cell of after) cell.refresh(entry);
      return;
    }
    for (const cell of before) cell.remove(entry);
    for (const cell of after) cell.add(entry);
  }

  /** All whose bounds meet the box, by rank. */
  within(box: Box): T[] {
    const { min, max } = box;
    const west = firstCell(min.x);
    const north = firstCell(min.z);
    const east = lastCell(max.x, west);
    const south = lastCell(max.z, north);
    if ((east - west + 1) * (south - north + 1) > MAX_CELLS) {
      this.meter.units += COST.gridResult * this.entries.size;
      return byRank([...this.entries].filter(({ bounds }) => meets(bounds, box)));
    }
    zone[BOTTOM] = min.y;
    zone[TOP] = max.y;
    zone[WEST] = min.x;
    zone[EAST] = max.x;
    zone[NORTH] = min.z;
    zone[SOUTH] = max.z;
    const search = ++this.searches;
    const found: Filed<T>[] = [];
    let compared = this.huge.entries.length;
    for (let x = west; x <= east; x++) {
      for (let z = north; z <= south; z++) {
        const cell = this.cell(x, z);
        cell?.gather(zone, search, found);
        compared += 1 + (cell?.entries.length ?? 0);
      }
    }
    this.huge.gather(zone, search, found);
    this.meter.units += COST.gridEntry * compared + COST.gridResult * found.length;
    return byRank(found);
  }

  /** The first by rank whose bounds hold the point. */
  at({ x, y, z }: Vec): T | undefined {
    return this.huge.firstAt(x, y, z, this.cell(cellOf(x), cellOf(z))?.firstAt(x, y, z, undefined))?.item;
  }

  /** All that may be in the way of a straight line, in no particular order. */
  along(from: Vec, to: Vec): T[] {
    const found: T[] = [];
    this.follow(from, to, { reach: 1, meet: (item) => found.push(item) });
    return found;
  }

  /** Goes along a line a cell at a time, until it is past the follower's reach. */
  follow(from: Vec, to: Vec, follower: Follower<T>): void {
    if (this.entries.size === 0) return;
    const { x: startX, z: startZ } = from;
    const wayX = to.x - startX;
    const wayZ = to.z - startZ;
    if (!(Math.abs(wayX) + Math.abs(wayZ) < (WRAP - 2) * CELL)) {
      for (const item of this.within(grow(boundsOf([from, to]), SLACK))) follower.meet(item);
      return;
    }
    const search = ++this.searches;
    if (this.huge.entries.length > 0) followThrough(this.huge, from, to, search, follower);
    this.meter.units += COST.rayEntry * this.huge.entries.length;
    const stepX = wayX < 0 ? -1 : 1;
    const stepZ = wayZ < 0 ? -1 : 1;
    // The share of the line that one cell takes, and that at which it next crosses into another.
    const eachX = Math.abs(CELL * inverse(wayX));
    const eachZ = Math.abs(CELL * inverse(wayZ));
    let x = cellOf(startX);
    let z = cellOf(startZ);
    let nextX = Math.abs(((stepX > 0 ? x + 1 : x) * CELL - startX) * inverse(wayX));
    let nextZ = Math.abs(((stepZ > 0 ? z + 1 : z) * CELL - startZ) * inverse(wayZ));
    for (;;) {
      const cell = this.cell(x, z);
      if (cell) followThrough(cell, from, to, search, follower);
      this.meter.units += COST.rayEntry * (1 + (cell?.entries.length ?? 0));
      if (nextX > follower.reach && nextZ > follower.reach) return;
      if (nextX < nextZ) {
        x += stepX;
        nextX += eachX;
      } else {
        z += stepZ;
        nextZ += eachZ;
      }
    }
  }

  /** The cells that list whatever has these bounds. They are grown a little, so that no line slips by at a corner. */
  private cellsUnder({ min, max }: Box): Cell<T>[] {
    const west = firstCell(min.x - SLACK);
    const north = firstCell(min.z - SLACK);
    const east = lastCell(max.x + SLACK, west);
    const south = lastCell(max.z + SLACK, north);
    if ((east - west + 1) * (south - north + 1) > MAX_CELLS) return [this.huge];
    const cells: Cell<T>[] = [];
    for (let x = west; x <= east; x++) for (let z = north; z <= south; z++) cells.push(this.make(x, z));
    return cells;
  }

  private cell(x: number, z: number): Cell<T> | undefined {
    return this.blocks[placeIn(TABLE_SHIFT, x >> BLOCK_SHIFT, z >> BLOCK_SHIFT)]?.[placeIn(BLOCK_SHIFT, x, z)];
  }

  private make(x: number, z: number): Cell<T> {
    const block = (this.blocks[placeIn(TABLE_SHIFT, x >> BLOCK_SHIFT, z >> BLOCK_SHIFT)] ??= emptySquare(BLOCK_SHIFT));
    return (block[placeIn(BLOCK_SHIFT, x, z)] ??= new Cell());
  }
}

const firstCell = (metres: number): number => cellOf(metres - EPSILON);
/** A range that would wrap onto itself is cut there. */
const lastCell = (metres: number, first: number): number => Math.min(first + WRAP - 1, cellOf(metres + EPSILON));

function byRank<T>(entries: Filed<T>[]): T[] {
  if (entries.length > FEW) return entries.toSorted((a, b) => a.rank - b.rank).map(({ item }) => item);
  const items: T[] = [];
  for (let next = 1; next < entries.length; next++) {
    const entry = entries[next];
    let place = next;
    for (; place > 0 && entries[place - 1].rank > entry.rank; place--) entries[place] = entries[place - 1];
    entries[place] = entry;
  }
  for (const { item } of entries) items.push(item);
  return items;
}

/** A grid as those who do not keep it may use it. */
export type Finder<T> = Pick<Grid<T>, 'within' | 'along' | 'follow'>;
