import { EPSILON, holds, type Box } from '../box.ts';
import type { Hull } from '../hull.ts';
import type { Room } from '../rooms.ts';
import type { BodyTest, Space } from '../space.ts';
import type { Vec } from '../vector.ts';
import type { Build } from '../walk.ts';
import { Floors, SPACING, emptyTile, placeInTile, shaftOfTile, spansOf, tileKey } from './floors.ts';

/** Metres above a spot, where its room is looked for. */
export const KNEE = 0.5;

/** A place to stand, on the lattice. */
export class Spot implements Vec {
  readonly x: number;
  readonly z: number;
  /** The room at knee height: `null` until a search has asked. */
  room: Room | undefined | null = null;
  /** Which search the notes below are from. They are kept here because a map of them is several times slower. */
  search = 0;
  cost = Infinity;
  left = NaN;
  /** What a metre to it costs. */
  toll = NaN;
  closed = false;
  onTrail = false;

  constructor(
    readonly column: number,
    readonly y: number,
    readonly row: number,
  ) {
    this.x = column * SPACING;
    this.z = row * SPACING;
  }
}

export interface Traveller extends Build {
  /** The deepest drop that he will take, in metres. */
  readonly drop: number;
  /** Which solid bodies he must go round or over. */
  readonly stops: BodyTest;
  /** Places that he crosses only if there is no other way. */
  readonly shuns?: readonly Box[];
}

/** The share of his highest step that a traveller takes without a thought. */
const EASY_STEP = 0.6;

/** Its spots hold for as long as the same hulls stand in it. */
interface Tile {
  readonly hulls: readonly Hull[];
  readonly spots: (readonly Spot[] | undefined)[];
}

const lastTiles = new WeakMap<Space, Map<Floors, Map<number, Tile>>>();

/** The places where one traveller can stand at this moment. Make one for each search. */
export class Lattice {
  private readonly floors: Floors;
  /** As the last lattice for this build found them. */
  private readonly kept: Map<number, Tile>;
  private readonly tiles = new Map<number, Tile>();
  private lastKey = 0;
  private lastTile: Tile | undefined;
  private readonly step: number;

  constructor(
    private readonly space: Space,
    private readonly traveller: Traveller,
  ) {
    this.floors = Floors.of(space.terrain, traveller);
    this.step = traveller.step;
    const builds = lastTiles.get(space) ?? new Map<Floors, Map<number, Tile>>();
    this.kept = builds.get(this.floors) ?? new Map<number, Tile>();
    lastTiles.set(space, builds.set(this.floors, this.kept));
  }

  /** Lowest first. The same place is always the same object. */
  at(column: number, row: number): readonly Spot[] {
    const key = tileKey(column, row);
    if (key !== this.lastKey || !this.lastTile) {
      this.lastTile = this.tiles.get(key) ?? this.survey(column, row);
      this.lastKey = key;
    }
    const { spots, hulls } = this.lastTile;
    return (spots[placeInTile(column, row)] ??= this.heights(hulls, column, row).map((y) => new Spot(column, y, row)));
  }

  /** Where one step from `from` lands, at a neighbouring point. */
  stepTo(from: Spot, column: number, row: number): Spot | undefined {
    const spots = this.at(column, row);
    let index = spots.length - 1;
    while (index >= 0 && spots[index].y > from.y + this.step + EPSILON) index--;
    if (index < 0) return undefined;
    const landing = spots[index];
    if (from.y - landing.y <= this.step + EPSILON) return landing;
    if (from.y - landing.y > Math.min(this.traveller.drop, this.traveller.height)) return undefined;
    // A drop needs clear air all the way down: the spot could be in the storey below.
    const { spans } = this.floors.at(column, row);
    return spans.some(({ bottom, top }) => top > landing.y + EPSILON && bottom < from.y) ? undefined : landing;
  }

  /** Whether a step is so high that he might fail it a little to one side, as on the flank of a ramp. */
  isSteep(from: Spot, to: Spot): boolean {
    return to.y - from.y > this.step * EASY_STEP;
  }

  isShunned(spot: Spot): boolean {
    return this.traveller.shuns?.some((box) => holds(box, spot)) ?? false;
  }

  /** Whether a wall or a ledge is one step away. */
  isTight({ column, y, row }: Spot): boolean {
    return !(
      this.isOpen(column + 1, y, row) &&
      this.isOpen(column - 1, y, row) &&
      this.isOpen(column, y, row + 1) &&
      this.isOpen(column, y, row - 1)
    );
  }

  private isOpen(column: number, y: number, row: number): boolean {
    for (const spot of this.at(column, row)) if (Math.abs(spot.y - y) <= this.step + EPSILON) return true;
    return false;
  }

  private survey(column: number, row: number): Tile {
    const key = tileKey(column, row);
    const hulls: Hull[] = [];
    for (const body of this.space.bodies.within(shaftOfTile(column, row, this.traveller)))
      if (body.hull && body.solid && this.traveller.stops(body)) hulls.push(body.hull);
    let tile = this.kept.get(key);
    if (tile?.hulls.length !== hulls.length || tile.hulls.some((hull, index) => hull !== hulls[index]))
      this.kept.set(key, (tile = { hulls, spots: emptyTile() }));
    this.tiles.set(key, tile);
    return tile;
  }

  private heights(hulls: readonly Hull[], column: number, row: number): readonly number[] {
    const { floors } = this;
    const footing = floors.at(column, row);
    if (footing.heights.length === 0) return footing.heights;
    const [x, z] = [column * SPACING, row * SPACING];
    const spans = spansOf(hulls, floors.build, x, z);
    return spans.length === 0 ? footing.heights : floors.among([...footing.spans, ...spans], x, z).heights;
  }
}
