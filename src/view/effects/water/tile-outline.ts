// The outline in plan of the liquid on one span. It is the column's square, with each side moved to the wall, the riser or
// the ledge that really lies between two centres. So liquid meets a wall with no gap, and never shows through it.
import {
  LIQUID_CELL,
  SIDEWAYS,
  floorPointOf,
  type LiquidEdge,
  type LiquidGrid,
  type LiquidSpan,
} from '../../../space/fields/liquid-grid.ts';
import type { Obstructions } from '../../../space/fields/obstructions.ts';
import { mix, raise, vec, type Vec } from '../../../space/math/vector.ts';

/** The `sill` of a neighbour that the liquid always joins, and of one that it never does. */
export const NO_SILL = -1e6;
export const WALL = 1e6;
/** The steps to the eight neighbours, row by row. The liquid shader counts them in the same order. */
export const AROUND = [-1, 0, 1].flatMap((z) => [-1, 0, 1].flatMap((x) => (x || z ? [[x, z] as const] : [])));

/** Floors that differ by less than this many metres are drawn as one. */
const MIN_STEP = 0.03;
/** Metres above the floor at which a wall is looked for, and how far the outline reaches into a thick one. */
const PROBE_HEIGHT = 0.012;
const INTO_WALL = 0.04;
const HALF = LIQUID_CELL / 2;

export interface Neighbour {
  readonly span: LiquidSpan | undefined;
  /** The height in metres above which the two surfaces are one. */
  readonly sill: number;
}

interface Side extends Neighbour {
  /** Metres from the centre to the face of what is there, and to where the outline ends. */
  readonly face: number;
  readonly reach: number;
}

export interface TileOutline {
  /** The edges that it was made from. It is out of date once the grid has others. */
  readonly edges: readonly LiquidEdge[];
  /** In the order of `AROUND`. */
  readonly neighbours: readonly Neighbour[];
  /** The x and z, from the centre, of the outline's point towards each neighbour. */
  readonly points: readonly (readonly [number, number])[];
  readonly isSloping: boolean;
}

/** Where a walk round a corner is stopped. */
interface Stop {
  readonly steps: number;
  readonly isAlongX: boolean;
  readonly face: Vec;
  readonly reach: Vec;
}

const directionsOf = (x: number, z: number): [number, number] => [x > 0 ? 0 : 1, z > 0 ? 2 : 3];
const towards = (from: Vec, direction: number, metres: number): Vec =>
  vec(from.x + SIDEWAYS[direction][0] * metres, from.y, from.z + SIDEWAYS[direction][1] * metres);

export class TileOutlines {
  private readonly sides = new WeakMap<readonly LiquidEdge[], readonly Side[]>();

  constructor(
    private readonly grid: LiquidGrid,
    private readonly obstructions: Obstructions,
  ) {}

  of(span: LiquidSpan): TileOutline {
    const sides = this.sidesOf(span);
    const sideAt = (x: number, z: number): Side => sides[directionsOf(x, z)[x ? 0 : 1]];
    return {
      edges: this.grid.edgesOf(span),
      neighbours: AROUND.map(([x, z]) => (x && z ? this.diagonalOf(span, ...directionsOf(x, z)) : sideAt(x, z))),
      points: AROUND.map(([x, z]) =>
        x && z ? this.cornerOf(span, x, z) : [x * sideAt(x, z).reach, z * sideAt(x, z).reach],
      ),
      isSloping: sides.some((side) => side.sill === NO_SILL && side.span?.floor !== span.floor),
    };
  }

  private sidesOf(span: LiquidSpan): readonly Side[] {
    const edges = this.grid.edgesOf(span);
    let sides = this.sides.get(edges);
    if (!sides) {
      sides = SIDEWAYS.map((_, direction) => {
        const edge = edges.find((each) => each.direction === direction);
        return edge ? this.openSide(span, edge) : this.walledSide(span, direction);
      });
      this.sides.set(edges, sides);
    }
    return sides;
  }

  /** Metres from a point to the first obstruction in a direction, within one cell. */
  private clearance(from: Vec, direction: number): number | undefined {
    const hit = this.obstructions.firstHit(from, towards(from, direction, LIQUID_CELL));
    return hit === undefined ? undefined : hit * LIQUID_CELL;
  }

  private walledSide(span: LiquidSpan, direction: number): Side {
    const from = raise(floorPointOf(span), PROBE_HEIGHT);
    const face = this.clearance(from, direction) ?? HALF;
    const beyond = towards(from, direction, LIQUID_CELL);
    const isThin = this.floorAt(beyond) <= beyond.y;
    const farFace = LIQUID_CELL - (isThin ? (this.clearance(beyond, direction ^ 1) ?? HALF) : 0);
    const reach = isThin ? Math.max(face, (face + farFace) / 2) : Math.min(face + INTO_WALL, farFace);
    return { span: undefined, sill: WALL, face, reach };
  }

  private openSide(span: LiquidSpan, { direction, to, ...edge }: LiquidEdge): Side {
    const [here, there, sill] = [floorPointOf(span), floorPointOf(to), edge.sill / 1000];
    const [low, high] = [Math.min(here.y, there.y), Math.max(here.y, there.y)];
    const joined = { span: to, sill: NO_SILL, face: HALF, reach: HALF };
    if (sill - low < MIN_STEP) return joined;
    const fromHere = (y: number): number => this.clearance(vec(here.x, y, here.z), direction) ?? HALF;
    const fromThere = (y: number): number =>
      LIQUID_CELL - (this.clearance(vec(there.x, y, there.z), direction ^ 1) ?? HALF);
    if (sill - high >= MIN_STEP) {
      // The two sides of a kerb meet in its middle, so that a flood that covers it has no gap.
      const face = fromHere(high + PROBE_HEIGHT);
      return { span: to, sill, face, reach: (face + fromThere(high + PROBE_HEIGHT)) / 2 };
    }
    const middle = this.floorAt(raise(mix(here, there, 0.5), (high - low) / 2 + PROBE_HEIGHT));
    if (Math.abs(middle - (low + high) / 2) < 0.4 * (high - low)) return joined;
    const riser = (here.y < there.y ? fromHere : fromThere)(high - PROBE_HEIGHT);
    return { span: to, sill, face: riser, reach: riser };
  }

  /** The floor of the lowest air that reaches above a point. */
  private floorAt({ x, y, z }: Vec): number {
    return this.obstructions.airAt(x, z).find(({ top }) => top > y)?.bottom ?? Infinity;
  }

  private diagonalOf(span: LiquidSpan, alongX: number, alongZ: number): Neighbour {
    const by = (first: number, second: number): Neighbour => {
      const side = this.sidesOf(span)[first];
      const next = side.span ? this.sidesOf(side.span)[second] : side;
      return { span: next.span, sill: Math.max(side.sill, next.sill) };
    };
    const [one, other] = [by(alongX, alongZ), by(alongZ, alongX)];
    return one.sill <= other.sill ? one : other;
  }

  /** Every span that shares a corner finds the same point for it, so the tiles leave no cracks. */
  private cornerOf(span: LiquidSpan, x: number, z: number): [number, number] {
    const [alongX, alongZ] = directionsOf(x, z);
    const one = this.walkRound(span, alongX, alongZ);
    const other = one && this.walkRound(span, alongZ, alongX);
    if (!one || !other) return [x * HALF, z * HALF];
    const centre = floorPointOf(span);
    const between = mix(one.reach, other.reach, 0.5);
    if (one.isAlongX === other.isAlongX)
      return one.isAlongX ? [between.x - centre.x, z * HALF] : [x * HALF, between.z - centre.z];
    // The two stops are on the faces of a square corner, or on one slanting face. A point between the two guesses tells which.
    const [onX, onZ] = one.isAlongX ? [one, other] : [other, one];
    const probe = mix(
      mix(one.face, other.face, 0.5),
      vec(onX.face.x, (one.face.y + other.face.y) / 2, onZ.face.z),
      0.6,
    );
    const isFloor = Math.abs(this.floorAt(raise(probe, PROBE_HEIGHT)) - probe.y) < 2 * MIN_STEP;
    const isSquare =
      one.steps + other.steps === 0
        ? isFloor && this.obstructions.firstHit(raise(centre, MIN_STEP), raise(probe, MIN_STEP)) === undefined
        : !isFloor;
    return isSquare ? [onX.reach.x - centre.x, onZ.reach.z - centre.z] : [between.x - centre.x, between.z - centre.z];
  }

  /** Walks over joined floors round a corner, and returns what stops it before it gets back. */
  private walkRound(start: LiquidSpan, first: number, second: number): Stop | undefined {
    let span = start;
    for (const [steps, direction] of [first, second, first ^ 1, second ^ 1].entries()) {
      const { span: next, sill, face, reach } = this.sidesOf(span)[direction];
      if (next && sill === NO_SILL) span = next;
      else {
        const from = floorPointOf(span);
        const isAlongX = direction < 2;
        return { steps, isAlongX, face: towards(from, direction, face), reach: towards(from, direction, reach) };
      }
    }
    return undefined;
  }
}
