import type { Entity } from './entity.ts';

/** What a cell stores. All are 32-bit integers, and the layer's user decides what they mean. */
export interface CellValues {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly owner: Entity;
  readonly amount: number;
  readonly extra: number;
}

/** One cell of a field. The object is valid until the cell is removed, or the World's cells are restored. */
export interface FieldCell extends CellValues {
  readonly column: CellColumn;
  readonly group: CellGroup;
  /** Its row in the table, which is an index for scratch arrays. No result may depend on it. */
  readonly row: number;
  readonly isRemoved: boolean;
}

/** The cells at one (x, z), by y and then by the age of their owners. The object lasts as long as its layer. */
export interface CellColumn {
  readonly x: number;
  readonly z: number;
  readonly cells: readonly FieldCell[];
  /** Its number in its layer, which is an index for caches. No result may depend on it. */
  readonly index: number;
}

/** The cells that one entity owns. */
export interface CellGroup {
  readonly owner: Entity;
  readonly serial: number;
  readonly size: number;
  /** Rises whenever one of its cells changes, or another at the same place, or its column is marked as changed. */
  readonly version: number;
  /** In the order of `compareCells`. */
  readonly cells: readonly FieldCell[];
}

/** Writes a layer's cells to the journaled table. */
export interface CellRows {
  allocate(values: CellValues): number;
  write(row: number, values: CellValues): void;
  writeContents(row: number, amount: number, extra: number): void;
  free(row: number): void;
  serialOf(owner: Entity): number;
}

/** The order in which cells are always listed. It depends on nothing but the state, so it is the same after a load. */
export const compareCells = (a: FieldCell, b: FieldCell): number =>
  a.x - b.x || a.z - b.z || a.y - b.y || a.group.serial - b.group.serial || a.extra - b.extra || a.amount - b.amount;

class Column implements CellColumn {
  readonly cells: Cell[] = [];
  isChanged = false;

  constructor(
    readonly x: number,
    readonly z: number,
    readonly index: number,
  ) {}
}

class Group implements CellGroup {
  size = 0;
  version = 0;
  sorted: readonly Cell[] | undefined;
  /** The cells as they were last sorted, and those added since. It is nearly in order, and so sorts in linear time. */
  private recent: Cell[] = [];

  constructor(
    readonly owner: Entity,
    readonly serial: number,
  ) {}

  get cells(): readonly Cell[] {
    if (this.sorted) return this.sorted;
    this.recent = this.recent.filter(({ isRemoved }) => !isRemoved).toSorted(compareCells);
    return (this.sorted = this.recent.slice());
  }

  add(cell: Cell): void {
    this.size++;
    this.sorted = undefined;
    // A group whose cells nobody lists must not keep the removed ones for ever.
    if (this.recent.push(cell) > 4 * this.size) this.recent = this.recent.filter(({ isRemoved }) => !isRemoved);
  }

  remove(cell: Cell): void {
    if (cell.isRemoved) throw new Error('This cell has been removed already.');
    cell.isRemoved = true;
    this.size--;
    this.sorted = undefined;
  }
}

class Cell implements FieldCell {
  readonly x: number;
  readonly z: number;
  readonly owner: Entity;
  isRemoved = false;

  constructor(
    readonly row: number,
    readonly column: Column,
    readonly group: Group,
    readonly y: number,
    public amount: number,
    public extra: number,
  ) {
    this.x = column.x;
    this.z = column.z;
    this.owner = group.owner;
  }
}

/** A cell's x and z must lie within this distance of 0. */
export const MAX_CELL_COORDINATE = 1 << 17;
const keyOf = (x: number, z: number): number => x * 2 * MAX_CELL_COORDINATE + z;
const NO_CELLS: readonly FieldCell[] = [];

/** A sparse field of integer cells, each of which belongs to an entity. It is indexed by column and by owner. */
export class CellLayer {
  size = 0;
  /** Rises with every change, so that a reader can tell when to look again. */
  version = 0;
  private readonly columns = new Map<number, Column>();
  private readonly groupsByOwner = new Map<Entity, Group>();
  private groupsInOrder: readonly Group[] | undefined;
  private changed: Column[] = [];

  constructor(private readonly rows: CellRows) {}

  /** The groups that have cells, oldest owner first. */
  get groups(): readonly CellGroup[] {
    return (this.groupsInOrder ??= [...this.groupsByOwner.values()].toSorted((a, b) => a.serial - b.serial));
  }

  groupOf(owner: Entity): CellGroup | undefined {
    return this.groupsByOwner.get(owner);
  }

  cellsAt(x: number, z: number): readonly FieldCell[] {
    return this.columns.get(keyOf(x, z))?.cells ?? NO_CELLS;
  }

  /** The cells whose x and z lie in two inclusive ranges, in the order of `compareCells`. */
  within(west: number, north: number, east: number, south: number): FieldCell[] {
    if (this.size === 0) return [];
    if ((east - west + 1) * (south - north + 1) > 4 * this.size) {
      const isInside = ({ x, z }: FieldCell): boolean => x >= west && x <= east && z >= north && z <= south;
      return this.groups.flatMap(({ cells }) => cells.filter(isInside)).toSorted(compareCells);
    }
    const found: FieldCell[] = [];
    for (let x = west; x <= east; x++)
      for (let z = north; z <= south; z++) for (const cell of this.cellsAt(x, z)) found.push(cell);
    return found;
  }

  /** The column at (x, z), which may be empty. Making one changes no state. */
  column(x: number, z: number): CellColumn {
    let column = this.columns.get(keyOf(x, z));
    if (!column) this.columns.set(keyOf(x, z), (column = new Column(x, z, this.columns.size)));
    return column;
  }

  /** Lists a column for the next `takeChanged`. Every write but `write` does this. It changes no state. */
  markChanged(marked: CellColumn): void {
    const column = marked as Column;
    this.version++;
    for (const { group } of column.cells) group.version++;
    if (column.isChanged) return;
    column.isChanged = true;
    this.changed.push(column);
  }

  /** The columns that were marked since the last call, in no fixed order. Only the layer's solver may call it. */
  takeChanged(): readonly CellColumn[] {
    const { changed } = this;
    if (changed.length > 0) this.changed = [];
    for (const column of changed) column.isChanged = false;
    return changed;
  }

  add(values: CellValues): FieldCell {
    return this.index(this.rows.allocate(values), values);
  }

  update(cell: FieldCell, amount: number, extra = cell.extra): void {
    if (cell.amount === amount && cell.extra === extra) return;
    this.write(cell, amount, extra);
    this.markChanged(cell.column);
  }

  /** Like `update`, but it does not mark the column. It is for the layer's solver, which knows what it has written. */
  write(written: FieldCell, amount: number, extra: number): void {
    const cell = written as Cell;
    if (cell.amount === amount && cell.extra === extra) return;
    cell.amount = amount;
    cell.extra = extra;
    this.rows.writeContents(cell.row, amount, extra);
    this.version++;
    cell.group.version++;
    const { cells } = cell.column;
    if (cells.length === 1) return;
    let hasTwin = false;
    for (const other of cells) {
      if (other === cell || other.y !== cell.y) continue;
      other.group.version++;
      hasTwin ||= other.group === cell.group;
    }
    // Two cells of one owner at one height are told apart by their values.
    if (!hasTwin) return;
    cells.sort(compareCells);
    cell.group.sorted = undefined;
  }

  /** Replaces a cell by one with another owner or height, in the same row. */
  move(moved: FieldCell, owner: Entity, y = moved.y): FieldCell {
    const { row, x, z, amount, extra } = moved as Cell;
    const values = { x, y, z, owner, amount, extra };
    this.unindex(moved as Cell);
    this.rows.write(row, values);
    return this.index(row, values);
  }

  remove(cell: FieldCell): void {
    this.unindex(cell as Cell);
    this.rows.free((cell as Cell).row);
  }

  /** Adds a row that the table already holds to the indexes. */
  index(row: number, { x, y, z, owner, amount, extra }: CellValues): FieldCell {
    let group = this.groupsByOwner.get(owner);
    if (!group) {
      this.groupsByOwner.set(owner, (group = new Group(owner, this.rows.serialOf(owner))));
      this.groupsInOrder = undefined;
    }
    const column = this.column(x, z) as Column;
    const cell = new Cell(row, column, group, y, amount, extra);
    if (column.cells.push(cell) > 1) column.cells.sort(compareCells);
    group.add(cell);
    this.size++;
    this.markChanged(column);
    return cell;
  }

  /** Empties the indexes, and leaves the table as it is. */
  clearIndex(): void {
    for (const { cells } of this.groupsByOwner.values())
      for (const cell of cells) {
        cell.isRemoved = true;
        cell.column.cells.length = 0;
      }
    this.groupsByOwner.clear();
    this.groupsInOrder = undefined;
    this.size = 0;
    this.version++;
  }

  private unindex(cell: Cell): void {
    const { column, group } = cell;
    group.remove(cell);
    this.markChanged(column);
    column.cells.splice(column.cells.indexOf(cell), 1);
    this.size--;
    if (group.size > 0) return;
    this.groupsByOwner.delete(group.owner);
    this.groupsInOrder = undefined;
  }
}

export type ReadonlyCellLayer = Readonly<
  Pick<CellLayer, 'size' | 'version' | 'groups' | 'groupOf' | 'cellsAt' | 'within' | 'column' | 'markChanged'>
>;
