import type { CellGroup, FieldCell, ReadonlyCellLayer } from '../../ecs/index.ts';
import type { Box } from '../math/box.ts';
import type { Vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';

/** The space that one cell of a field fills. */
export interface CellShape {
  readonly cell: FieldCell;
  readonly box: Box;
  /** A point of the cell that lies in the air. The box may reach a little way through a wall, but this does not. */
  readonly point: Vec;
}

/** Gives the cells of one layer of the World a place in space. Its methods change no state. */
export interface SpatialField {
  /** The number of its layer. */
  readonly id: number;
  readonly layer: ReadonlyCellLayer;
  /** The side of a column in metres. Column (0, 0) starts at the origin. */
  readonly cellSize: number;
  /** How far in metres a cell's shape may reach out of its column. */
  readonly overhang: number;
  /** Follows the doors and other bodies that shape the field. Call it before asking about rooms or neighbours. */
  sync(): void;
  /** Undefined for a cell that holds too little to touch anything. */
  shapeOf(cell: FieldCell): CellShape | undefined;
  /** A field in which every cell has a shape may give their bounds. It then makes the shapes only when they are read. */
  boundsOf?(cells: readonly FieldCell[]): Box;
  /** Where an entity that stands for the cell is placed. */
  anchorOf(cell: FieldCell): Vec;
  roomOf(cell: FieldCell): Room | undefined;
  /** The cells of any owner that are joined to this one. If a lists b, then b lists a. */
  neighboursOf(cell: FieldCell): FieldCell[];
}

/** The body of an entity that owns cells. */
export interface Region {
  readonly field: SpatialField;
  readonly group: CellGroup;
  readonly shapes: readonly CellShape[];
  /** The length of `shapes`. */
  readonly size: number;
  readonly bounds: Box;
}
