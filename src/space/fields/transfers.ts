import { compareCells, type CellColumn, type CellLayer, type FieldCell } from '../../ecs/index.ts';
import type { Substances } from './substance.ts';

/** Fluid on its way to a place that holds none of it yet. */
export interface Inflow {
  readonly from: FieldCell;
  readonly column: CellColumn;
  readonly y: number;
  readonly extra: number;
  readonly amount: number;
}

const [CHANGE, EXTRA, TOUCH, WIDTH] = [0, 1, 2, 3];
const [UNTOUCHED, LISTED, CHANGED] = [0, 1, 2];

/** The transfers of one step. They are kept in arrays by the cells' rows, which are reused from step to step. */
export class Transfers {
  private touched: FieldCell[] = [];
  private inflows: Inflow[] = [];
  /** For each row: its change of amount, its new `extra`, and how it has been touched. */
  private scratch = new Float64Array(0);

  /** Adds to a cell, or takes from it. */
  change(cell: FieldCell, amount: number): void {
    const at = this.touch(cell);
    this.scratch[at + CHANGE] += amount;
    this.scratch[at + TOUCH] = CHANGED;
  }

  setExtra(cell: FieldCell, extra: number): void {
    if (extra === cell.extra) return;
    const at = this.touch(cell);
    this.scratch[at + EXTRA] = extra;
  }

  flowInto(inflow: Inflow): void {
    this.change(inflow.from, -inflow.amount);
    this.inflows.push(inflow);
  }

  /** Applies the transfers and forgets them. Returns how many cells gave or took, which depends only on the state. */
  apply(layer: CellLayer, substances: Substances): number {
    // A new cell belongs to the owner of the first cell that flows into it.
    for (const { from, column, y, extra, amount } of this.inflows.toSorted((a, b) => compareCells(a.from, b.from))) {
      const { key } = substances.of(from);
      const made = column.cells.find((cell) => cell.y === y && cell.extra === extra && substances.of(cell).key === key);
      if (made) this.change(made, amount);
      else layer.add({ x: column.x, y, z: column.z, owner: from.owner, amount, extra });
    }
    const { scratch } = this;
    let count = 0;
    for (const cell of this.touched) {
      const at = WIDTH * cell.row;
      const amount = cell.amount + scratch[at + CHANGE];
      if (amount <= 0) layer.remove(cell);
      else layer.update(cell, amount | 0, scratch[at + EXTRA] | 0);
      // Equal flows in and out leave a cell as it was, but it must be looked at again.
      layer.markChanged(cell.column);
      count += Number(scratch[at + TOUCH] === CHANGED);
      scratch[at + TOUCH] = UNTOUCHED;
    }
    [this.touched, this.inflows] = [[], []];
    return count;
  }

  private touch(cell: FieldCell): number {
    const at = WIDTH * cell.row;
    if (at >= this.scratch.length) {
      const grown = new Float64Array(2 * (at + WIDTH));
      grown.set(this.scratch);
      this.scratch = grown;
    }
    const { scratch } = this;
    if (scratch[at + TOUCH] !== UNTOUCHED) return at;
    scratch[at + CHANGE] = 0;
    scratch[at + EXTRA] = cell.extra;
    scratch[at + TOUCH] = LISTED;
    this.touched.push(cell);
    return at;
  }
}
