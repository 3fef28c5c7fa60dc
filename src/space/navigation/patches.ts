import { holds, type Box } from '../math/box.ts';
import { isSameVec, vec } from '../math/vector.ts';
import { SPACING, TILE_MASK, TILE_SHIFT, WAYS, columnsOf, rowsOf, type Tile } from './tile.ts';

/**
 * Cost multipliers. `EDGE_COST` applies beside a wall or a ledge, and `AVOID_COST` in an avoided area or up a high
 * step.
 */
const EDGE_COST = 2.5;
export const DEAR_TOLL = 25;

/**
 * A connected region: nodes of one tile that are joined both ways by easy steps. Either all are avoided, or none is.
 */
export interface Patch {
  /** The node that represents the region: near its middle, and away from edges if possible. */
  readonly centre: number;
  readonly size: number;
  /** The steps that leave the region, each encoded as `DIRECTION_COUNT * node + direction`. */
  readonly gates: readonly number[];
  /** A cache of where those steps lead. */
  border: Border | undefined;
}

/**
 * A tile that a region's steps lead into. It holds the serial number of the tile's `TileRegions` and no reference, so
 * that old ones can be garbage-collected.
 */
export interface Side {
  readonly column: number;
  readonly row: number;
  readonly serial: number;
}

/** The cheapest step into another region. `centre` is a node number within that region's own tile. */
export interface Exit {
  readonly side: Side;
  readonly centre: number;
  tolls: number;
}

/** A region's exits. They are valid for this drop height, while every neighbouring tile keeps the same regions. */
export interface Border {
  readonly drop: number;
  readonly sides: readonly Side[];
  readonly exits: readonly Exit[];
}

/** A tile's connected regions and node costs, for one set of avoided areas. Nodes are numbered as in the tile. */
export class Patches {
  private static readonly last = new WeakMap<Tile, Patches>();
  private static made = 0;

  readonly serial = ++Patches.made;
  /** For each node: its cost multiplier, and the index of its region. */
  readonly tolls: Float32Array;
  readonly numbers: Int32Array;
  readonly all: Patch[] = [];

  private constructor(
    private readonly tile: Tile,
    private readonly easyStep: number,
    private readonly avoided: readonly Box[],
  ) {
    const { length } = tile.heights;
    this.tolls = new Float32Array(length);
    this.numbers = new Int32Array(length).fill(-1);
    for (let node = 0; node < length; node++)
      this.tolls[node] = avoided.length > 0 && this.isAvoided(node) ? DEAR_TOLL : tile.tight[node] ? EDGE_COST : 1;
    for (let node = 0; node < length; node++) if (this.numbers[node] < 0) this.all.push(this.floodFill(node));
  }

  /** @param easyStep In metres. It follows from the walker's size, so it is always the same for one tile. */
  static of(tile: Tile, easyStep: number, avoided: readonly Box[]): Patches {
    let regions = Patches.last.get(tile);
    const known = regions?.avoided;
    const isSame = ({ min, max }: Box, index: number): boolean =>
      isSameVec(min, avoided[index].min) && isSameVec(max, avoided[index].max);
    if (!regions || known?.length !== avoided.length || !known.every(isSame))
      Patches.last.set(tile, (regions = new Patches(tile, easyStep, avoided)));
    return regions;
  }

  private isAvoided(node: number): boolean {
    const { tile } = this;
    const place = vec(tile.columnOf(node) * SPACING, tile.heights[node], tile.rowOf(node) * SPACING);
    return this.avoided.some((box) => holds(box, place));
  }

  private floodFill(seed: number): Patch {
    const { tile, numbers } = this;
    const number = (numbers[seed] = this.all.length);
    const nodes = [seed];
    const candidates: number[] = [];
    for (const node of nodes) {
      for (let direction = 0; direction < WAYS; direction++) {
        if (tile.landings[WAYS * node + direction] < 0) continue;
        const next = this.landingWithin(node, direction);
        if (next >= 0 && numbers[next] === number) continue;
        if (next >= 0 && numbers[next] < 0 && this.isConnected(node, direction, next))
          numbers[nodes[nodes.push(next) - 1]] = number;
        // Away from edges, a diagonal step out of the tile reaches nothing that a straight step does not.
        else if (next >= 0 || tile.tight[node] || columnsOf(direction) * rowsOf(direction) === 0)
          candidates.push(WAYS * node + direction);
      }
    }
    const gates = candidates.filter(
      (step) => numbers[this.landingWithin(Math.floor(step / WAYS), step % WAYS)] !== number,
    );
    return { centre: this.centreOf(nodes), size: nodes.length, gates, border: undefined };
  }

  /** The node on which a step lands, or -1 if it is blocked or leaves the tile. */
  private landingWithin(node: number, direction: number): number {
    const { points, firsts, landings } = this.tile;
    const across = (points[node] >> TILE_SHIFT) + columnsOf(direction);
    const down = (points[node] & TILE_MASK) + rowsOf(direction);
    const layer = landings[WAYS * node + direction];
    return layer < 0 || (across | down) & ~TILE_MASK ? -1 : firsts[(across << TILE_SHIFT) | down] + layer;
  }

  private isConnected(node: number, direction: number, next: number): boolean {
    const { tile, tolls } = this;
    return (
      Math.abs(tile.heights[next] - tile.heights[node]) <= this.easyStep &&
      (tolls[node] === DEAR_TOLL) === (tolls[next] === DEAR_TOLL) &&
      this.landingWithin(next, WAYS - 1 - direction) === node
    );
  }

  private centreOf(nodes: readonly number[]): number {
    const { tile, tolls } = this;
    const column = nodes.reduce((sum, node) => sum + tile.columnOf(node), 0) / nodes.length;
    const row = nodes.reduce((sum, node) => sum + tile.rowOf(node), 0) / nodes.length;
    const away = (node: number): number => Math.abs(tile.columnOf(node) - column) + Math.abs(tile.rowOf(node) - row);
    return nodes.reduce((best, node) => ((tolls[node] - tolls[best] || away(node) - away(best)) < 0 ? node : best));
  }
}
