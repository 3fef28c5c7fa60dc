import type { Span } from '../collision/bevels.ts';
import type { Hull } from '../collision/hull.ts';
import { WALKABLE, type Build } from '../collision/walk.ts';
import { EPSILON, type Box } from '../math/box.ts';
import { vec } from '../math/vector.ts';
import type { Room } from '../terrain/rooms.ts';
import type { Terrain } from '../terrain/terrain.ts';

/** Metres between the points of the lattice that paths are found on. */
export const SPACING = 0.2;
/** Metres above a spot, where its room is looked for. */
export const KNEE = 0.5;
/** A tile has 2⁴ points along a side. */
export const TILE_SHIFT = 4;
export const TILE_MASK = (1 << TILE_SHIFT) - 1;
/** A tile is surveyed with a border of one point, so that its steps are known with no look at its neighbours. */
const SURVEYED = TILE_MASK + 3;

/** A step goes -1, 0 or 1 columns and rows, and so in one of nine ways. The way back is `WAYS - 1 - way`. */
export const WAYS = 9;
export const wayOf = (columns: number, rows: number): number => 3 * columns + rows + 4;
export const columnsOf = (way: number): number => ((way / 3) | 0) - 1;
export const rowsOf = (way: number): number => (way % 3) - 1;

/** All that someone could touch from a tile or its border, at any height. */
export function shaftOf(column: number, row: number, { radius }: Build): Box {
  return {
    min: vec((column - 1) * SPACING - radius, -Infinity, (row - 1) * SPACING - radius),
    max: vec((column + TILE_MASK + 1) * SPACING + radius, Infinity, (row + TILE_MASK + 1) * SPACING + radius),
  };
}

/** What is over one point: the heights that keep his feet out, and those at which he can stand, lowest first. */
interface Footing {
  readonly spans: readonly Span[];
  readonly heights: readonly number[];
}

/** Where a person of one build can stand and step in one square of the lattice, on the terrain and on some bodies. */
export class Tile {
  /** For each point, its first spot; and last, their count. A point's spots come lowest first. */
  readonly firsts = new Int32Array((1 << (2 * TILE_SHIFT)) + 1);
  /** For each spot: its point, its height, whether a wall or a ledge is one step away, and its room. */
  readonly points: Uint8Array;
  readonly heights: Float64Array;
  readonly tight: Uint8Array;
  readonly rooms: (Room | undefined)[] = [];
  /** For each spot and way, the spot of the next point on which he lands, counted from the lowest; -1 for none. */
  readonly landings: Int16Array;

  /** @param column With `row`, its north-west point. */
  constructor(
    terrain: Terrain,
    build: Build,
    readonly column: number,
    readonly row: number,
    readonly hulls: readonly Hull[],
  ) {
    const footings = survey(terrain, build, column, row, hulls);
    const placeOf = (point: number): number => ((point >> TILE_SHIFT) + 1) * SURVEYED + (point & TILE_MASK) + 1;
    const { firsts } = this;
    for (let point = 1; point < firsts.length; point++)
      firsts[point] = firsts[point - 1] + footings[placeOf(point - 1)].heights.length;
    const count = firsts[firsts.length - 1];
    this.points = new Uint8Array(count);
    this.heights = new Float64Array(count);
    this.tight = new Uint8Array(count);
    this.landings = new Int16Array(WAYS * count);
    for (let spot = 0, point = 0; spot < count; spot++) {
      while (firsts[point + 1] <= spot) point++;
      const place = placeOf(point);
      const y = footings[place].heights[spot - firsts[point]];
      this.points[spot] = point;
      this.heights[spot] = y;
      this.rooms.push(terrain.rooms.at(vec(this.columnOf(spot) * SPACING, y + KNEE, this.rowOf(spot) * SPACING)));
      for (let columns = -1; columns <= 1; columns++) {
        for (let rows = -1; rows <= 1; rows++) {
          const next = footings[place + columns * SURVEYED + rows];
          const landing = landingOn(next, y, build);
          this.landings[WAYS * spot + wayOf(columns, rows)] = landing;
          const isLevel = landing >= 0 && y - next.heights[landing] <= build.step + EPSILON;
          if (!isLevel && columns * rows === 0) this.tight[spot] = 1;
        }
      }
    }
  }

  columnOf(spot: number): number {
    return this.column + (this.points[spot] >> TILE_SHIFT);
  }

  rowOf(spot: number): number {
    return this.row + (this.points[spot] & TILE_MASK);
  }
}

/** The footings of a tile and its border, a column at a time. */
function survey(terrain: Terrain, build: Build, column: number, row: number, bodies: readonly Hull[]): Footing[] {
  const hulls = [...terrain.blocksWithin(shaftOf(column, row, build)).map(({ hull }) => hull), ...bodies];
  const reach = build.radius + EPSILON;
  const footings: Footing[] = [];
  for (let across = -1; across < SURVEYED - 1; across++) {
    const x = (column + across) * SPACING;
    const near = hulls.filter(({ bounds }) => bounds.min.x <= x + reach && bounds.max.x >= x - reach);
    for (let down = -1; down < SURVEYED - 1; down++) {
      const z = (row + down) * SPACING;
      const spans: Span[] = [];
      for (const hull of near) {
        const span = hull.bounds.min.z <= z + reach && hull.bounds.max.z >= z - reach && hull.bevels.span(build, x, z);
        if (span) spans.push(span);
      }
      footings.push({ spans, heights: heightsAmong(terrain, build, spans, x, z) });
    }
  }
  return footings;
}

function heightsAmong({ rooms }: Terrain, build: Build, spans: readonly Span[], x: number, z: number): number[] {
  const heights: number[] = [];
  for (const { top, upright } of spans) {
    if (upright < WALKABLE || isFilled(spans, top + EPSILON, top - EPSILON)) continue;
    if (heights.some((known) => Math.abs(known - top) <= EPSILON)) continue;
    // The outside of the walls' shell is no floor.
    if (!rooms.at(vec(x, top + build.height / 2, z))) continue;
    let place = heights.length;
    for (; place > 0 && heights[place - 1] > top; place--) heights[place] = heights[place - 1];
    heights[place] = top;
  }
  return heights;
}

function isFilled(spans: readonly Span[], above: number, below: number): boolean {
  for (const { bottom, top } of spans) if (top > above && bottom < below) return true;
  return false;
}

function landingOn({ spans, heights }: Footing, from: number, { step, height }: Build): number {
  let landing = heights.length - 1;
  while (landing >= 0 && heights[landing] > from + step + EPSILON) landing--;
  if (landing < 0 || from - heights[landing] <= step + EPSILON) return landing;
  // A drop needs clear air all the way down: the spot could be in the storey below.
  return from - heights[landing] > height || isFilled(spans, heights[landing] + EPSILON, from) ? -1 : landing;
}
