import type { CellColumn, CellLayer, FieldCell, World } from '../../ecs/index.ts';
import type { SpatialField } from './field.ts';
import { SIDEWAYS } from './liquid-grid.ts';
import { Substances } from './substance.ts';
import { Transfers } from './transfers.ts';

/** A field spreads no further once it has this many cells. What is poured then only deepens it. */
export const MAX_FIELD_CELLS = 60_000;
/** The most that one cell holds, well inside 32 bits. */
export const MAX_CELL_AMOUNT = 1e9;

/** The columns with cells that are among some columns, or beside one. */
function withNeighbours(layer: CellLayer, changed: Iterable<CellColumn>): Set<CellColumn> {
  const columns = new Set(changed);
  for (const { x, z } of Array.from(columns)) {
    for (const [across, along] of SIDEWAYS) {
      const [first] = layer.cellsAt(x + across, z + along);
      if (first) columns.add(first.column);
    }
  }
  return columns;
}

/**
 * Steps a field of fluid in two phases. First each cell works out its outflows from the old state alone, and then all are
 * applied. So the order of the cells does not matter, and a cell whose surroundings have not changed can be skipped with
 * no effect on the result. Which cells are awake is therefore only a cache, and a field at rest costs nothing.
 */
export abstract class FieldSolver<Field extends SpatialField> {
  protected readonly layer: CellLayer;
  protected readonly substances: Substances;
  private wasFull = false;

  constructor(
    world: World,
    protected readonly field: Field,
  ) {
    this.layer = world.cells(field.id);
    this.substances = new Substances(world, this.layer);
  }

  /** Advances the field by one step, and returns how many cells changed. */
  step(): number {
    const { layer, field, substances } = this;
    if (layer.size === 0) return 0;
    field.sync();
    substances.refresh();
    const changed = layer.takeChanged();
    for (const column of changed) this.settle(column);
    const isFull = layer.size >= MAX_FIELD_CELLS;
    // The limit may have held back cells anywhere in the field.
    if (this.wasFull && !isFull) this.wakeAll();
    this.wasFull = isFull;
    const transfers = new Transfers();
    for (const { cells } of withNeighbours(layer, [...changed, ...layer.takeChanged()]))
      for (const cell of cells) this.flowFrom(cell, transfers, isFull);
    transfers.apply(layer, substances);
    return transfers.size;
  }

  /** Makes the next step look at every cell. It changes no result. */
  wakeAll(): void {
    for (const { cells } of this.layer.groups) for (const { column } of cells) this.layer.markChanged(column);
  }

  /** Fits a column's cells to the present geometry. A second call must change nothing. */
  protected abstract settle(column: CellColumn): void;

  /** @param isFull Whether the field has reached its limit, so that no new cell may be made. */
  protected abstract flowFrom(cell: FieldCell, transfers: Transfers, isFull: boolean): void;

  /** Merges the cells of a column that hold one substance in one place. The fuller cell keeps its owner. */
  protected mergeDuplicates({ cells }: CellColumn, isSamePlace: (a: FieldCell, b: FieldCell) => boolean): void {
    const { layer, substances } = this;
    for (let index = 1; index < cells.length; index++) {
      const cell = cells[index];
      const twin = cells.find(
        (other, at) => at < index && isSamePlace(other, cell) && substances.of(other).key === substances.of(cell).key,
      );
      if (!twin) continue;
      const [kept, lost] = twin.amount >= cell.amount ? [twin, cell] : [cell, twin];
      layer.remove(lost);
      layer.update(kept, Math.min(2 * MAX_CELL_AMOUNT, kept.amount + lost.amount));
      index = 0;
    }
  }
}
