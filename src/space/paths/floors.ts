import type { Hull } from '../hull.ts';
import type { Portal } from '../rooms.ts';
import type { Terrain } from '../terrain.ts';
import type { Build } from '../walk.ts';
import { TILE_SHIFT, Tile } from './tile.ts';

/** Tiles kept for one square. Its doors may be open, or shut to one guard and not to another. */
const MOST_KEPT = 6;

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
export class Floors {
  private static readonly known = new WeakMap<Terrain, Map<string, Floors>>();
  readonly verdicts = new Map<Portal, readonly Verdict[]>();
  /** For each square, the last used first. */
  private readonly tiles = new Map<number, Tile[]>();

  private constructor(
    private readonly terrain: Terrain,
    private readonly build: Build,
  ) {}

  static of(terrain: Terrain, { radius, height, step }: Build): Floors {
    const builds = Floors.known.get(terrain) ?? new Map<string, Floors>();
    const key = `${radius} ${height} ${step}`;
    const floors = builds.get(key) ?? new Floors(terrain, { radius, height, step });
    Floors.known.set(terrain, builds.set(key, floors));
    return floors;
  }

  /** The tile whose north-west point this is, with these hulls standing in it. */
  tile(column: number, row: number, hulls: readonly Hull[]): Tile {
    const kept = this.tiles.get(tileKey(column, row)) ?? [];
    const tile =
      kept.find((each) => isSameHulls(each.hulls, hulls)) ?? new Tile(this.terrain, this.build, column, row, hulls);
    if (tile !== kept[0])
      this.tiles.set(tileKey(column, row), [tile, ...kept.filter((other) => other !== tile)].slice(0, MOST_KEPT));
    return tile;
  }
}
