import type { Hull } from '../collision/hull.ts';
import type { Build } from '../collision/walk.ts';
import { EPSILON, meets, type Box } from '../math/box.ts';
import { lengthOf, vec, type Vec } from '../math/vector.ts';
import type { BodyTest, Space } from '../space.ts';
import type { Room } from '../terrain/rooms.ts';
import { NavTileCache, tileKey } from './nav-tile-cache.ts';
import { DEAR_TOLL, Patches, type Border, type Exit, type Patch, type Side } from './patches.ts';
import { SPACING, TILE_MASK, TILE_SHIFT, WAYS, columnsOf, rowsOf, shaftOf, wayOf, type Tile } from './tile.ts';

/** A position where the agent can stand. The number has meaning only for the `NavGrid` that returned it. */
export type NavNode = number;

export const NO_NODE: NavNode = -1;

/** The size and the rules of the walker for whom a path is found. */
export interface Traveller extends Build {
  /** The deepest drop that the agent will take, in metres. */
  readonly drop: number;
  /** Tests which solid bodies the agent must go round or over. */
  readonly stops: BodyTest;
  /** Areas that the agent crosses only if there is no other way. */
  readonly shuns?: readonly Box[];
}

/**
 * A rise above this fraction of the agent's step height is avoided. The agent might fail it when a little off course,
 * as on the side of a ramp.
 */
const EASY_STEP_FRACTION = 0.6;
/** Each tile's nodes are numbered from a multiple of 2⁷, so that a node's tile is found by a shift. */
const PAGE_SHIFT = 7;
/** How many grid points to each side of a position `near` searches. */
const NEAR_POINTS = 3;

interface LoadedTile {
  readonly tile: Tile;
  /** The number of the tile's first node. */
  readonly first: NavNode;
  readonly regions: Patches;
}

const pointOf = (column: number, row: number): number => ((column & TILE_MASK) << TILE_SHIFT) | (row & TILE_MASK);

/**
 * The navigation graph for one agent at one moment: a layered grid of the positions where it can stand. Tiles are
 * loaded on demand. Create one for each search.
 */
export class NavGrid {
  readonly floors: NavTileCache;
  private readonly byKey = new Map<number, LoadedTile>();
  private readonly byPage: LoadedTile[] = [];
  private readonly step: number;
  private readonly easyStep: number;
  private readonly maxDrop: number;

  constructor(
    private readonly space: Space,
    readonly traveller: Traveller,
  ) {
    this.floors = NavTileCache.of(space.terrain, traveller);
    this.step = traveller.step;
    this.easyStep = traveller.step * EASY_STEP_FRACTION;
    this.maxDrop = Math.max(traveller.drop, traveller.step + EPSILON);
  }

  /** The nodes above one grid point that lie between two heights, lowest first. */
  at(column: number, row: number, lowest = -Infinity, highest = Infinity): NavNode[] {
    const { tile, first } = this.tileAt(column, row);
    const point = pointOf(column, row);
    const nodes: NavNode[] = [];
    for (let node = tile.firsts[point]; node < tile.firsts[point + 1]; node++)
      if (tile.heights[node] >= lowest && tile.heights[node] <= highest) nodes.push(first + node);
    return nodes;
  }

  /** The candidate nodes for a position, which may be in the air or against a wall. */
  near({ x, y, z }: Vec): NavNode[] {
    const [column, row] = [Math.round(x / SPACING), Math.round(z / SPACING)];
    const nodes: NavNode[] = [];
    for (let columns = -NEAR_POINTS; columns <= NEAR_POINTS; columns++)
      for (let rows = -NEAR_POINTS; rows <= NEAR_POINTS; rows++)
        nodes.push(...this.at(column + columns, row + rows, y - 2.5 + EPSILON, y + 0.5 - EPSILON));
    return nodes;
  }

  /** The node on which one step lands, or `NO_NODE`. `columns` and `rows` are each -1, 0 or 1. */
  stepFrom(node: NavNode, columns: number, rows: number): NavNode {
    const loaded = this.byPage[node >> PAGE_SHIFT];
    const { tile } = loaded;
    const local = node - loaded.first;
    const layer = tile.landings[WAYS * local + wayOf(columns, rows)];
    if (layer < 0) return NO_NODE;
    const point = tile.points[local];
    const across = (point >> TILE_SHIFT) + columns;
    const down = (point & TILE_MASK) + rows;
    const next = (across | down) & ~TILE_MASK ? this.tileAt(tile.column + across, tile.row + down) : loaded;
    const landing = next.tile.firsts[pointOf(across, down)] + layer;
    return tile.heights[local] - next.tile.heights[landing] > this.maxDrop ? NO_NODE : next.first + landing;
  }

  columnOf(node: NavNode): number {
    const { tile, first } = this.byPage[node >> PAGE_SHIFT];
    return tile.columnOf(node - first);
  }

  rowOf(node: NavNode): number {
    const { tile, first } = this.byPage[node >> PAGE_SHIFT];
    return tile.rowOf(node - first);
  }

  heightOf(node: NavNode): number {
    const { tile, first } = this.byPage[node >> PAGE_SHIFT];
    return tile.heights[node - first];
  }

  placeOf(node: NavNode, raised = 0): Vec {
    return vec(this.columnOf(node) * SPACING, this.heightOf(node) + raised, this.rowOf(node) * SPACING);
  }

  /** The room at knee height. */
  roomOf(node: NavNode): Room | undefined {
    const { tile, first } = this.byPage[node >> PAGE_SHIFT];
    return tile.rooms[node - first];
  }

  distanceTo(node: NavNode, { x, y, z }: Vec): number {
    return lengthOf(this.columnOf(node) * SPACING - x, this.heightOf(node) - y, this.rowOf(node) * SPACING - z);
  }

  between(one: NavNode, other: NavNode): number {
    const columns = this.columnOf(one) - this.columnOf(other);
    const rows = this.rowOf(one) - this.rowOf(other);
    return lengthOf(columns * SPACING, this.heightOf(one) - this.heightOf(other), rows * SPACING);
  }

  /** The cost multiplier for a step onto a node. It is 1 on open, level ground. */
  toll(to: NavNode, rise: number): number {
    const { regions, first } = this.byPage[to >> PAGE_SHIFT];
    return rise > this.easyStep ? DEAR_TOLL : regions.tolls[to - first];
  }

  /** The node that represents this node's region. */
  centreOf(node: NavNode): NavNode {
    return this.byPage[node >> PAGE_SHIFT].first + this.regionOf(node).centre;
  }

  /** The number of nodes in this node's region. */
  sizeOf(node: NavNode): number {
    return this.regionOf(node).size;
  }

  /**
   * Visits the centre of each region that is one step from this node's region, with the extra cost in metres of
   * entering it.
   */
  eachNeighbour(node: NavNode, visit: (centre: NavNode, extraCost: number) => void): void {
    for (const { side, centre, tolls } of this.borderOf(this.byPage[node >> PAGE_SHIFT], this.regionOf(node)).exits)
      visit(this.tileAt(side.column, side.row).first + centre, tolls);
  }

  /** The hulls in a box that the agent must go round or over, oldest first. */
  hullsWithin(box: Box): Hull[] {
    const hulls: Hull[] = [];
    for (const body of this.space.bodies.within(box))
      if (body.hull && body.solid && this.traveller.stops(body)) hulls.push(body.hull);
    return hulls;
  }

  private borderOf(loaded: LoadedTile, region: Patch): Border {
    const { border } = region;
    const isCurrent = ({ column, row, serial }: Side): boolean => this.tileAt(column, row).regions.serial === serial;
    if (border?.drop === this.maxDrop && border.sides.every(isCurrent)) return border;
    return (region.border = this.computeBorder(loaded, region));
  }

  private computeBorder({ tile, first }: LoadedTile, { gates }: Patch): Border {
    const sides = new Map<LoadedTile, Side>();
    const exits: Exit[] = [];
    for (const gate of gates) {
      const local = (gate / WAYS) | 0;
      const [columns, rows] = [columnsOf(gate % WAYS), rowsOf(gate % WAYS)];
      const next = this.tileAt(tile.columnOf(local) + columns, tile.rowOf(local) + rows);
      const side = sides.get(next) ?? { column: next.tile.column, row: next.tile.row, serial: next.regions.serial };
      sides.set(next, side);
      const to = this.stepFrom(first + local, columns, rows);
      const centre = to === NO_NODE ? NO_NODE : this.centreOf(to);
      if (centre === NO_NODE) continue;
      const climb = this.heightOf(to) - tile.heights[local] > this.easyStep ? DEAR_TOLL * this.step : 0;
      const tolls = climb + (this.toll(centre, 0) - 1) * (2 * this.between(to, centre) + SPACING);
      const isSame = (exit: Exit): boolean => exit.side === side && exit.centre === centre - next.first;
      const known = exits.find(isSame);
      if (known) known.tolls = Math.min(known.tolls, tolls);
      else exits.push({ side, centre: centre - next.first, tolls });
    }
    return { drop: this.maxDrop, sides: [...sides.values()], exits };
  }

  private regionOf(node: NavNode): Patch {
    const { regions, first } = this.byPage[node >> PAGE_SHIFT];
    return regions.all[regions.numbers[node - first]];
  }

  private tileAt(column: number, row: number): LoadedTile {
    return this.byKey.get(tileKey(column, row)) ?? this.loadTile(column & ~TILE_MASK, row & ~TILE_MASK);
  }

  private loadTile(column: number, row: number): LoadedTile {
    const { traveller } = this;
    const shaft = shaftOf(column, row, traveller);
    const tile = this.floors.tile(column, row, this.hullsWithin(shaft));
    const regions = Patches.of(tile, this.easyStep, traveller.shuns?.filter((box) => meets(box, shaft)) ?? []);
    const loaded = { tile, regions, first: this.byPage.length << PAGE_SHIFT };
    for (let paged = 0; paged < tile.heights.length; paged += 1 << PAGE_SHIFT) this.byPage.push(loaded);
    this.byKey.set(tileKey(column, row), loaded);
    return loaded;
  }
}
