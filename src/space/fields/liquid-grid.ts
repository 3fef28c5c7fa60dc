// The geometry that liquids flow over: a layered height field, which is worked out only where liquid comes.
import type { CellColumn, ReadonlyCellLayer } from '../../ecs/index.ts';
import type { Box } from '../math/box.ts';
import { atHeight, flatDistance, mix, raise, vec, type Vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';
import type { Rooms } from '../terrain/rooms.ts';
import type { Obstructions } from './obstructions.ts';

/** The side of a column in metres. No column's centre lies on a round decimal, where walls tend to be. */
export const LIQUID_CELL = 0.25;
/** The steps to the neighbours at +x, -x, +z and -z. Direction `d ^ 1` is the opposite of `d`. */
export const SIDEWAYS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;
/** Metres above a sill at which the way across it is tested. */
const PROBE_HEIGHT = 0.012;
/** How many obstacles of rising height between two centres are climbed before the way counts as shut. */
const MAX_CLIMBS = 4;
/** Liquid that a floor has risen over by up to this many millimetres is lifted onto it. */
export const MAX_LIFT = 300;

/** One floor of a column, with the air above it. Heights are in whole millimetres. */
export interface LiquidSpan {
  readonly column: CellColumn;
  readonly floor: number;
  readonly top: number;
  /** Whether the floor is the surface of deep water. */
  readonly isAfloat: boolean;
  readonly room: Room | undefined;
}

/** A way from one span into a span of the next column. */
export interface LiquidEdge {
  readonly direction: number;
  readonly to: LiquidSpan;
  /** The height in millimetres that liquid must reach to cross. */
  readonly sill: number;
  /** Whether it is the lowest way in its direction. Only that one carries momentum. */
  readonly isLowest: boolean;
}

interface Span extends LiquidSpan {
  edges: readonly LiquidEdge[] | undefined;
}

export const liquidColumnOf = (metres: number): number => Math.floor(metres / LIQUID_CELL);
export const liquidCentreOf = (column: number): number => (column + 0.5) * LIQUID_CELL;
export const floorPointOf = ({ column, floor }: LiquidSpan): Vec =>
  vec(liquidCentreOf(column.x), floor / 1000, liquidCentreOf(column.z));

/** The spans and edges of the columns. They are a pure function of the obstructions, and so only a cache. */
export class LiquidGrid {
  /** Rises whenever spans or edges are forgotten. */
  version = 0;
  /** By the index of the column. */
  private readonly spans: (readonly Span[] | undefined)[] = [];
  private readonly known = new Set<CellColumn>();

  constructor(
    private readonly layer: ReadonlyCellLayer,
    private readonly rooms: Rooms,
    private readonly obstructions: Obstructions,
  ) {
    obstructions.onChange((box) => this.forget(box));
  }

  spansOf(column: CellColumn): readonly LiquidSpan[] {
    while (this.spans.length <= column.index) this.spans.push(undefined);
    let spans = this.spans[column.index];
    if (!spans) {
      const [x, z] = [liquidCentreOf(column.x), liquidCentreOf(column.z)];
      spans = this.obstructions
        .airAt(x, z)
        .map(({ bottom, top, isAfloat }) => ({
          column,
          floor: Math.round(bottom * 1000) | 0,
          top: Math.round(top * 1000),
          isAfloat,
          room: this.rooms.at(vec(x, bottom + PROBE_HEIGHT, z)),
          edges: undefined,
        }));
      this.spans[column.index] = spans;
      this.known.add(column);
    }
    return spans;
  }

  /** The span in which liquid at a height in millimetres belongs. There is none inside a shut door. */
  spanFor(column: CellColumn, y: number): LiquidSpan | undefined {
    for (const span of this.spansOf(column))
      if (span.top > y) return span.isAfloat || span.floor - y <= MAX_LIFT ? span : undefined;
    return undefined;
  }

  /** The span under a point. Beside a wall, that is the nearest on the point's own side. */
  spanUnder(point: Vec): LiquidSpan | undefined {
    const near: LiquidSpan[] = [];
    for (let x = liquidColumnOf(point.x) - 1; x <= liquidColumnOf(point.x) + 1; x++) {
      for (let z = liquidColumnOf(point.z) - 1; z <= liquidColumnOf(point.z) + 1; z++) {
        const span = this.spanFor(this.layer.column(x, z), 1000 * point.y - 1);
        if (span) near.push(span);
      }
    }
    const nearest = near.toSorted(
      (a, b) => flatDistance(floorPointOf(a), point) - flatDistance(floorPointOf(b), point),
    );
    return this.obstructions.firstInSight(nearest, (span) => {
      const floor = floorPointOf(span);
      const y = Math.min(Math.max(point.y, floor.y + PROBE_HEIGHT), span.top / 1000 - PROBE_HEIGHT);
      return [vec(floor.x, y, floor.z), vec(point.x, y, point.z)];
    });
  }

  edgesOf(from: LiquidSpan): readonly LiquidEdge[] {
    return ((from as Span).edges ??= SIDEWAYS.flatMap(([x, z], direction) =>
      this.spansOf(this.layer.column(from.column.x + x, from.column.z + z))
        // Both spans get the same sill, because it is always measured in one direction.
        .map((to) => ({ to, sill: direction % 2 === 0 ? this.sillBetween(from, to) : this.sillBetween(to, from) }))
        .filter(({ sill }) => sill < Infinity)
        .map(({ to, sill }, index) => ({ direction, to, sill, isLowest: index === 0 })),
    ));
  }

  /** The spans beside a column into which liquid is squeezed, when a door has shut on it at a height in millimetres. */
  escapesFrom({ x, z }: CellColumn, y: number): LiquidSpan[] {
    const from = vec(liquidCentreOf(x), y / 1000 + PROBE_HEIGHT, liquidCentreOf(z));
    return SIDEWAYS.flatMap(([across, along]) => {
      const span = this.spanFor(this.layer.column(x + across, z + along), y);
      const isOpen = span && this.obstructions.firstHitOnTerrain(from, atHeight(floorPointOf(span), from.y)) > 1;
      return isOpen ? span : [];
    });
  }

  /** The lowest height at which the line between two centres is open. A kerb or a thin wall may stand between them. */
  private sillBetween(a: LiquidSpan, b: LiquidSpan): number {
    const lintel = Math.min(a.top, b.top) / 1000;
    let sill = Math.max(a.floor, b.floor) / 1000;
    for (let climb = 0; climb < MAX_CLIMBS && sill + PROBE_HEIGHT < lintel; climb++) {
      const [from, to] = [a, b].map((span) => raise(floorPointOf(span), sill + PROBE_HEIGHT - span.floor / 1000));
      const hit = this.obstructions.firstHit(from, to);
      if (hit === undefined) return Math.round(sill * 1000);
      // Rooms are looked up with a tolerance of 1 mm, so the probe goes a little deeper than that.
      const { x, z } = mix(from, to, Math.min(1, hit + 0.0015 / LIQUID_CELL));
      const above = this.obstructions.airAt(x, z).find(({ top }) => top > from.y);
      if (!above) break;
      // A slope that rises on beyond the hit is climbed in steps that double.
      sill = Math.max(above.bottom, sill + PROBE_HEIGHT * (1 << climb));
    }
    return Infinity;
  }

  private forget({ min, max }: Box): void {
    const [west, east] = [liquidColumnOf(min.x) - 1, liquidColumnOf(max.x) + 1];
    const [north, south] = [liquidColumnOf(min.z) - 1, liquidColumnOf(max.z) + 1];
    const forgetColumn = (column: CellColumn): void => {
      const { x, z } = column;
      const spans = this.spans.at(column.index);
      if (!spans) return;
      this.version++;
      // The outermost ring keeps its spans, which the columns beyond it refer to.
      if (x > west && x < east && z > north && z < south) this.spans[column.index] = undefined;
      for (const span of spans) span.edges = undefined;
      this.layer.markChanged(column);
    };
    if ((east - west + 1) * (south - north + 1) > this.known.size) {
      for (const column of this.known)
        if (column.x >= west && column.x <= east && column.z >= north && column.z <= south) forgetColumn(column);
    } else
      for (let x = west; x <= east; x++) for (let z = north; z <= south; z++) forgetColumn(this.layer.column(x, z));
  }
}
