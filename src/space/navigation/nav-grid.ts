import type { WalkerSize } from '../collision/character-controller.ts';
import type { Hull } from '../collision/hull.ts';
import { EPSILON, intersects, type Box } from '../math/box.ts';
import { lengthOf, vec, type Vec } from '../math/vector.ts';
import type { BodyTest, Space } from '../space.ts';
import type { Room } from '../terrain/room.ts';
import { NavTileCache, tileKey } from './nav-tile-cache.ts';
import {
  DIRECTION_COUNT,
  NAV_SPACING,
  TILE_MASK,
  TILE_SHIFT,
  columnStepOf,
  directionIndex,
  navTileBounds,
  rowStepOf,
  type NavTile,
} from './nav-tile.ts';
import {
  AVOID_COST,
  TileRegions,
  type NavRegion,
  type NeighbourTile,
  type RegionBorder,
  type RegionExit,
} from './tile-regions.ts';

/** A position where the agent can stand. The number has meaning only for the `NavGrid` that returned it. */
export type NavNode = number;

export const NO_NODE: NavNode = -1;

/** The size and the rules of the walker for whom a path is found. */
export interface NavAgent extends WalkerSize {
  /** The deepest drop that the agent will take, in metres. */
  readonly drop: number;
  /** Tests which solid bodies the agent must go round or over. */
  readonly stops: BodyTest;
  /** Areas that the agent crosses only if there is no other way. */
  readonly avoids?: readonly Box[];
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
  readonly tile: NavTile;
  /** The number of the tile's first node. */
  readonly first: NavNode;
  readonly regions: TileRegions;
}

const pointOf = (column: number, row: number): number => ((column & TILE_MASK) << TILE_SHIFT) | (row & TILE_MASK);

/**
 * The navigation graph for one agent at one moment: a layered grid of the positions where it can stand. Tiles are
 * loaded on demand. Create one for each search.
 */
export class NavGrid {
  readonly cache: NavTileCache;
  private readonly byKey = new Map<number, LoadedTile>();
  private readonly byPage: LoadedTile[] = [];
  private readonly step: number;
  private readonly easyStep: number;
  private readonly maxDrop: number;

  constructor(
    private readonly space: Space,
    readonly agent: NavAgent,
  ) {
    this.cache = NavTileCache.of(space.terrain, agent);
    this.step = agent.step;
    this.easyStep = agent.step * EASY_STEP_FRACTION;
    this.maxDrop = Math.max(agent.drop, agent.step + EPSILON);
  }

  /** The nodes above one grid point that lie between two heights, lowest first. */
  at(column: number, row: number, lowest = -Infinity, highest = Infinity): NavNode[] {
    const { tile, first } = this.tileAt(column, row);
    const point = pointOf(column, row);
    const nodes: NavNode[] = [];
    for (let node = tile.firstNodes[point]; node < tile.firstNodes[point + 1]; node++)
      if (tile.heights[node] >= lowest && tile.heights[node] <= highest) nodes.push(first + node);
    return nodes;
  }

  /** The candidate nodes for a position, which may be in the air or against a wall. */
  near({ x, y, z }: Vec): NavNode[] {
    const [column, row] = [Math.round(x / NAV_SPACING), Math.round(z / NAV_SPACING)];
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
    const layer = tile.landings[DIRECTION_COUNT * local + directionIndex(columns, rows)];
    if (layer < 0) return NO_NODE;
    const point = tile.points[local];
    const across = (point >> TILE_SHIFT) + columns;
    const down = (point & TILE_MASK) + rows;
    const next = (across | down) & ~TILE_MASK ? this.tileAt(tile.column + across, tile.row + down) : loaded;
    const landing = next.tile.firstNodes[pointOf(across, down)] + layer;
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

  positionOf(node: NavNode, raised = 0): Vec {
    return vec(this.columnOf(node) * NAV_SPACING, this.heightOf(node) + raised, this.rowOf(node) * NAV_SPACING);
  }

  /** The room at knee height. */
  roomOf(node: NavNode): Room | undefined {
    const { tile, first } = this.byPage[node >> PAGE_SHIFT];
    return tile.rooms[node - first];
  }

  distanceTo(node: NavNode, { x, y, z }: Vec): number {
    return lengthOf(this.columnOf(node) * NAV_SPACING - x, this.heightOf(node) - y, this.rowOf(node) * NAV_SPACING - z);
  }

  distanceBetween(one: NavNode, other: NavNode): number {
    const columns = this.columnOf(one) - this.columnOf(other);
    const rows = this.rowOf(one) - this.rowOf(other);
    return lengthOf(columns * NAV_SPACING, this.heightOf(one) - this.heightOf(other), rows * NAV_SPACING);
  }

  /** The cost multiplier for a step onto a node. It is 1 on open, level ground. */
  costMultiplier(to: NavNode, rise: number): number {
    const { regions, first } = this.byPage[to >> PAGE_SHIFT];
    return rise > this.easyStep ? AVOID_COST : regions.costs[to - first];
  }

  /** The node that represents this node's region. */
  regionCentreOf(node: NavNode): NavNode {
    return this.byPage[node >> PAGE_SHIFT].first + this.regionOf(node).centre;
  }

  /** The number of nodes in this node's region. */
  regionSizeOf(node: NavNode): number {
    return this.regionOf(node).size;
  }

  /**
   * Visits the centre of each region that is one step from this node's region, with the extra cost in metres of
   * entering it.
   */
  eachNeighbour(node: NavNode, visit: (centre: NavNode, extraCost: number) => void): void {
    for (const { neighbour, centre, extraCost } of this.borderOf(this.byPage[node >> PAGE_SHIFT], this.regionOf(node))
      .exits)
      visit(this.tileAt(neighbour.column, neighbour.row).first + centre, extraCost);
  }

  /** The hulls in a box that the agent must go round or over, oldest first. */
  hullsWithin(box: Box): Hull[] {
    const hulls: Hull[] = [];
    for (const body of this.space.bodies.within(box))
      if (body.hull && body.solid && this.agent.stops(body)) hulls.push(body.hull);
    return hulls;
  }

  private borderOf(loaded: LoadedTile, region: NavRegion): RegionBorder {
    const { border } = region;
    const isCurrent = ({ column, row, serial }: NeighbourTile): boolean =>
      this.tileAt(column, row).regions.serial === serial;
    if (border?.drop === this.maxDrop && border.neighbours.every(isCurrent)) return border;
    return (region.border = this.computeBorder(loaded, region));
  }

  private computeBorder({ tile, first }: LoadedTile, { exitSteps }: NavRegion): RegionBorder {
    const sides = new Map<LoadedTile, NeighbourTile>();
    const exits: RegionExit[] = [];
    for (const gate of exitSteps) {
      const local = (gate / DIRECTION_COUNT) | 0;
      const [columns, rows] = [columnStepOf(gate % DIRECTION_COUNT), rowStepOf(gate % DIRECTION_COUNT)];
      const next = this.tileAt(tile.columnOf(local) + columns, tile.rowOf(local) + rows);
      const side = sides.get(next) ?? { column: next.tile.column, row: next.tile.row, serial: next.regions.serial };
      sides.set(next, side);
      const to = this.stepFrom(first + local, columns, rows);
      const centre = to === NO_NODE ? NO_NODE : this.regionCentreOf(to);
      if (centre === NO_NODE) continue;
      const climb = this.heightOf(to) - tile.heights[local] > this.easyStep ? AVOID_COST * this.step : 0;
      const tolls = climb + (this.costMultiplier(centre, 0) - 1) * (2 * this.distanceBetween(to, centre) + NAV_SPACING);
      const isSame = (exit: RegionExit): boolean => exit.neighbour === side && exit.centre === centre - next.first;
      const known = exits.find(isSame);
      if (known) known.extraCost = Math.min(known.extraCost, tolls);
      else exits.push({ neighbour: side, centre: centre - next.first, extraCost: tolls });
    }
    return { drop: this.maxDrop, neighbours: [...sides.values()], exits };
  }

  private regionOf(node: NavNode): NavRegion {
    const { regions, first } = this.byPage[node >> PAGE_SHIFT];
    return regions.all[regions.regionIndexes[node - first]];
  }

  private tileAt(column: number, row: number): LoadedTile {
    return this.byKey.get(tileKey(column, row)) ?? this.loadTile(column & ~TILE_MASK, row & ~TILE_MASK);
  }

  private loadTile(column: number, row: number): LoadedTile {
    const { agent } = this;
    const shaft = navTileBounds(column, row, agent);
    const tile = this.cache.tile(column, row, this.hullsWithin(shaft));
    const regions = TileRegions.of(tile, this.easyStep, agent.avoids?.filter((box) => intersects(box, shaft)) ?? []);
    const loaded = { tile, regions, first: this.byPage.length << PAGE_SHIFT };
    for (let paged = 0; paged < tile.heights.length; paged += 1 << PAGE_SHIFT) this.byPage.push(loaded);
    this.byKey.set(tileKey(column, row), loaded);
    return loaded;
  }
}
