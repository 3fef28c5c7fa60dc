import { EPSILON, holds, type Box } from '../box.ts';
import type { BodyTest, Space } from '../space.ts';
import { vec, type Vec } from '../vector.ts';
import type { Build } from '../walk.ts';
import { Floors, SPACING, latticeKey, spanOf, standingHeights } from './floors.ts';

/** A place to stand, on the lattice. */
export interface Spot extends Vec {
  readonly column: number;
  readonly row: number;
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

/** The places where one traveller can stand at this moment. Make one for each search. */
export class Lattice {
  private readonly floors: Floors;
  private readonly spots = new Map<number, Spot[]>();

  constructor(
    private readonly space: Space,
    private readonly traveller: Traveller,
  ) {
    this.floors = Floors.of(space.terrain, traveller);
  }

  /** Lowest first. The same place is always the same object. */
  at(column: number, row: number): Spot[] {
    const key = latticeKey(column, row);
    let spots = this.spots.get(key);
    if (!spots) {
      spots = this.heights(column, row).map((y) => ({ x: column * SPACING, y, z: row * SPACING, column, row }));
      this.spots.set(key, spots);
    }
    return spots;
  }

  /** Where one step from `from` lands, at a neighbouring point. */
  stepTo(from: Spot, column: number, row: number): Spot | undefined {
    const { step, drop, height } = this.traveller;
    const landing = this.at(column, row).findLast(({ y }) => y <= from.y + step + EPSILON);
    if (!landing || from.y - landing.y <= step + EPSILON) return landing;
    // A drop needs clear air all the way down: the spot could be in the storey below.
    const blocked = this.floors
      .at(column, row)
      .spans.some(({ bottom, top }) => top > landing.y + EPSILON && bottom < from.y);
    return from.y - landing.y <= Math.min(drop, height) && !blocked ? landing : undefined;
  }

  /** Whether a step is so high that he might fail it a little to one side, as on the flank of a ramp. */
  isSteep(from: Spot, to: Spot): boolean {
    return to.y - from.y > this.traveller.step * EASY_STEP;
  }

  isShunned(spot: Spot): boolean {
    return this.traveller.shuns?.some((box) => holds(box, spot)) ?? false;
  }

  /** Whether a wall or a ledge is one step away. */
  isTight(spot: Spot): boolean {
    const open = (columns: number, rows: number): boolean =>
      this.at(spot.column + columns, spot.row + rows).some(
        ({ y }) => Math.abs(y - spot.y) <= this.traveller.step + EPSILON,
      );
    return !(open(1, 0) && open(-1, 0) && open(0, 1) && open(0, -1));
  }

  private heights(column: number, row: number): readonly number[] {
    const { traveller } = this;
    const footing = this.floors.at(column, row);
    if (footing.heights.length === 0) return footing.heights;
    const [x, z] = [column * SPACING, row * SPACING];
    const { radius } = traveller;
    const shaft = { min: vec(x - radius, -Infinity, z - radius), max: vec(x + radius, Infinity, z + radius) };
    const spans = this.space.bodies
      .within(shaft)
      .flatMap(
        (body) => (body.hull && body.solid && traveller.stops(body) && spanOf(body.hull, traveller, x, z)) || [],
      );
    if (spans.length === 0) return footing.heights;
    const { rooms } = this.space.terrain;
    return standingHeights([...footing.spans, ...spans]).filter((y) => rooms.at(vec(x, y + traveller.height / 2, z)));
  }
}
