// Shallow water by virtual pipes (O'Brien and Hodgins), in whole micrometres, so that volume is exact.
import type { CellColumn, FieldCell } from '../../ecs/index.ts';
import { clamp } from '../math/scalar.ts';
import { FieldSolver } from './field-solver.ts';
import type { LiquidField } from './liquid-field.ts';
import type { LiquidEdge, LiquidSpan } from './liquid-grid.ts';
import { MOMENTUM_UNIT, momentumOf, packMomentum } from './momentum.ts';
import type { Substance } from './substance.ts';
import type { Transfers } from './transfers.ts';

/**
 * The share of a difference in head that is added to a pipe's flow in each step, for a film and for deep water, and the
 * share that flows at once. The scheme is stable while the first plus twice the second stays under 0.5.
 */
const ACCELERATION = { film: 0.08, deep: 0.2 };
const DIFFUSION = 0.1;
/** The share of its flow that a pipe keeps from one step to the next. The floor's friction slows a film far more. */
const KEPT = { film: 0.8, deep: 0.975 };
/** From this depth in micrometres, water counts as deep. */
const DEEP = 100_000;
/** Differences in head below this many micrometres, which is a slope of 1 mm a metre, move nothing at once. */
const DEAD_BAND = 250;
/** Smaller transfers than this many micrometres are dropped, so that every flow ends. */
const MIN_TRANSFER = 8;
/** Layers creep over each other for minutes, so their small transfers are dropped sooner. */
const MIN_LAYERED_TRANSFER = 64;
/** A cell wets a dry floor beside it only when it is this many films deep, as surface tension has it. */
const WETTING = 1.3;
/** Downhill, liquid is this many times as eager to flow, and leaves a film that is this many times thinner. */
const DOWNHILL = 3;
/** The share of its free liquid that a cell may lose in one step. */
const MAX_OUTFLOW = 0.5;
/** In a span that is full to its top, each further micrometre raises the head by this many, as pressure. */
const STIFFNESS = 8;

interface Outflow {
  edge: LiquidEdge;
  target: FieldCell | undefined;
  momentum: number;
  amount: number;
}

/** What a span holds, as one substance sees it. Heights are in micrometres. */
interface SpanLoad {
  /** The level of the substance alone that would press as hard. */
  head: number;
  /** The height of the top of the substance, or of the heavier liquids if it has none there. */
  level: number;
  own: FieldCell | undefined;
  /** How many times faster than usual the head answers an inflow. */
  stiffness: number;
  /** How many liquids lie there. */
  layers: number;
}

const axisOf = (direction: number): 'x' | 'z' => (direction < 2 ? 'x' : 'z');
const signOf = (direction: number): number => (direction % 2 === 0 ? 1 : -1);

export class LiquidSolver extends FieldSolver<LiquidField> {
  /** The outflows of the cell in hand. The objects are reused, because this is the hottest loop of a flood. */
  private readonly outflows: Outflow[] = [];
  private readonly here: SpanLoad = { head: 0, level: 0, own: undefined, stiffness: 1, layers: 0 };
  private readonly there: SpanLoad = { head: 0, level: 0, own: undefined, stiffness: 1, layers: 0 };

  /** Puts a column's cells on its present floors: a hatch may have opened, or deep water may have risen or sunk. */
  protected settle(column: CellColumn): void {
    const { layer, field, substances } = this;
    if (column.cells.length === 1) {
      const span = field.spanOf(column.cells[0]);
      if (span?.floor === column.cells[0].y && !span.isAfloat) return;
    }
    for (const cell of Array.from(column.cells)) {
      const span = field.spanOf(cell);
      if (!span) continue;
      if (span.isAfloat && this.sinks(substances.of(cell))) layer.remove(cell);
      else if (span.floor !== cell.y) layer.move(cell, cell.owner, span.floor);
    }
    this.mergeDuplicates(column, (a, b) => a.y === b.y);
  }

  private sinks({ flows, density }: Substance): boolean {
    return flows && density >= 1;
  }

  private weigh({ column, floor, top }: LiquidSpan, substance: Substance, load: SpanLoad): void {
    let total = 0;
    let layers = 0;
    load.head = load.level = floor * 1000;
    load.own = undefined;
    for (const cell of column.cells) {
      if (cell.y !== floor) continue;
      const other = this.substances.of(cell);
      const isLighter = other.flows && other.density < substance.density;
      load.head += isLighter ? (cell.amount * other.density) / substance.density : cell.amount;
      if (!isLighter) load.level += cell.amount;
      if (other.key === substance.key) load.own = cell;
      total += cell.amount;
      layers += Number(other.flows);
    }
    const excess = total - (top - floor) * 1000;
    if (excess > 0) load.head += (STIFFNESS - 1) * excess;
    load.layers = layers;
    load.stiffness = (excess > 0 ? STIFFNESS : 1) * Math.max(1, layers);
  }

  protected flowFrom(cell: FieldCell, transfers: Transfers, isFull: boolean): void {
    const { here, there, field } = this;
    const substance = this.substances.of(cell);
    const span = field.spanOf(cell);
    if (!span && substance.flows) this.squeezeOut(cell, substance, transfers);
    if (!span || !substance.flows || cell.amount <= substance.film / DOWNHILL) return transfers.setExtra(cell, 0);
    this.weigh(span, substance, here);
    let count = 0;
    let total = 0;
    let free = 0;
    for (const edge of field.grid.edgesOf(span)) {
      const sill = edge.sill * 1000;
      if (sill >= here.level) continue;
      this.weigh(edge.to, substance, there);
      const isDownhill = there.head < here.level - cell.amount - 1000;
      const film = isDownhill ? substance.film / DOWNHILL : substance.film;
      const depth = Math.min(cell.amount, here.level - sill);
      if (depth <= (there.own || isDownhill ? film : WETTING * film) || (isFull && !there.own)) continue;

      // Over a ledge, only the depth above it drives the flow.
      const overSill = here.head - sill;
      const drive = Math.min(here.head - there.head, isDownhill && depth < DEEP ? DOWNHILL * overSill : overSill);
      const ease = substance.mobility / Math.max(here.stiffness, there.stiffness);
      const deepness = clamp(depth / DEEP, 0, 1);
      let momentum = 0;
      if (edge.isLowest) {
        const axis = axisOf(edge.direction);
        const sign = signOf(edge.direction);
        const against = there.own ? Math.max(0, -sign * momentumOf(there.own.extra, axis)) : 0;
        const before = Math.max(0, sign * momentumOf(cell.extra, axis)) - against;
        const kept = KEPT.film + (KEPT.deep - KEPT.film) * deepness * substance.mobility;
        const gain = ACCELERATION.film + (ACCELERATION.deep - ACCELERATION.film) * deepness;
        momentum = MOMENTUM_UNIT * Math.max(0, Math.trunc((kept * before + ease * gain * drive) / MOMENTUM_UNIT));
      }
      const wanted = momentum + ease * DIFFUSION * Math.max(0, drive - DEAD_BAND);
      const amount = Math.min(wanted, MAX_OUTFLOW * (depth - film));
      if (amount < (here.layers > 1 ? MIN_LAYERED_TRANSFER : MIN_TRANSFER)) continue;
      const outflow = (this.outflows[count++] ??= { edge, target: undefined, momentum, amount });
      outflow.edge = edge;
      outflow.target = there.own;
      outflow.momentum = Math.min(momentum, amount);
      outflow.amount = amount;
      total += amount;
      free = Math.max(free, depth - film);
    }
    if (count === 0) return transfers.setExtra(cell, 0);
    this.send(cell, substance, count, Math.min(1, (MAX_OUTFLOW * free) / total), transfers);
  }

  /** Shares the liquid that a door has shut on between the floors beside it. */
  private squeezeOut(cell: FieldCell, substance: Substance, transfers: Transfers): void {
    const escapes = this.field.grid.escapesFrom(cell.column, cell.y);
    escapes.forEach((span, index) => {
      const amount = Math.floor((cell.amount + index) / escapes.length);
      this.weigh(span, substance, this.there);
      if (amount > 0) this.transfer(cell, substance, span, this.there.own, amount, transfers);
    });
  }

  private transfer(
    from: FieldCell,
    substance: Substance,
    to: LiquidSpan,
    target: FieldCell | undefined,
    amount: number,
    transfers: Transfers,
  ): void {
    if (target) transfers.change(target, amount);
    if (target || (to.isAfloat && this.sinks(substance))) transfers.change(from, -amount);
    else transfers.flowInto({ from, column: to.column, y: to.floor, extra: 0, amount });
  }

  private send(cell: FieldCell, substance: Substance, count: number, share: number, transfers: Transfers): void {
    // A cell remembers the stronger of its two outflows on each axis.
    let keptX = 0;
    let keptZ = 0;
    for (let index = 0; index < count; index++) {
      const { edge, target, momentum, amount: wanted } = this.outflows[index];
      const amount = Math.floor(wanted * share);
      if (amount === 0) continue;
      const kept = signOf(edge.direction) * momentum * share;
      if (axisOf(edge.direction) === 'x') keptX = Math.abs(kept) > Math.abs(keptX) ? kept : keptX;
      else keptZ = Math.abs(kept) > Math.abs(keptZ) ? kept : keptZ;
      this.transfer(cell, substance, edge.to, target, amount, transfers);
    }
    transfers.setExtra(cell, packMomentum(keptX, keptZ));
  }
}
