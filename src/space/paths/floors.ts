import { EPSILON, type Box } from '../box.ts';
import { clearance, type Hull } from '../hull.ts';
import type { Terrain } from '../terrain.ts';
import { vec } from '../vector.ts';
import { WALKABLE, type Build } from '../walk.ts';

/** Metres between the points of the lattice that paths are found on. */
export const SPACING = 0.2;
/** The lattice is kept in square tiles, with 2⁴ points along a side. */
const TILE_SHIFT = 4;
const TILE_MASK = (1 << TILE_SHIFT) - 1;

export const tileKey = (column: number, row: number): number => ((column >> TILE_SHIFT) << 15) + (row >> TILE_SHIFT);
export const placeInTile = (column: number, row: number): number =>
  ((column & TILE_MASK) << TILE_SHIFT) | (row & TILE_MASK);

/** All that someone could touch from the tile of this point, at any height. */
export function shaftOfTile(column: number, row: number, { radius }: Build): Box {
  return {
    min: vec((column & ~TILE_MASK) * SPACING - radius, -Infinity, (row & ~TILE_MASK) * SPACING - radius),
    max: vec((column | TILE_MASK) * SPACING + radius, Infinity, (row | TILE_MASK) * SPACING + radius),
  };
}

/** The heights at which one hull keeps a person's feet out, over one point. */
export interface Span {
  readonly bottom: number;
  readonly top: number;
  readonly walkable: boolean;
}

export function spanOf(hull: Hull, build: Build, x: number, z: number): Span | undefined {
  let bottom = -Infinity;
  let top = Infinity;
  let walkable = false;
  for (const plane of hull.bevelled) {
    const { normal } = plane;
    const room = clearance(plane, build) - normal.x * x - normal.z * z;
    if (Math.abs(normal.y) < EPSILON) {
      if (room <= EPSILON) return undefined;
    } else if (normal.y < 0) bottom = Math.max(bottom, room / normal.y);
    else if (room / normal.y < top) {
      top = room / normal.y;
      walkable = normal.y >= WALKABLE;
    }
  }
  return top > bottom ? { bottom, top, walkable } : undefined;
}

export function spansOf(hulls: readonly Hull[], build: Build, x: number, z: number): Span[] {
  const reach = build.radius + EPSILON;
  const spans: Span[] = [];
  for (const hull of hulls) {
    const { min, max } = hull.bounds;
    if (min.x > x + reach || max.x < x - reach || min.z > z + reach || max.z < z - reach) continue;
    const span = spanOf(hull, build, x, z);
    if (span) spans.push(span);
  }
  return spans;
}

export interface Footing {
  readonly spans: readonly Span[];
  /** Where a person can stand among them, lowest first. */
  readonly heights: readonly number[];
}

interface Tile {
  readonly hulls: readonly Hull[];
  readonly footings: (Footing | undefined)[];
}

/** Where a person of one build can stand on the terrain alone, worked out point by point as paths need it. */
export class Floors {
  private static readonly known = new WeakMap<Terrain, Map<string, Floors>>();
  private readonly tiles = new Map<number, Tile>();

  private constructor(
    private readonly terrain: Terrain,
    readonly build: Build,
  ) {}

  static of(terrain: Terrain, { radius, height }: Build): Floors {
    const builds = Floors.known.get(terrain) ?? new Map<string, Floors>();
    const key = `${radius} ${height}`;
    const floors = builds.get(key) ?? new Floors(terrain, { radius, height, step: 0 });
    Floors.known.set(terrain, builds.set(key, floors));
    return floors;
  }

  at(column: number, row: number): Footing {
    let tile = this.tiles.get(tileKey(column, row));
    if (!tile) {
      const hulls = this.terrain.blocksWithin(shaftOfTile(column, row, this.build)).map(({ hull }) => hull);
      this.tiles.set(tileKey(column, row), (tile = { hulls, footings: emptyTile() }));
    }
    const [x, z] = [column * SPACING, row * SPACING];
    return (tile.footings[placeInTile(column, row)] ??= this.among(spansOf(tile.hulls, this.build, x, z), x, z));
  }

  among(spans: readonly Span[], x: number, z: number): Footing {
    const heights: number[] = [];
    for (const { top, walkable } of spans) {
      if (!walkable || spans.some((other) => other.bottom < top - EPSILON && other.top > top + EPSILON)) continue;
      if (heights.some((known) => Math.abs(known - top) <= EPSILON)) continue;
      // The outside of the walls' shell is no floor.
      if (!this.terrain.rooms.at(vec(x, top + this.build.height / 2, z))) continue;
      let place = heights.length;
      for (; place > 0 && heights[place - 1] > top; place--) heights[place] = heights[place - 1];
      heights[place] = top;
    }
    return { spans, heights };
  }
}

export const emptyTile = <T>(): (T | undefined)[] => Array<T | undefined>(1 << (2 * TILE_SHIFT)).fill(undefined);
