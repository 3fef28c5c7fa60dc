// Shallow water by virtual pipes (O'Brien and Hodgins), in whole micrometres, so that volume is exact.
import type { CellColumn } from '../../ecs/index.ts';
import { FieldSolver } from './field-solver.ts';
import type { FlowNode } from './flow-node.ts';
import type { LiquidField } from './liquid-field.ts';
import type { LiquidSpan } from './liquid-grid.ts';
import { MOMENTUM_UNIT, momentumOf, packMomentum } from './momentum.ts';
import type { Substance } from './substance.ts';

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

type Node = FlowNode<Surroundings>;

/** A way out of a cell's span. Heights are in micrometres. */
interface Pipe {
  readonly to: LiquidSpan;
  /** The cell of the same substance there. */
  readonly target: Node | undefined;
  /** Whether any other substance lies there. */
  readonly isMixed: boolean;
  readonly sill: number;
  readonly floor: number;
  readonly headroom: number;
  readonly isAlongX: boolean;
  /** 1 or -1, as it leads up or down its axis. */
  readonly sign: number;
  readonly hasMomentum: boolean;
}

interface Surroundings {
  /** Undefined inside a shut door. */
  readonly span: LiquidSpan | undefined;
  readonly isMixed: boolean;
  readonly pipes: readonly Pipe[];
}

/** What a span holds, as one substance sees it. Heights are in micrometres. */
interface SpanLoad {
  /** The level of the substance alone that would press as hard. */
  head: number;
  /** The height of the top of the substance, or of the heavier liquids if it has none there. */
  level: number;
  /** How many times faster than usual the head answers an inflow. */
  stiffness: number;
  /** How many liquids lie there. */
  layers: number;
}

export class LiquidSolver extends FieldSolver<LiquidField, Surroundings> {
  /** The flow and the momentum of each pipe of the cell in hand. They are reused, because this is the hottest loop. */
  private amounts = new Float64Array(8);
  private momenta = new Float64Array(8);
  private readonly load: SpanLoad = { head: 0, level: 0, stiffness: 1, layers: 0 };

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
    for (const cell of column.cells) {
      if (cell.y !== floor) continue;
      const other = this.substances.of(cell);
      const isLighter = other.flows && other.density < substance.density;
      load.head += isLighter ? (cell.amount * other.density) / substance.density : cell.amount;
      if (!isLighter) load.level += cell.amount;
      total += cell.amount;
      layers += Number(other.flows);
    }
    const excess = total - (top - floor) * 1000;
    if (excess > 0) load.head += (STIFFNESS - 1) * excess;
    load.layers = layers;
    load.stiffness = (excess > 0 ? STIFFNESS : 1) * Math.max(1, layers);
  }

  private targetIn({ column, floor }: LiquidSpan, { key }: Substance): Node | undefined {
    const cell = column.cells.find((each) => each.y === floor && this.substances.of(each).key === key);
    return cell && this.nodeOf(cell);
  }

  protected survey(node: Node): Surroundings {
    const span = this.field.spanOf(node.cell);
    const dependents: Node[] = [];
    const addDependents = ({ column, floor }: LiquidSpan): number => {
      const before = dependents.length;
      for (const cell of column.cells) if (cell.y === floor && cell !== node.cell) dependents.push(this.nodeOf(cell));
      return dependents.length - before;
    };
    const isMixed = span !== undefined && addDependents(span) > 0;
    const pipes = (span ? this.field.grid.edgesOf(span) : []).map(({ to, sill, direction, isLowest }): Pipe => {
      const target = this.targetIn(to, node.substance);
      return {
        to,
        target,
        isMixed: addDependents(to) > (target ? 1 : 0),
        sill: sill * 1000,
        floor: to.floor * 1000,
        headroom: (to.top - to.floor) * 1000,
        isAlongX: direction < 2,
        sign: direction % 2 === 0 ? 1 : -1,
        hasMomentum: isLowest,
      };
    });
    if (pipes.length > this.amounts.length)
      [this.amounts, this.momenta] = [new Float64Array(pipes.length), new Float64Array(pipes.length)];
    node.dependents = dependents;
    return { span, isMixed, pipes };
  }

  protected flowFrom(node: Node, { span, isMixed, pipes }: Surroundings): void {
    const { cell, substance } = node;
    const { amount: held, extra } = cell;
    const { film, mobility } = substance;
    if (!span && substance.flows) this.squeezeOut(node);
    if (!span || !substance.flows || held * DOWNHILL <= film) return this.setExtra(node, 0);
    const { load, amounts, momenta } = this;
    let level = span.floor * 1000 + held;
    let head = level;
    let stiffness = 1;
    let least = MIN_TRANSFER;
    if (isMixed || level > span.top * 1000) {
      this.weigh(span, substance, load);
      ({ level, head, stiffness } = load);
      if (load.layers > 1) least = MIN_LAYERED_TRANSFER;
    }
    const alongX = momentumOf(extra, 'x');
    const alongZ = momentumOf(extra, 'z');
    let total = 0;
    let free = 0;
    for (let index = 0; index < pipes.length; index++) {
      const pipe = pipes[index];
      const { sill, target, sign } = pipe;
      amounts[index] = 0;
      if (sill >= level) continue;
      const beyond = target ? target.cell.amount : 0;
      let headBeyond = pipe.floor + beyond;
      let stiffest = stiffness;
      if (pipe.isMixed || beyond > pipe.headroom) {
        this.weigh(pipe.to, substance, load);
        headBeyond = load.head;
        stiffest = Math.max(stiffness, load.stiffness);
      }
      const carried = pipe.hasMomentum ? Math.max(0, sign * (pipe.isAlongX ? alongX : alongZ)) : 0;
      if (head <= headBeyond && carried === 0) continue;
      const isDownhill = headBeyond < level - held - 1000;
      const left = isDownhill ? film / DOWNHILL : film;
      const depth = Math.min(held, level - sill);
      if (depth <= (target || isDownhill ? left : WETTING * left) || (this.isFull && !target)) continue;

      // Over a ledge, only the depth above it drives the flow.
      const overSill = head - sill;
      const drive = Math.min(head - headBeyond, isDownhill && depth < DEEP ? DOWNHILL * overSill : overSill);
      const ease = stiffest === 1 ? mobility : mobility / stiffest;
      let momentum = 0;
      if (pipe.hasMomentum) {
        const deepness = depth >= DEEP ? 1 : depth / DEEP;
        const against = target ? Math.max(0, -sign * momentumOf(target.cell.extra, pipe.isAlongX ? 'x' : 'z')) : 0;
        const kept = KEPT.film + (KEPT.deep - KEPT.film) * deepness * mobility;
        const gain = ACCELERATION.film + (ACCELERATION.deep - ACCELERATION.film) * deepness;
        const exact = kept * (carried - against) + ease * gain * drive;
        if (exact > 0) momentum = MOMENTUM_UNIT * Math.floor(exact / MOMENTUM_UNIT);
      }
      const wanted = drive > DEAD_BAND ? momentum + ease * DIFFUSION * (drive - DEAD_BAND) : momentum;
      const most = MAX_OUTFLOW * (depth - left);
      const amount = wanted < most ? wanted : most;
      if (amount < least) continue;
      amounts[index] = amount;
      momenta[index] = momentum < amount ? momentum : amount;
      total += amount;
      if (most > free) free = most;
    }
    if (total === 0) this.setExtra(node, 0);
    else this.send(node, pipes, free < total ? free / total : 1);
  }

  /** Shares the liquid that a door has shut on between the floors beside it. */
  private squeezeOut(node: Node): void {
    const { cell, substance } = node;
    const escapes = this.field.grid.escapesFrom(cell.column, cell.y);
    escapes.forEach((span, index) => {
      const amount = Math.floor((cell.amount + index) / escapes.length);
      if (amount === 0) return;
      this.change(node, -amount);
      this.deliver(node, span, this.targetIn(span, substance), amount);
    });
  }

  private deliver(from: Node, to: LiquidSpan, target: Node | undefined, amount: number): void {
    if (target) this.change(target, amount);
    else if (!to.isAfloat || !this.sinks(from.substance))
      this.flowInto({ from: from.cell, column: to.column, y: to.floor, extra: 0, amount });
  }

  /** @param share The part of each pipe's flow that the cell can supply. */
  private send(node: Node, pipes: readonly Pipe[], share: number): void {
    // A cell remembers the stronger of its two outflows on each axis.
    let keptX = 0;
    let keptZ = 0;
    let total = 0;
    for (let index = 0; index < pipes.length; index++) {
      const amount = (this.amounts[index] * share) | 0;
      if (amount === 0) continue;
      const { to, target, sign, isAlongX } = pipes[index];
      const kept = (this.momenta[index] * share) | 0;
      if (isAlongX) keptX = kept > Math.abs(keptX) ? sign * kept : keptX;
      else keptZ = kept > Math.abs(keptZ) ? sign * kept : keptZ;
      this.deliver(node, to, target, amount);
      total += amount;
    }
    if (total > 0) this.change(node, -total);
    this.setExtra(node, packMomentum(keptX, keptZ));
  }
}
