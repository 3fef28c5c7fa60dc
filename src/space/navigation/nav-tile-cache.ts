import type { WalkerSize } from '../collision/character-controller.ts';
import type { Hull } from '../collision/hull.ts';
import type { Portal } from '../terrain/portal.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { NavTile, TILE_SHIFT } from './nav-tile.ts';

/**
 * The number of tiles cached for one square. Its doors may be open or shut, and may block one guard but not another.
 */
const MAX_VARIANTS = 6;

/** The key of the tile that contains a grid point. */
export const tileKey = (column: number, row: number): number => ((column >> TILE_SHIFT) << 15) + (row >> TILE_SHIFT);

export const isSameHulls = (some: readonly Hull[], others: readonly Hull[]): boolean =>
  some.length === others.length && some.every((hull, index) => hull.equals(others[index]));

/** A cached result of `isPassable`, for these nearby hulls and this drop height. */
interface PortalResult {
  readonly hulls: readonly Hull[];
  readonly drop: number;
  readonly passes: boolean;
}

/** Caches the navigation tiles for one size of walker. All games of a level share it. */
export class NavTileCache {
  private static readonly known = new WeakMap<Terrain, Map<string, NavTileCache>>();
  readonly portalResults = new Map<Portal, readonly PortalResult[]>();
  /** The tiles of each square, most recently used first. */
  private readonly tiles = new Map<number, NavTile[]>();

  private constructor(
    private readonly terrain: Terrain,
    private readonly size: WalkerSize,
  ) {}

  static of(terrain: Terrain, { radius, height, step }: WalkerSize): NavTileCache {
    const bySize = NavTileCache.known.get(terrain) ?? new Map<string, NavTileCache>();
    const key = `${radius} ${height} ${step}`;
    const cache = bySize.get(key) ?? new NavTileCache(terrain, { radius, height, step });
    NavTileCache.known.set(terrain, bySize.set(key, cache));
    return cache;
  }

  /** Gets or builds the tile with this north-west grid point and these hulls in it. */
  tile(column: number, row: number, hulls: readonly Hull[]): NavTile {
    const variants = this.tiles.get(tileKey(column, row)) ?? [];
    const tile =
      variants.find((each) => isSameHulls(each.hulls, hulls)) ??
      new NavTile(this.terrain, this.size, column, row, hulls);
    if (tile !== variants[0])
      this.tiles.set(
        tileKey(column, row),
        [tile, ...variants.filter((other) => other !== tile)].slice(0, MAX_VARIANTS),
      );
    return tile;
  }
}
