import type { Hull } from '../collision/hull.ts';
import type { Build } from '../collision/walk.ts';
import type { Portal } from '../terrain/rooms.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { TILE_SHIFT, Tile } from './tile.ts';

/** Tiles kept for one square. Its doors may be open, or shut to one guard and not to another. */
const MAX_KEPT = 6;

/** One number for the tile that holds a point. */
export const tileKey = (column: number, row: number): number => ((column >> TILE_SHIFT) << 15) + (row >> TILE_SHIFT);

export const isSameHulls = (some: readonly Hull[], others: readonly Hull[]): boolean =>
  some.length === others.length && some.every((hull, index) => hull.equals(others[index]));

/** Whether a portal can be passed, with these hulls near it, by one who takes this drop. */
interface Verdict {
  readonly hulls: readonly Hull[];
  readonly drop: number;
  readonly passes: boolean;
}

/** What has been surveyed for one build. All games of a level share it. */
export class NavTileCache {
  private static readonly known = new WeakMap<Terrain, Map<string, NavTileCache>>();
  readonly verdicts = new Map<Portal, readonly Verdict[]>();
  /** For each square, the last used first. */
  private readonly tiles = new Map<number, Tile[]>();

  private constructor(
    private readonly terrain: Terrain,
    private readonly build: Build,
  ) {}

  static of(terrain: Terrain, { radius, height, step }: Build): NavTileCache {
    const builds = NavTileCache.known.get(terrain) ?? new Map<string, NavTileCache>();
    const key = `${radius} ${height} ${step}`;
    const floors = builds.get(key) ?? new NavTileCache(terrain, { radius, height, step });
    NavTileCache.known.set(terrain, builds.set(key, floors));
    return floors;
  }

  /** The tile whose north-west point this is, with these hulls standing in it. */
  tile(column: number, row: number, hulls: readonly Hull[]): Tile {
    const kept = this.tiles.get(tileKey(column, row)) ?? [];
    const tile =
      kept.find((each) => isSameHulls(each.hulls, hulls)) ?? new Tile(this.terrain, this.build, column, row, hulls);
    if (tile !== kept[0])
      this.tiles.set(tileKey(column, row), [tile, ...kept.filter((other) => other !== tile)].slice(0, MAX_KEPT));
    return tile;
  }
}
