import { compareCells, type CellColumn, type CellLayer, type FieldCell, type World } from '../../ecs/index.ts';
import type { SpatialField } from './field.ts';
import { FlowNode } from './flow-node.ts';
import { SIDEWAYS } from './liquid-grid.ts';
import { Substances } from './substance.ts';

/** A field spreads no further once it has this many cells. What is poured then only deepens it. */
export const MAX_FIELD_CELLS = 60_000;
/** The most that one cell holds, well inside 32 bits. */
export const MAX_CELL_AMOUNT = 1e9;

/** Fluid on its way to a place that holds none of it yet. */
interface Inflow {
  readonly from: FieldCell;
  readonly column: CellColumn;
  readonly y: number;
  readonly extra: number;
  readonly amount: number;
}

/**
 * Steps a field of fluid in two phases. First each cell works out its outflows from the old state alone, and then all are
 * applied. So the order of the cells does not matter, and a cell whose surroundings have not changed can be skipped with
 * no effect on the result. Which cells are awake is therefore only a cache, and a field at rest costs nothing.
 */
export abstract class FieldSolver<Field extends SpatialField, Place> {
  protected readonly layer: CellLayer;
  protected readonly substances: Substances;
  /** Whether the field has reached its limit, so that no new cell may be made. */
  protected isFull = false;
  /** By the cell's row. */
  private readonly nodes: (FlowNode<Place> | undefined)[] = [];
  /** By the column's index: the column and the four beside it. */
  private readonly crosses: (readonly CellColumn[] | undefined)[] = [];
  /** The nodes that this step writes, and those that the last one wrote. */
  private touched: FlowNode<Place>[] = [];
  private written: FlowNode<Place>[] = [];
  private inflows: Inflow[] = [];
  private steps = 0;

  constructor(
    world: World,
    protected readonly field: Field,
  ) {
    this.layer = world.cells(field.id);
    this.substances = new Substances(world, this.layer);
  }

  /** Advances the field by one step, and returns how many cells gave or took. That depends only on the state. */
  step(): number {
    const { layer } = this;
    if (layer.size === 0) return 0;
    this.field.sync();
    this.substances.refresh();
    const changed = layer.takeChanged();
    for (const column of changed) this.settle(column);
    const wasFull = this.isFull;
    this.isFull = layer.size >= MAX_FIELD_CELLS;
    // The limit may have held back cells anywhere in the field.
    if (wasFull && !this.isFull) this.wakeAll();
    const woken = this.forgetAround([...changed, ...layer.takeChanged()]);
    this.steps++;
    for (const node of woken) this.visit(node);
    for (const node of this.written) {
      if (node.cell.isRemoved) continue;
      this.visit(node);
      const { dependents } = node;
      for (let index = 0; index < dependents.length; index++) this.visit(dependents[index]);
    }
    return this.apply();
  }

  /** Makes the next step look at every cell. It changes no result. */
  wakeAll(): void {
    for (const { cells } of this.layer.groups) for (const { column } of cells) this.layer.markChanged(column);
  }

  /** Fits a column's cells to the present geometry. A second call must change nothing. */
  protected abstract settle(column: CellColumn): void;

  /** Works out a node's surroundings, and sets its `dependents`. */
  protected abstract survey(node: FlowNode<Place>): Place;

  /** Plans a node's outflows. It may read only the node, its place, and the cells of the nodes that it depends on. */
  protected abstract flowFrom(node: FlowNode<Place>, place: Place): void;

  protected nodeOf(cell: FieldCell): FlowNode<Place> {
    const { nodes } = this;
    while (nodes.length <= cell.row) nodes.push(undefined);
    const known = nodes[cell.row];
    return known?.cell === cell ? known : (nodes[cell.row] = new FlowNode(cell, this.substances.of(cell)));
  }

  /** Plans to add to a cell, or to take from it. */
  protected change(node: FlowNode<Place>, amount: number): void {
    if (node.touchedIn !== this.steps) this.touch(node);
    node.change += amount;
    node.hasFlowed = true;
  }

  protected setExtra(node: FlowNode<Place>, extra: number): void {
    if (extra === node.cell.extra) return;
    if (node.touchedIn !== this.steps) this.touch(node);
    node.nextExtra = extra;
  }

  /** Plans a new cell. The caller takes the amount from its source. */
  protected flowInto(inflow: Inflow): void {
    this.inflows.push(inflow);
  }

  /** Merges the cells of a column that hold one substance in one place. The fuller cell keeps its owner. */
  protected mergeDuplicates({ cells }: CellColumn, isSamePlace: (a: FieldCell, b: FieldCell) => boolean): void {
    const { layer, substances } = this;
    for (let index = 1; index < cells.length; index++) {
      const cell = cells[index];
      if (cells[index - 1].y !== cell.y) continue;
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

  /** Drops what is known of the surroundings of the cells in and beside some columns, and returns their nodes. */
  private forgetAround(columns: readonly CellColumn[]): FlowNode<Place>[] {
    const { crosses, layer } = this;
    const near = new Set<CellColumn>();
    for (const column of columns) {
      while (crosses.length <= column.index) crosses.push(undefined);
      const beside = (): CellColumn[] => SIDEWAYS.map(([x, z]) => layer.column(column.x + x, column.z + z));
      for (const each of (crosses[column.index] ??= [column, ...beside()])) near.add(each);
    }
    const forgotten: FlowNode<Place>[] = [];
    for (const { cells } of near) {
      for (const cell of cells) {
        const node = this.nodeOf(cell);
        node.place = undefined;
        node.substance = this.substances.of(cell);
        forgotten.push(node);
      }
    }
    return forgotten;
  }

  private visit(node: FlowNode<Place>): void {
    if (node.visitedIn === this.steps) return;
    node.visitedIn = this.steps;
    this.flowFrom(node, (node.place ??= this.survey(node)));
  }

  private touch(node: FlowNode<Place>): void {
    node.touchedIn = this.steps;
    node.change = 0;
    node.nextExtra = node.cell.extra;
    node.hasFlowed = false;
    this.touched.push(node);
  }

  private apply(): number {
    const { layer, substances, touched } = this;
    // A new cell belongs to the owner of the first cell that flows into it.
    for (const { from, column, y, extra, amount } of this.inflows.toSorted((a, b) => compareCells(a.from, b.from))) {
      const { key } = substances.of(from);
      const made = column.cells.find((cell) => cell.y === y && cell.extra === extra && substances.of(cell).key === key);
      if (made) this.change(this.nodeOf(made), amount);
      else layer.add({ x: column.x, y, z: column.z, owner: from.owner, amount, extra });
    }
    let flowed = 0;
    for (const { cell, change, nextExtra, hasFlowed } of touched) {
      if (cell.amount + change <= 0) layer.remove(cell);
      else layer.write(cell, (cell.amount + change) | 0, nextExtra);
      if (hasFlowed) flowed++;
    }
    // Equal flows in and out leave a cell as it was, but it must be looked at again.
    this.touched = this.written;
    this.touched.length = 0;
    this.written = touched;
    this.inflows = [];
    return flowed;
  }
}
