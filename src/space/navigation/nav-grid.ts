import type { Hull } from '../collision/hull.ts';
import type { Build } from '../collision/walk.ts';
import { EPSILON, meets, type Box } from '../math/box.ts';
import { lengthOf, vec, type Vec } from '../math/vector.ts';
import type { BodyTest, Space } from '../space.ts';
import type { Room } from '../terrain/rooms.ts';
import { NavTileCache, tileKey } from './nav-tile-cache.ts';
import { DEAR_TOLL, Patches, type Border, type Exit, type Patch, type Side } from './patches.ts';
import { SPACING, TILE_MASK, TILE_SHIFT, WAYS, columnsOf, rowsOf, shaftOf, wayOf, type Tile } from './tile.ts';

/** A place to stand. The number means something only to the lattice that gave it. */
export type NavNode = number;

export const NO_NODE: NavNode = -1;

export interface Traveller extends Build {
  /** The deepest drop that he will take, in metres. */
  readonly drop: number;
  /** Which solid bodies he must go round or over. */
  readonly stops: BodyTest;
  /** Places that he crosses only if there is no other way. */
  readonly shuns?: readonly Box[];
}

/** The share of his highest step above which he might fail it a little to one side, as on the flank of a ramp. */
const EASY_STEP = 0.6;
/** Each tile's spots are numbered from a multiple of 2⁷, so that a spot's tile is found by a shift. */
const PAGE_SHIFT = 7;
/** Points of the lattice, to each side of a place, that may stand in for it. */
const NEAR = 3;

interface Laid {
  readonly tile: Tile;
  /** The number of its first spot. */
  readonly first: NavNode;
  readonly patches: Patches;
}

const pointOf = (column: number, row: number): number => ((column & TILE_MASK) << TILE_SHIFT) | (row & TILE_MASK);

/** The places where one traveller can stand at this moment. Make one for each search. */
export class NavGrid {
  readonly floors: NavTileCache;
  private readonly byKey = new Map<number, Laid>();
  private readonly byPage: Laid[] = [];
  private readonly step: number;
  private readonly easyStep: number;
  private readonly deepestDrop: number;

  constructor(
    private readonly space: Space,
    readonly traveller: Traveller,
  ) {
    this.floors = NavTileCache.of(space.terrain, traveller);
    this.step = traveller.step;
    this.easyStep = traveller.step * EASY_STEP;
    this.deepestDrop = Math.max(traveller.drop, traveller.step + EPSILON);
  }

  /** The spots over one point that lie between two heights, lowest first. */
  at(column: number, row: number, lowest = -Infinity, highest = Infinity): NavNode[] {
    const { tile, first } = this.laidAt(column, row);
    const point = pointOf(column, row);
    const spots: NavNode[] = [];
    for (let spot = tile.firsts[point]; spot < tile.firsts[point + 1]; spot++)
      if (tile.heights[spot] >= lowest && tile.heights[spot] <= highest) spots.push(first + spot);
    return spots;
  }

  /** The spots that would do for a point, which may be in the air or against a wall. */
  near({ x, y, z }: Vec): NavNode[] {
    const [column, row] = [Math.round(x / SPACING), Math.round(z / SPACING)];
    const spots: NavNode[] = [];
    for (let columns = -NEAR; columns <= NEAR; columns++)
      for (let rows = -NEAR; rows <= NEAR; rows++)
        spots.push(...this.at(column + columns, row + rows, y - 2.5 + EPSILON, y + 0.5 - EPSILON));
    return spots;
  }

  /** Where one step lands, if anywhere. It goes -1, 0 or 1 points each way. */
  stepFrom(spot: NavNode, columns: number, rows: number): NavNode {
    const laid = this.byPage[spot >> PAGE_SHIFT];
    const { tile } = laid;
    const own = spot - laid.first;
    const layer = tile.landings[WAYS * own + wayOf(columns, rows)];
    if (layer < 0) return NO_NODE;
    const point = tile.points[own];
    const across = (point >> TILE_SHIFT) + columns;
    const down = (point & TILE_MASK) + rows;
    const next = (across | down) & ~TILE_MASK ? this.laidAt(tile.column + across, tile.row + down) : laid;
    const landing = next.tile.firsts[pointOf(across, down)] + layer;
    return tile.heights[own] - next.tile.heights[landing] > this.deepestDrop ? NO_NODE : next.first + landing;
  }

  columnOf(spot: NavNode): number {
    const { tile, first } = this.byPage[spot >> PAGE_SHIFT];
    return tile.columnOf(spot - first);
  }

  rowOf(spot: NavNode): number {
    const { tile, first } = this.byPage[spot >> PAGE_SHIFT];
    return tile.rowOf(spot - first);
  }

  heightOf(spot: NavNode): number {
    const { tile, first } = this.byPage[spot >> PAGE_SHIFT];
    return tile.heights[spot - first];
  }

  placeOf(spot: NavNode, raised = 0): Vec {
    return vec(this.columnOf(spot) * SPACING, this.heightOf(spot) + raised, this.rowOf(spot) * SPACING);
  }

  /** The room at knee height. */
  roomOf(spot: NavNode): Room | undefined {
    const { tile, first } = this.byPage[spot >> PAGE_SHIFT];
    return tile.rooms[spot - first];
  }

  distanceTo(spot: NavNode, { x, y, z }: Vec): number {
    return lengthOf(this.columnOf(spot) * SPACING - x, this.heightOf(spot) - y, this.rowOf(spot) * SPACING - z);
  }

  between(one: NavNode, other: NavNode): number {
    const columns = this.columnOf(one) - this.columnOf(other);
    const rows = this.rowOf(one) - this.rowOf(other);
    return lengthOf(columns * SPACING, this.heightOf(one) - this.heightOf(other), rows * SPACING);
  }

  /** What a metre of a step costs, in metres. */
  toll(to: NavNode, rise: number): number {
    const { patches, first } = this.byPage[to >> PAGE_SHIFT];
    return rise > this.easyStep ? DEAR_TOLL : patches.tolls[to - first];
  }

  /** The spot that stands for this one's patch. */
  centreOf(spot: NavNode): NavNode {
    return this.byPage[spot >> PAGE_SHIFT].first + this.patchOf(spot).centre;
  }

  /** How many spots this one's patch has. */
  sizeOf(spot: NavNode): number {
    return this.patchOf(spot).size;
  }

  /** Tells the centre of each patch that one step leads to from this one's, with the metres that its tolls add to a way. */
  eachNeighbour(spot: NavNode, visit: (centre: NavNode, tolls: number) => void): void {
    for (const { side, centre, tolls } of this.borderOf(this.byPage[spot >> PAGE_SHIFT], this.patchOf(spot)).exits)
      visit(this.laidAt(side.column, side.row).first + centre, tolls);
  }

  /** Those of the bodies that he must go round or over, oldest first. */
  hullsWithin(box: Box): Hull[] {
    const hulls: Hull[] = [];
    for (const body of this.space.bodies.within(box))
      if (body.hull && body.solid && this.traveller.stops(body)) hulls.push(body.hull);
    return hulls;
  }

  private borderOf(laid: Laid, patch: Patch): Border {
    const { border } = patch;
    const stands = ({ column, row, serial }: Side): boolean => this.laidAt(column, row).patches.serial === serial;
    if (border?.drop === this.deepestDrop && border.sides.every(stands)) return border;
    return (patch.border = this.walkBorder(laid, patch));
  }

  private walkBorder({ tile, first }: Laid, { gates }: Patch): Border {
    const sides = new Map<Laid, Side>();
    const exits: Exit[] = [];
    for (const gate of gates) {
      const own = (gate / WAYS) | 0;
      const [columns, rows] = [columnsOf(gate % WAYS), rowsOf(gate % WAYS)];
      const next = this.laidAt(tile.columnOf(own) + columns, tile.rowOf(own) + rows);
      const side = sides.get(next) ?? { column: next.tile.column, row: next.tile.row, serial: next.patches.serial };
      sides.set(next, side);
      const to = this.stepFrom(first + own, columns, rows);
      const centre = to === NO_NODE ? NO_NODE : this.centreOf(to);
      if (centre === NO_NODE) continue;
      const climb = this.heightOf(to) - tile.heights[own] > this.easyStep ? DEAR_TOLL * this.step : 0;
      const tolls = climb + (this.toll(centre, 0) - 1) * (2 * this.between(to, centre) + SPACING);
      const isSame = (exit: Exit): boolean => exit.side === side && exit.centre === centre - next.first;
      const known = exits.find(isSame);
      if (known) known.tolls = Math.min(known.tolls, tolls);
      else exits.push({ side, centre: centre - next.first, tolls });
    }
    return { drop: this.deepestDrop, sides: [...sides.values()], exits };
  }

  private patchOf(spot: NavNode): Patch {
    const { patches, first } = this.byPage[spot >> PAGE_SHIFT];
    return patches.all[patches.numbers[spot - first]];
  }

  private laidAt(column: number, row: number): Laid {
    return this.byKey.get(tileKey(column, row)) ?? this.lay(column & ~TILE_MASK, row & ~TILE_MASK);
  }

  private lay(column: number, row: number): Laid {
    const { traveller } = this;
    const shaft = shaftOf(column, row, traveller);
    const tile = this.floors.tile(column, row, this.hullsWithin(shaft));
    const patches = Patches.of(tile, this.easyStep, traveller.shuns?.filter((box) => meets(box, shaft)) ?? []);
    const laid = { tile, patches, first: this.byPage.length << PAGE_SHIFT };
    for (let paged = 0; paged < tile.heights.length; paged += 1 << PAGE_SHIFT) this.byPage.push(laid);
    this.byKey.set(tileKey(column, row), laid);
    return laid;
  }
}
