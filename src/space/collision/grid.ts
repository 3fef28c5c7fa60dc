import { EPSILON, boundsOf, expandBox, intersects, type Box } from '../math/box.ts';
import type { Vec } from '../math/vector.ts';
import { COST, WorkMeter } from '../work/work-meter.ts';
import { BOTTOM, BOUNDS_STRIDE, EAST, GridCell, NORTH, SOUTH, TOP, WEST, type GridEntry } from './grid-cell.ts';
import { RAY_MARGIN, safeInverse, visitCell, type RayVisitor } from './ray-visitor.ts';

/** The side of a cell, in metres. */
const CELL_SIZE = 2;
/** An entry that covers more cells than this goes into the `oversized` cell, which every search visits. */
const MAX_CELLS = 4096;
/** Up to this length, insertion sort is faster than the built-in sort. */
const MAX_INSERTION_SORT = 24;
/**
 * Cells are allocated on demand, in blocks of 2⁴ a side, in a table that wraps after 2⁶ blocks. Points 2 km apart share
 * a cell, which costs time but never changes a result.
 */
const BLOCK_SHIFT = 4;
const TABLE_SHIFT = 6;
const WRAP = 1 << (BLOCK_SHIFT + TABLE_SHIFT);

/** Coordinates are clamped to this many metres, so that an infinite box maps to finite cells. */
const MAX_COORDINATE = 1e8;

const cellOf = (metres: number): number =>
  Math.floor(
    (metres > MAX_COORDINATE ? MAX_COORDINATE : metres < -MAX_COORDINATE ? -MAX_COORDINATE : metres) / CELL_SIZE,
  ) | 0;
const indexIn = (shift: number, x: number, z: number): number =>
  ((x & ((1 << shift) - 1)) << shift) | (z & ((1 << shift) - 1));
const emptySquare = <T>(shift: number): (T | undefined)[] => Array<T | undefined>(1 << (2 * shift)).fill(undefined);

/** Scratch space for the box that `within` searches. Reusing a typed array keeps its numbers unboxed. */
const queryBounds = new Float64Array(BOUNDS_STRIDE);

/** A uniform grid (spatial hash) over the horizontal plane, for box, point and ray queries. */
export class Grid<T> {
  private readonly blocks = emptySquare<(GridCell<T> | undefined)[]>(TABLE_SHIFT);
  private readonly oversized = new GridCell<T>();
  private readonly entries = new Set<GridEntry<T>>();
  private searches = 0;

  /** @param meter Is charged for each search. The amounts do not depend on the order of insertion. */
  constructor(private readonly meter = new WorkMeter()) {}

  /** @param rank The item's sort key in results. By default it comes after all present items. */
  insert(item: T, bounds: Box, rank = this.entries.size): GridEntry<T> {
    const entry: GridEntry<T> = { item, bounds, rank, lastSearch: 0 };
    this.entries.add(entry);
    for (const cell of this.cellsUnder(bounds)) cell.add(entry);
    return entry;
  }

  remove(entry: GridEntry<T>): void {
    this.entries.delete(entry);
    for (const cell of this.cellsUnder(entry.bounds)) cell.remove(entry);
  }

  /** Puts another item in an entry, with the same rank. */
  replace(entry: GridEntry<T>, item: T, bounds: Box): void {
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

  /** The items whose bounds intersect the box, by rank. */
  within(box: Box): T[] {
    const { min, max } = box;
    const west = firstCell(min.x);
    const north = firstCell(min.z);
    const east = lastCell(max.x, west);
    const south = lastCell(max.z, north);
    if ((east - west + 1) * (south - north + 1) > MAX_CELLS) {
      this.meter.units += COST.gridResult * this.entries.size;
      return byRank([...this.entries].filter(({ bounds }) => intersects(bounds, box)));
    }
    queryBounds[BOTTOM] = min.y;
    queryBounds[TOP] = max.y;
    queryBounds[WEST] = min.x;
    queryBounds[EAST] = max.x;
    queryBounds[NORTH] = min.z;
    queryBounds[SOUTH] = max.z;
    const search = ++this.searches;
    const found: GridEntry<T>[] = [];
    let compared = this.oversized.entries.length;
    for (let x = west; x <= east; x++) {
      for (let z = north; z <= south; z++) {
        const cell = this.cell(x, z);
        cell?.gather(queryBounds, search, found);
        compared += 1 + (cell?.entries.length ?? 0);
      }
    }
    this.oversized.gather(queryBounds, search, found);
    this.meter.units += COST.gridEntry * compared + COST.gridResult * found.length;
    return byRank(found);
  }

  /** A number that grows whenever the result of `within` may have changed for this box, which should be small. */
  versionWithin({ min, max }: Box): number {
    const [west, north] = [firstCell(min.x), firstCell(min.z)];
    const [east, south] = [lastCell(max.x, west), lastCell(max.z, north)];
    let { version } = this.oversized;
    for (let x = west; x <= east; x++) for (let z = north; z <= south; z++) version += this.cell(x, z)?.version ?? 0;
    return version;
  }

  /** The lowest-ranked item whose bounds contain the point, and that passes the exact test. */
  at(point: Vec, holds: (item: T, point: Vec) => boolean): T | undefined {
    const near = this.cell(cellOf(point.x), cellOf(point.z))?.firstAt(point, holds, undefined);
    return this.oversized.firstAt(point, holds, near)?.item;
  }

  /** The items that a line segment may hit, in no particular order. */
  along(from: Vec, to: Vec): T[] {
    const found: T[] = [];
    this.traverse(from, to, { maxFraction: 1, visit: (item) => found.push(item) });
    return found;
  }

  /** Visits the cells along a segment (Amanatides-Woo traversal), up to the visitor's `maxFraction`. */
  traverse(from: Vec, to: Vec, visitor: RayVisitor<T>): void {
    if (this.entries.size === 0) return;
    const { x: startX, z: startZ } = from;
    const deltaX = to.x - startX;
    const deltaZ = to.z - startZ;
    if (!(Math.abs(deltaX) + Math.abs(deltaZ) < (WRAP - 2) * CELL_SIZE)) {
      for (const item of this.within(expandBox(boundsOf([from, to]), RAY_MARGIN))) visitor.visit(item);
      return;
    }
    const search = ++this.searches;
    if (this.oversized.entries.length > 0) visitCell(this.oversized, from, to, search, visitor);
    this.meter.units += COST.rayEntry * this.oversized.entries.length;
    const stepX = deltaX < 0 ? -1 : 1;
    const stepZ = deltaZ < 0 ? -1 : 1;
    // `tDelta` is the fraction of the segment that spans one cell, and `next` the fraction at the next cell boundary.
    const tDeltaX = Math.abs(CELL_SIZE * safeInverse(deltaX));
    const tDeltaZ = Math.abs(CELL_SIZE * safeInverse(deltaZ));
    let x = cellOf(startX);
    let z = cellOf(startZ);
    let nextX = Math.abs(((stepX > 0 ? x + 1 : x) * CELL_SIZE - startX) * safeInverse(deltaX));
    let nextZ = Math.abs(((stepZ > 0 ? z + 1 : z) * CELL_SIZE - startZ) * safeInverse(deltaZ));
    for (;;) {
      const cell = this.cell(x, z);
      if (cell) visitCell(cell, from, to, search, visitor);
      this.meter.units += COST.rayEntry * (1 + (cell?.entries.length ?? 0));
      if (nextX > visitor.maxFraction && nextZ > visitor.maxFraction) return;
      if (nextX < nextZ) {
        x += stepX;
        nextX += tDeltaX;
      } else {
        z += stepZ;
        nextZ += tDeltaZ;
      }
    }
  }

  /** The cells that these bounds cover. The bounds are expanded a little, so that no ray slips past at a corner. */
  private cellsUnder({ min, max }: Box): GridCell<T>[] {
    const west = firstCell(min.x - RAY_MARGIN);
    const north = firstCell(min.z - RAY_MARGIN);
    const east = lastCell(max.x + RAY_MARGIN, west);
    const south = lastCell(max.z + RAY_MARGIN, north);
    if ((east - west + 1) * (south - north + 1) > MAX_CELLS) return [this.oversized];
    const cells: GridCell<T>[] = [];
    for (let x = west; x <= east; x++) for (let z = north; z <= south; z++) cells.push(this.ensureCell(x, z));
    return cells;
  }

  private cell(x: number, z: number): GridCell<T> | undefined {
    return this.blocks[indexIn(TABLE_SHIFT, x >> BLOCK_SHIFT, z >> BLOCK_SHIFT)]?.[indexIn(BLOCK_SHIFT, x, z)];
  }

  private ensureCell(x: number, z: number): GridCell<T> {
    const block = (this.blocks[indexIn(TABLE_SHIFT, x >> BLOCK_SHIFT, z >> BLOCK_SHIFT)] ??= emptySquare(BLOCK_SHIFT));
    return (block[indexIn(BLOCK_SHIFT, x, z)] ??= new GridCell());
  }
}

const firstCell = (metres: number): number => cellOf(metres - EPSILON);
/** A range that would wrap onto itself is cut there. */
const lastCell = (metres: number, first: number): number => Math.min(first + WRAP - 1, cellOf(metres + EPSILON));

function byRank<T>(entries: GridEntry<T>[]): T[] {
  if (entries.length > MAX_INSERTION_SORT) return entries.toSorted((a, b) => a.rank - b.rank).map(({ item }) => item);
  const items: T[] = [];
  for (let next = 1; next < entries.length; next++) {
    const entry = entries[next];
    let index = next;
    for (; index > 0 && entries[index - 1].rank > entry.rank; index--) entries[index] = entries[index - 1];
    entries[index] = entry;
  }
  for (const { item } of entries) items.push(item);
  return items;
}

/** A grid's queries, without the methods that change it. */
export type ReadonlyGrid<T> = Pick<Grid<T>, 'within' | 'versionWithin' | 'along' | 'traverse'>;
