import { containsPoint, type Box } from '../math/box.ts';
import { isSameVec, vec } from '../math/vector.ts';
import {
  DIRECTION_COUNT,
  NAV_SPACING,
  TILE_MASK,
  TILE_SHIFT,
  columnStepOf,
  rowStepOf,
  type NavTile,
} from './nav-tile.ts';

/**
 * Cost multipliers. `EDGE_COST` applies beside a wall or a ledge, and `AVOID_COST` in an avoided area or up a high
 * step.
 */
const EDGE_COST = 2.5;
export const AVOID_COST = 25;

/**
 * A connected region: nodes of one tile that are joined both ways by easy steps. Either all are avoided, or none is.
 */
export interface NavRegion {
  /** The node that represents the region: near its middle, and away from edges if possible. */
  readonly centre: number;
  readonly size: number;
  /** The steps that leave the region, each encoded as `DIRECTION_COUNT * node + direction`. */
  readonly exitSteps: readonly number[];
  /** A cache of where those steps lead. */
  border: RegionBorder | undefined;
}

/**
 * A tile that a region's steps lead into. It holds the serial number of the tile's `TileRegions` and no reference, so
 * that old ones can be garbage-collected.
 */
export interface NeighbourTile {
  readonly column: number;
  readonly row: number;
  readonly serial: number;
}

/** The cheapest step into another region. `centre` is a node number within that region's own tile. */
export interface RegionExit {
  readonly neighbour: NeighbourTile;
  readonly centre: number;
  extraCost: number;
}

/** A region's exits. They are valid for this drop height, while every neighbouring tile keeps the same regions. */
export interface RegionBorder {
  readonly drop: number;
  readonly neighbours: readonly NeighbourTile[];
  readonly exits: readonly RegionExit[];
}

/** A tile's connected regions and node costs, for one set of avoided areas. Nodes are numbered as in the tile. */
export class TileRegions {
  private static readonly last = new WeakMap<NavTile, TileRegions>();
  private static made = 0;

  readonly serial = ++TileRegions.made;
  /** For each node: its cost multiplier, and the index of its region. */
  readonly costs: Float32Array;
  readonly regionIndexes: Int32Array;
  readonly all: NavRegion[] = [];

  private constructor(
    private readonly tile: NavTile,
    private readonly easyStep: number,
    private readonly avoided: readonly Box[],
  ) {
    const { length } = tile.heights;
    this.costs = new Float32Array(length);
    this.regionIndexes = new Int32Array(length).fill(-1);
    for (let node = 0; node < length; node++)
      this.costs[node] = avoided.length > 0 && this.isAvoided(node) ? AVOID_COST : tile.nearEdge[node] ? EDGE_COST : 1;
    for (let node = 0; node < length; node++) if (this.regionIndexes[node] < 0) this.all.push(this.floodFill(node));
  }

  /** @param easyStep In metres. It follows from the walker's size, so it is always the same for one tile. */
  static of(tile: NavTile, easyStep: number, avoided: readonly Box[]): TileRegions {
    let regions = TileRegions.last.get(tile);
    const known = regions?.avoided;
    const isSame = ({ min, max }: Box, index: number): boolean =>
      isSameVec(min, avoided[index].min) && isSameVec(max, avoided[index].max);
    if (!regions || known?.length !== avoided.length || !known.every(isSame))
      TileRegions.last.set(tile, (regions = new TileRegions(tile, easyStep, avoided)));
    return regions;
  }

  private isAvoided(node: number): boolean {
    const { tile } = this;
    const place = vec(tile.columnOf(node) * NAV_SPACING, tile.heights[node], tile.rowOf(node) * NAV_SPACING);
    return this.avoided.some((box) => containsPoint(box, place));
  }

  private floodFill(seed: number): NavRegion {
    const { tile, regionIndexes } = this;
    const number = (regionIndexes[seed] = this.all.length);
    const nodes = [seed];
    const candidates: number[] = [];
    for (const node of nodes) {
      for (let direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (tile.landings[DIRECTION_COUNT * node + direction] < 0) continue;
        const next = this.landingWithin(node, direction);
        if (next >= 0 && regionIndexes[next] === number) continue;
        if (next >= 0 && regionIndexes[next] < 0 && this.isConnected(node, direction, next))
          regionIndexes[nodes[nodes.push(next) - 1]] = number;
        // Away from edges, a diagonal step out of the tile reaches nothing that a straight step does not.
        else if (next >= 0 || tile.nearEdge[node] || columnStepOf(direction) * rowStepOf(direction) === 0)
          candidates.push(DIRECTION_COUNT * node + direction);
      }
    }
    const gates = candidates.filter(
      (step) =>
        regionIndexes[this.landingWithin(Math.floor(step / DIRECTION_COUNT), step % DIRECTION_COUNT)] !== number,
    );
    return { centre: this.centreOf(nodes), size: nodes.length, exitSteps: gates, border: undefined };
  }

  /** The node on which a step lands, or -1 if it is blocked or leaves the tile. */
  private landingWithin(node: number, direction: number): number {
    const { points, firstNodes, landings } = this.tile;
    const across = (points[node] >> TILE_SHIFT) + columnStepOf(direction);
    const down = (points[node] & TILE_MASK) + rowStepOf(direction);
    const layer = landings[DIRECTION_COUNT * node + direction];
    return layer < 0 || (across | down) & ~TILE_MASK ? -1 : firstNodes[(across << TILE_SHIFT) | down] + layer;
  }

  private isConnected(node: number, direction: number, next: number): boolean {
    const { tile, costs } = this;
    return (
      Math.abs(tile.heights[next] - tile.heights[node]) <= this.easyStep &&
      (costs[node] === AVOID_COST) === (costs[next] === AVOID_COST) &&
      this.landingWithin(next, DIRECTION_COUNT - 1 - direction) === node
    );
  }

  private centreOf(nodes: readonly number[]): number {
    const { tile, costs } = this;
    const column = nodes.reduce((sum, node) => sum + tile.columnOf(node), 0) / nodes.length;
    const row = nodes.reduce((sum, node) => sum + tile.rowOf(node), 0) / nodes.length;
    const away = (node: number): number => Math.abs(tile.columnOf(node) - column) + Math.abs(tile.rowOf(node) - row);
    return nodes.reduce((best, node) => ((costs[node] - costs[best] || away(node) - away(best)) < 0 ? node : best));
  }
}
