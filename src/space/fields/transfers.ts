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

/** The transfers of one step. */
export class Transfers {
  private readonly changes = new Map<FieldCell, number>();
  private readonly inflows: Inflow[] = [];
  private readonly extras = new Map<FieldCell, number>();

  /** How many cells change, which depends only on the state. */
  get size(): number {
    return this.changes.size;
  }

  /** Adds to a cell, or takes from it. */
  change(cell: FieldCell, amount: number): void {
    this.changes.set(cell, (this.changes.get(cell) ?? 0) + amount);
  }

  setExtra(cell: FieldCell, extra: number): void {
    if (extra !== cell.extra) this.extras.set(cell, extra);
  }

  flowInto(inflow: Inflow): void {
    this.change(inflow.from, -inflow.amount);
    this.inflows.push(inflow);
  }

  apply(layer: CellLayer, substances: Substances): void {
    // A new cell belongs to the owner of the first cell that flows into it.
    for (const { from, column, y, extra, amount } of this.inflows.toSorted((a, b) => compareCells(a.from, b.from))) {
      const { key } = substances.of(from);
      const made = column.cells.find((cell) => cell.y === y && cell.extra === extra && substances.of(cell).key === key);
      if (made) this.change(made, amount);
      else layer.add({ x: column.x, y, z: column.z, owner: from.owner, amount, extra });
    }
    for (const [cell, extra] of this.extras) if (!this.changes.has(cell)) layer.update(cell, cell.amount, extra);
    for (const [cell, change] of this.changes) {
      if (cell.amount + change <= 0) layer.remove(cell);
      else layer.update(cell, cell.amount + change, this.extras.get(cell));
      // Equal flows in and out leave a cell as it was, but it must be looked at again.
      layer.markChanged(cell.column);
    }
  }
}
