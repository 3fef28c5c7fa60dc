// Gases diffuse between nodes, rise or sink by their density, and decay.
import type { CellColumn, FieldCell } from '../../ecs/index.ts';
import { clamp } from '../math/scalar.ts';
import { TICK } from '../math/time.ts';
import { FieldSolver } from './field-solver.ts';
import type { FlowNode } from './flow-node.ts';
import { GAS_PER_SAMPLE, gasDensityOf, type GasField } from './gas-field.ts';
import type { GasEdge, GasNode } from './gas-grid.ts';
import type { Substance } from './substance.ts';

/** Gases move once in this many ticks. */
export const GAS_TICKS = 12;
/** With more cells than this, as in a house fire, gases move half as often. That halves their cost and their history. */
export const MAX_BRISK_CELLS = 1500;
/** The share of a difference in density that crosses a whole face in one step. Six faces must not empty a voxel. */
const DIFFUSION = 0.11;
/** Layers of different weight mix less, so vertical diffusion is this much weaker. */
const STRATIFICATION = 0.35;
/** The share of a voxel's gas that rises in one step, for each unit by which it is lighter than air, and at most. */
const BUOYANCY = 0.4;
const MAX_RISE = 0.3;
/** At the greatest lift, sideways diffusion gains this share along a ceiling or a floor, and loses this share elsewhere. */
const GRAVITY_CURRENT = 0.9;
const PLUME = 0.2;
/** A layer of this density turns more of its gas aside, as a ceiling does. */
const FULL_LAYER = 0.5;
/** Outdoors, the wind makes a gas decay this many times as fast. */
const WIND = 2;
/** A gas that decays also loses this much density in each step, so that its last traces end. */
const MIN_DECAY = 0.0003;
/** The least transfers, as densities of one sample: into gas, and into clear air. */
const MIN_TRANSFER = 0.002;
const MIN_FIRST_TRANSFER = 0.016;

interface Surroundings {
  /** Undefined inside a shut door. */
  readonly node: GasNode | undefined;
  readonly edges: readonly GasEdge[];
  /** The cell of the same substance beyond each edge. */
  readonly targets: readonly (FlowNode<Surroundings> | undefined)[];
}

export class GasSolver extends FieldSolver<GasField, Surroundings> {
  /** The ticks from one step to the next. */
  get period(): number {
    return this.layer.size > MAX_BRISK_CELLS ? 2 * GAS_TICKS : GAS_TICKS;
  }

  /** Fits a column's cells to its present nodes. A door that shuts in a voxel divides its gas between the two sides. */
  protected settle(column: CellColumn): void {
    const { layer, field } = this;
    for (const cell of column.cells.filter((each) => field.nodeOf(each)?.mask !== each.extra)) {
      const nodes = field.grid.nodesOf(column, cell.y).filter(({ mask }) => mask & cell.extra);
      if (nodes.length === 0) continue;
      const { x, y, z, owner } = cell;
      let [left, samples] = [cell.amount, nodes.reduce((sum, node) => sum + node.samples, 0)];
      layer.remove(cell);
      for (const node of nodes) {
        const amount = Math.floor((left * node.samples) / samples);
        if (amount > 0) layer.add({ x, y, z, owner, amount, extra: node.mask });
        left -= amount;
        samples -= node.samples;
      }
    }
    this.mergeDuplicates(column, (a, b) => a.y === b.y && a.extra === b.extra);
  }

  private cellIn({ column, y, mask }: GasNode, { key }: Substance): FieldCell | undefined {
    for (const cell of column.cells)
      if (cell.y === y && cell.extra === mask && this.substances.of(cell).key === key) return cell;
    return undefined;
  }

  protected survey(from: FlowNode<Surroundings>): Surroundings {
    const node = this.field.nodeOf(from.cell);
    const edges = node ? this.field.grid.edgesOf(node) : [];
    const targets = edges.map(({ to }) => {
      const cell = to && this.cellIn(to, from.substance);
      return cell && this.nodeOf(cell);
    });
    from.dependents = targets.filter((target) => target !== undefined);
    return { node, edges, targets };
  }

  protected flowFrom(from: FlowNode<Surroundings>, { node, edges, targets }: Surroundings): void {
    const { cell, substance } = from;
    const density = gasDensityOf(cell);
    let left = cell.amount;
    if (substance.halfLife > 0) {
      const rate = ((node?.room?.sky ? WIND : 1) * Math.LN2 * this.period * TICK) / substance.halfLife;
      const lost = Math.min(left, Math.ceil(cell.amount * (rate + MIN_DECAY / density)));
      this.change(from, -lost);
      left -= lost;
    }
    if (!node || !substance.flows) return;
    const lift = clamp(BUOYANCY * (1 - substance.density), -MAX_RISE, MAX_RISE);
    // A light gas fans out under a ceiling or its own layer, and a heavy one over a floor. Elsewhere it keeps together.
    let headroom = 0;
    for (let index = 0; index < edges.length; index++) {
      const { links, rise } = edges[index];
      if (rise * lift <= 0) continue;
      const ahead = targets[index]?.cell;
      headroom += (links / 4) * Math.max(0, 1 - (ahead ? gasDensityOf(ahead) / FULL_LAYER : 0));
    }
    const sideways =
      1 + (Math.abs(lift) / MAX_RISE) * (GRAVITY_CURRENT - (GRAVITY_CURRENT + PLUME) * Math.min(1, headroom));
    for (let index = 0; index < edges.length; index++) {
      const { to, links, rise } = edges[index];
      const target = targets[index];
      if (to && !target && this.isFull) continue;
      const beyond = target ? gasDensityOf(target.cell) : 0;
      // A gas that does not seep is still pushed out by its own pressure.
      const pressure = substance.seeps ? density - beyond : Math.max(1, density) - Math.max(1, beyond);
      const calm = substance.mobility * (rise === 0 ? sideways : lift === 0 ? 1 : STRATIFICATION);
      const mixing = DIFFUSION * (density <= 1 ? calm : 1);
      const drift = lift * rise;
      const carried =
        drift > 0 ? Math.min(1, density) * Math.max(0, 1 - beyond) : Math.min(1, beyond) * Math.max(0, 1 - density);
      const samples = Math.min(2 * links, node.samples, to?.samples ?? Infinity);
      const flow = samples * (mixing * pressure + drift * carried);
      const amount = Math.min(left, Math.floor(flow * GAS_PER_SAMPLE));
      if (flow < (target ? MIN_TRANSFER : MIN_FIRST_TRANSFER) || amount === 0) continue;
      left -= amount;
      this.change(from, -amount);
      if (target) this.change(target, amount);
      else if (to) this.flowInto({ from: cell, column: to.column, y: to.y, extra: to.mask, amount });
    }
  }
}
