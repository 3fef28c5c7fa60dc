import { EPSILON, grow, type Box } from './box.ts';
import type { Vec } from './vector.ts';

/** Metres. */
const CELL = 2;
/** Anything that covers more cells than this is kept in one list instead. */
const MOST_CELLS = 4096;

const cellOf = (metres: number): number => Math.floor(metres / CELL);
// Distant cells may share a key, which costs time and never an answer.
const keyOf = (x: number, z: number): number => ((x & 0x7fff) << 15) | (z & 0x7fff);

interface Entry<T> {
  readonly item: T;
  readonly bounds: Box;
  /** The same, grown by `EPSILON`, as six numbers: most of a search is spent comparing them. */
  readonly limits: readonly number[];
  seenBy: number;
}

/** Finds things by where they are, seen from above. Results come in no particular order. */
export class Grid<T> {
  private readonly cells = new Map<number, Entry<T>[]>();
  private readonly entries = new Map<T, Entry<T>>();
  private huge: Entry<T>[] = [];
  private searches = 0;

  insert(item: T, bounds: Box): void {
    const { min, max } = grow(bounds, EPSILON);
    const entry = { item, bounds, limits: [min.y, max.y, min.x, max.x, min.z, max.z], seenBy: 0 };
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

  /** All whose bounds meet the box. */
  within(box: Box): T[] {
    const found: T[] = [];
    const search = ++this.searches;
    const fits = eachCell(box, (key) => gather(this.cells.get(key), box, search, found));
    gather(fits ? this.huge : [...this.entries.values()], box, search, found);
    return found;
  }

  /** All that may be in the way of a straight line. */
  along(from: Vec, to: Vec): T[] {
    const box = {
      min: { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), z: Math.min(from.z, to.z) },
      max: { x: Math.max(from.x, to.x), y: Math.max(from.y, to.y), z: Math.max(from.z, to.z) },
    };
    const width = box.max.x - box.min.x;
    if (width < CELL || width + box.max.z - box.min.z > CELL * MOST_CELLS) return this.within(box);
    const found: T[] = [];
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
    return found;
  }
}

function gather<T>(entries: readonly Entry<T>[] | undefined, box: Box, search: number, found: T[]): void {
  if (!entries) return;
  const { x: left, y: bottom, z: near } = box.min;
  const { x: right, y: top, z: far } = box.max;
  for (const entry of entries) {
    const { limits } = entry;
    if (limits[0] > top || limits[1] < bottom || limits[2] > right || limits[3] < left) continue;
    if (limits[4] > far || limits[5] < near || entry.seenBy === search) continue;
    entry.seenBy = search;
    found.push(entry.item);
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
