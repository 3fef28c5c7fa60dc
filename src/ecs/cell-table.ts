import type { Allocator } from './allocator.ts';
import { CellLayer, compareCells, type CellValues } from './cell-layer.ts';
import { NOBODY, type Entity } from './entity.ts';
import type { Memory } from './memory.ts';
import type { Records, Table } from './table.ts';

/** How many layers a World has. Saves store a layer by its number. */
export const CELL_LAYERS = 4;

const [LAYER, X, Y, Z, OWNER, AMOUNT, EXTRA] = [0, 1, 2, 3, 4, 5, 6];
/** The integers of one cell, in the table and in a save. */
export const CELL_WIDTH = 7;

/**
 * The storage of fields such as water and smoke: one journaled table of cells, with an index for each layer. A row with no
 * owner is free. Which row a cell has affects nothing, so the list of free rows is only a cache.
 */
export class CellTable {
  readonly layers: readonly CellLayer[];
  private readonly table: Records;
  private freeRows: number[] = [];

  constructor(
    memory: Memory,
    private readonly entities: Allocator,
  ) {
    this.table = memory.records(CELL_WIDTH);
    this.layers = Array.from(
      { length: CELL_LAYERS },
      (_, layer) =>
        new CellLayer({
          allocate: (values) => this.write(this.freeRows.pop() ?? this.table.rows, layer, values),
          write: (row, values) => this.write(row, layer, values),
          writeContents: (row, amount, extra) => {
            const cells = this.table.open(row);
            cells[row * CELL_WIDTH + AMOUNT] = amount;
            cells[row * CELL_WIDTH + EXTRA] = extra;
          },
          free: (row) => {
            this.table.open(row).fill(0, row * CELL_WIDTH, (row + 1) * CELL_WIDTH);
            this.freeRows.push(row);
          },
          serialOf: (owner) => entities.serial(owner),
        }),
    );
  }

  removeOwner(owner: Entity): void {
    for (const layer of this.layers)
      if (layer.size > 0) for (const cell of layer.groupOf(owner)?.cells ?? []) layer.remove(cell);
  }

  /** Every cell as `CELL_WIDTH` numbers, with its owner's serial number, in an order that depends only on the state. */
  toNumbers(): number[] {
    return this.layers.flatMap(({ groups }, layer) =>
      groups
        .flatMap(({ cells }) => cells)
        .toSorted(compareCells)
        .flatMap(({ x, y, z, group, amount, extra }) => [layer, x, y, z, group.serial, amount, extra]),
    );
  }

  /** Rebuilds the indexes if a restore has replaced the table, or may have changed the owners' serial numbers. */
  syncCaches(replaced: ReadonlySet<Table>): void {
    const isStale = ({ groups }: CellLayer): boolean =>
      groups.some(({ owner, serial }) => this.entities.serial(owner) !== serial);
    if (!replaced.has(this.table) && !this.layers.some(isStale)) return;
    for (const layer of this.layers) layer.clearIndex();
    this.freeRows = [];
    const { cells, rows } = this.table;
    for (let row = rows - 1; row > 0; row--) {
      const at = row * CELL_WIDTH;
      const owner = cells[at + OWNER];
      if (owner === NOBODY) {
        this.freeRows.push(row);
        continue;
      }
      const [x, y, z, amount, extra] = [
        cells[at + X],
        cells[at + Y],
        cells[at + Z],
        cells[at + AMOUNT],
        cells[at + EXTRA],
      ];
      this.layers[cells[at + LAYER]].index(row, { x, y, z, owner, amount, extra });
    }
  }

  private write(row: number, layer: number, { x, y, z, owner, amount, extra }: CellValues): number {
    const cells = this.table.open(row);
    const at = row * CELL_WIDTH;
    cells[at + LAYER] = layer;
    cells[at + X] = x;
    cells[at + Y] = y;
    cells[at + Z] = z;
    cells[at + OWNER] = owner;
    cells[at + AMOUNT] = amount;
    cells[at + EXTRA] = extra;
    return row;
  }
}
