import type { Entity, FieldCell, ReadonlyCellLayer, ReadonlyWorld } from '../../ecs/index.ts';
import type { Box } from '../math/box.ts';
import { TICK } from '../math/time.ts';
import { ZERO, vec, type Vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';
import type { Rooms } from '../terrain/rooms.ts';
import type { CellShape, SpatialField } from './field.ts';
import { LIQUID_CELL, LiquidGrid, MAX_LIFT, liquidCentreOf, liquidColumnOf, type LiquidSpan } from './liquid-grid.ts';
import { momentumOf } from './momentum.ts';
import type { Obstructions } from './obstructions.ts';
import { Fluid, LIQUID_LAYER } from './properties.ts';

/** A liquid cell's `amount` is its depth in micrometres, its `y` is its floor in millimetres, and `extra` its momentum. */
export const MICROMETRES = 1e6;
export const LIQUID_PER_LITRE = MICROMETRES / (1000 * LIQUID_CELL * LIQUID_CELL);
/** Liquids move once in this many ticks. */
export const LIQUID_TICKS = 4;
/** Wet floors that differ by up to this many millimetres are joined, as the treads of a stair are. */
const MAX_JOINED_DROP = 200;

/** Reads the liquids of a World. */
export class LiquidField implements SpatialField {
  readonly id = LIQUID_LAYER;
  readonly cellSize = LIQUID_CELL;
  readonly overhang = 0;
  readonly layer: ReadonlyCellLayer;
  readonly grid: LiquidGrid;

  constructor(
    private readonly world: ReadonlyWorld,
    rooms: Rooms,
    private readonly obstructions: Obstructions,
  ) {
    this.layer = world.cells(LIQUID_LAYER);
    this.grid = new LiquidGrid(this.layer, rooms, obstructions);
  }

  sync(): void {
    this.obstructions.sync();
  }

  /** The height in metres of a cell's underside. On one floor, ice lies lowest, and then the densest liquid. */
  bottomOf(cell: FieldCell): number {
    let below = 0;
    for (const other of cell.column.cells) {
      if (other === cell || other.y !== cell.y) continue;
      const heavier = this.weightOf(other.owner) - this.weightOf(cell.owner) || cell.group.serial - other.group.serial;
      if (heavier > 0) below += other.amount;
    }
    return cell.y / 1000 + below / MICROMETRES;
  }

  shapeOf(cell: FieldCell): CellShape {
    const [x, z, half] = [liquidCentreOf(cell.x), liquidCentreOf(cell.z), LIQUID_CELL / 2];
    const bottom = this.bottomOf(cell);
    const top = this.topOf(cell, bottom);
    const box = { min: vec(x - half, Math.min(bottom, top), z - half), max: vec(x + half, top, z + half) };
    return { cell, box, point: vec(x, Math.max(cell.y / 1000 + 0.015, (bottom + top) / 2), z) };
  }

  boundsOf(cells: readonly FieldCell[]): Box {
    const [min, max] = [
      { x: Infinity, y: Infinity, z: Infinity },
      { x: -Infinity, y: -Infinity, z: -Infinity },
    ];
    for (const cell of cells) {
      const bottom = cell.column.cells.length === 1 ? cell.y / 1000 : this.bottomOf(cell);
      // The bounds may be too tall, so a drowned ceiling is not looked up.
      const top = bottom + cell.amount / MICROMETRES;
      min.x = Math.min(min.x, cell.x);
      min.y = Math.min(min.y, bottom);
      min.z = Math.min(min.z, cell.z);
      max.x = Math.max(max.x, cell.x + 1);
      max.y = Math.max(max.y, top);
      max.z = Math.max(max.z, cell.z + 1);
    }
    return {
      min: vec(min.x * LIQUID_CELL, min.y, min.z * LIQUID_CELL),
      max: vec(max.x * LIQUID_CELL, max.y, max.z * LIQUID_CELL),
    };
  }

  private topOf(cell: FieldCell, bottom: number): number {
    return Math.min(bottom + cell.amount / MICROMETRES, (this.spanOf(cell)?.top ?? Infinity) / 1000);
  }

  anchorOf(cell: FieldCell): Vec {
    return vec(liquidCentreOf(cell.x), this.shapeOf(cell).box.min.y, liquidCentreOf(cell.z));
  }

  spanOf(cell: FieldCell): LiquidSpan | undefined {
    return this.grid.spanFor(cell.column, cell.y);
  }

  roomOf(cell: FieldCell): Room | undefined {
    return this.spanOf(cell)?.room;
  }

  cellsIn(span: LiquidSpan): FieldCell[] {
    return span.column.cells.filter((cell) => this.isIn(cell, span));
  }

  private isIn(cell: FieldCell, span: LiquidSpan): boolean {
    return cell.y === span.floor || this.spanOf(cell) === span;
  }

  neighboursOf(cell: FieldCell): FieldCell[] {
    const span = this.spanOf(cell);
    if (!span) return [];
    const found = span.column.cells.length > 1 ? this.cellsIn(span).filter((other) => other !== cell) : [];
    for (const { to, sill } of this.grid.edgesOf(span)) {
      if (to.column.cells.length === 0) continue;
      const isLow = sill === Math.max(span.floor, to.floor) && Math.abs(span.floor - to.floor) <= MAX_JOINED_DROP;
      if (!isLow && Math.min(this.surfaceOf(span), this.surfaceOf(to)) * 1000 < sill - 10) continue;
      for (const other of to.column.cells) if (this.isIn(other, to)) found.push(other);
    }
    return found;
  }

  /** A quick test, with no rays: false only if the point is in no liquid. */
  mayReach({ x, y, z }: Vec): boolean {
    if (this.layer.size === 0) return false;
    const [west, north] = [liquidColumnOf(x) - 1, liquidColumnOf(z) - 1];
    for (let index = 0; index < 9; index++) {
      let depth = 0;
      for (const cell of this.layer.cellsAt(west + (index % 3), north + Math.floor(index / 3))) {
        depth += cell.amount / MICROMETRES;
        if (y <= cell.y / 1000 + depth && 1000 * y >= cell.y - MAX_LIFT) return true;
      }
    }
    return false;
  }

  /** The cells on the floor under a point. */
  cellsUnder(point: Vec): FieldCell[] {
    const [x, z] = [liquidColumnOf(point.x), liquidColumnOf(point.z)];
    if (this.layer.within(x - 1, z - 1, x + 1, z + 1).length === 0) return [];
    this.sync();
    const span = this.grid.spanUnder(point);
    return span ? this.cellsIn(span) : [];
  }

  /** The height in metres of the top of all the liquid on a span. */
  surfaceOf(span: LiquidSpan): number {
    const depth = this.cellsIn(span).reduce((sum, { amount }) => sum + amount, 0);
    return Math.min(span.floor / 1000 + depth / MICROMETRES, span.top / 1000);
  }

  /** The height of the surface of the liquid on the floor under a point, if there is any. */
  surfaceUnder(point: Vec): number | undefined {
    const [first] = this.cellsUnder(point);
    const span = first && this.spanOf(first);
    return span && this.surfaceOf(span);
  }

  /** The speed and direction of a cell's liquid, in m/s. */
  currentOf({ amount, extra }: FieldCell): Vec {
    if (extra === 0) return ZERO;
    const perMicrometre = LIQUID_CELL / (LIQUID_TICKS * TICK) / amount;
    return vec(momentumOf(extra, 'x') * perMicrometre, 0, momentumOf(extra, 'z') * perMicrometre);
  }

  private weightOf(owner: Entity): number {
    return this.world.get(owner, Fluid.flows) ? this.world.get(owner, Fluid.density) : 1000;
  }
}
