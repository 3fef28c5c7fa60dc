import type { CellColumn, CellLayer, FieldCell, World } from '../../ecs/index.ts';
import type { SpatialField } from './field.ts';
import { SIDEWAYS } from './liquid-grid.ts';
import { Substances } from './substance.ts';
import { Transfers } from './transfers.ts';

/** A field spreads no further once it has this many cells. What is poured then only deepens it. */
export const MAX_FIELD_CELLS = 60_000;
/** The most that one cell holds, well inside 32 bits. */
export const MAX_CELL_AMOUNT = 1e9;

/** What a solver remembers of a column. */
interface Visit {
  readonly column: CellColumn;
  beside: readonly Visit[] | undefined;
  /** The last step in which its cells were looked at. */
  step: number;
}

/**
 * Steps a field of fluid in two phases. First each cell works out its outflows from the old state alone, and then all are
 * applied. So the order of the cells does not matter, and a cell whose surroundings have not changed can be skipped with
 * no effect on the result. Which cells are awake is therefore only a cache, and a field at rest costs nothing.
 */
export abstract class FieldSolver<Field extends SpatialField> {
  protected readonly layer: CellLayer;
  protected readonly substances: Substances;
  private readonly transfers = new Transfers();
  private readonly visits: (Visit | undefined)[] = [];
  private steps = 0;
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
    this.steps++;
    for (const columns of [changed, layer.takeChanged()]) {
      for (const column of columns) {
        const visit = this.visitOf(column);
        visit.beside ??= SIDEWAYS.map(([x, z]) => this.visitOf(layer.column(column.x + x, column.z + z)));
        this.flowOnce(visit, isFull);
        for (const next of visit.beside) this.flowOnce(next, isFull);
      }
    }
    return this.transfers.apply(layer, substances);
  }

  private visitOf(column: CellColumn): Visit {
    while (this.visits.length <= column.index) this.visits.push(undefined);
    return (this.visits[column.index] ??= { column, beside: undefined, step: 0 });
  }

  private flowOnce(visit: Visit, isFull: boolean): void {
    if (visit.step === this.steps) return;
    visit.step = this.steps;
    for (const cell of visit.column.cells) this.flowFrom(cell, this.transfers, isFull);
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
