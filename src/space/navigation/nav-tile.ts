import type { HeightSpan } from '../collision/bevels.ts';
import { MIN_WALKABLE_NORMAL_Y, type WalkerSize } from '../collision/character-controller.ts';
import type { Hull } from '../collision/hull.ts';
import { EPSILON, type Box } from '../math/box.ts';
import { vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';
import type { Terrain } from '../terrain/terrain.ts';

/** The distance in metres between the points of the navigation grid. */
export const NAV_SPACING = 0.2;
/** The height in metres above a node at which its room is looked up. */
export const KNEE_HEIGHT = 0.5;
/** A tile has 2⁴ points along a side. */
export const TILE_SHIFT = 4;
export const TILE_MASK = (1 << TILE_SHIFT) - 1;
/** A tile is sampled with a border of one point, so that its steps can be computed without its neighbours. */
const PADDED_SIDE = TILE_MASK + 3;

/**
 * A step moves -1, 0 or 1 columns and rows, so it has nine directions. The opposite is `DIRECTION_COUNT - 1 -
 * direction`.
 */
export const DIRECTION_COUNT = 9;
export const directionIndex = (columns: number, rows: number): number => 3 * columns + rows + 4;
export const columnStepOf = (direction: number): number => ((direction / 3) | 0) - 1;
export const rowStepOf = (direction: number): number => (direction % 3) - 1;

/** The box, of infinite height, that holds everything a walker could touch from a tile or its border. */
export function navTileBounds(column: number, row: number, { radius }: WalkerSize): Box {
  return {
    min: vec((column - 1) * NAV_SPACING - radius, -Infinity, (row - 1) * NAV_SPACING - radius),
    max: vec((column + TILE_MASK + 1) * NAV_SPACING + radius, Infinity, (row + TILE_MASK + 1) * NAV_SPACING + radius),
  };
}

/** The column above one grid point: the blocked ranges of height, and the heights to stand at, lowest first. */
interface Sample {
  readonly spans: readonly HeightSpan[];
  readonly heights: readonly number[];
}

/**
 * One square of the navigation grid: where a walker of one size can stand and step, on the terrain and on given bodies.
 */
export class NavTile {
  /**
   * For each point, the index of its first node; the last element is the node count. A point's nodes come lowest first.
   */
  readonly firstNodes = new Int32Array((1 << (2 * TILE_SHIFT)) + 1);
  /** For each node: its point, its height, whether a wall or a ledge is one step away, and its room. */
  readonly points: Uint8Array;
  readonly heights: Float64Array;
  readonly nearEdge: Uint8Array;
  readonly rooms: (Room | undefined)[] = [];
  /** For each node and direction, the layer of the next point on which the step lands (0 is the lowest), or -1. */
  readonly landings: Int16Array;

  /** @param column With `row`, the tile's north-west grid point. */
  constructor(
    terrain: Terrain,
    size: WalkerSize,
    readonly column: number,
    readonly row: number,
    readonly hulls: readonly Hull[],
  ) {
    const samples = sampleTile(terrain, size, column, row, hulls);
    const sampleIndexOf = (point: number): number =>
      ((point >> TILE_SHIFT) + 1) * PADDED_SIDE + (point & TILE_MASK) + 1;
    const { firstNodes } = this;
    for (let point = 1; point < firstNodes.length; point++)
      firstNodes[point] = firstNodes[point - 1] + samples[sampleIndexOf(point - 1)].heights.length;
    const count = firstNodes[firstNodes.length - 1];
    this.points = new Uint8Array(count);
    this.heights = new Float64Array(count);
    this.nearEdge = new Uint8Array(count);
    this.landings = new Int16Array(DIRECTION_COUNT * count);
    for (let node = 0, point = 0; node < count; node++) {
      while (firstNodes[point + 1] <= node) point++;
      const index = sampleIndexOf(point);
      const y = samples[index].heights[node - firstNodes[point]];
      this.points[node] = point;
      this.heights[node] = y;
      this.rooms.push(
        terrain.rooms.at(vec(this.columnOf(node) * NAV_SPACING, y + KNEE_HEIGHT, this.rowOf(node) * NAV_SPACING)),
      );
      for (let columns = -1; columns <= 1; columns++) {
        for (let rows = -1; rows <= 1; rows++) {
          const next = samples[index + columns * PADDED_SIDE + rows];
          const landing = landingOn(next, y, size);
          this.landings[DIRECTION_COUNT * node + directionIndex(columns, rows)] = landing;
          const isLevel = landing >= 0 && y - next.heights[landing] <= size.step + EPSILON;
          if (!isLevel && columns * rows === 0) this.nearEdge[node] = 1;
        }
      }
    }
  }

  columnOf(node: number): number {
    return this.column + (this.points[node] >> TILE_SHIFT);
  }

  rowOf(node: number): number {
    return this.row + (this.points[node] & TILE_MASK);
  }
}

/** Samples a tile and its border, one grid column at a time. */
function sampleTile(
  terrain: Terrain,
  size: WalkerSize,
  column: number,
  row: number,
  bodies: readonly Hull[],
): Sample[] {
  const hulls = [...terrain.blocksWithin(navTileBounds(column, row, size)).map(({ hull }) => hull), ...bodies];
  const reach = size.radius + EPSILON;
  const samples: Sample[] = [];
  for (let across = -1; across < PADDED_SIDE - 1; across++) {
    const x = (column + across) * NAV_SPACING;
    const near = hulls.filter(({ bounds }) => bounds.min.x <= x + reach && bounds.max.x >= x - reach);
    for (let down = -1; down < PADDED_SIDE - 1; down++) {
      const z = (row + down) * NAV_SPACING;
      const spans: HeightSpan[] = [];
      for (const hull of near) {
        const span = hull.bounds.min.z <= z + reach && hull.bounds.max.z >= z - reach && hull.bevels.span(size, x, z);
        if (span) spans.push(span);
      }
      samples.push({ spans, heights: standingHeights(terrain, size, spans, x, z) });
    }
  }
  return samples;
}

function standingHeights(
  { rooms }: Terrain,
  size: WalkerSize,
  spans: readonly HeightSpan[],
  x: number,
  z: number,
): number[] {
  const heights: number[] = [];
  for (const { top, normalY } of spans) {
    if (normalY < MIN_WALKABLE_NORMAL_Y || isFilled(spans, top + EPSILON, top - EPSILON)) continue;
    if (heights.some((known) => Math.abs(known - top) <= EPSILON)) continue;
    // The top of the walls' collision shell is outside every room, and is not a floor.
    if (!rooms.at(vec(x, top + size.height / 2, z))) continue;
    let index = heights.length;
    for (; index > 0 && heights[index - 1] > top; index--) heights[index] = heights[index - 1];
    heights[index] = top;
  }
  return heights;
}

function isFilled(spans: readonly HeightSpan[], above: number, below: number): boolean {
  for (const { bottom, top } of spans) if (top > above && bottom < below) return true;
  return false;
}

function landingOn({ spans, heights }: Sample, from: number, { step, height }: WalkerSize): number {
  let landing = heights.length - 1;
  while (landing >= 0 && heights[landing] > from + step + EPSILON) landing--;
  if (landing < 0 || from - heights[landing] <= step + EPSILON) return landing;
  // A drop needs clear air all the way down, because the node could be in the storey below.
  return from - heights[landing] > height || isFilled(spans, heights[landing] + EPSILON, from) ? -1 : landing;
}
