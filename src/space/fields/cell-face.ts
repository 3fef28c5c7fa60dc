import { centreOf, sizeOf } from '../math/box.ts';
import { AXES, UP, ZERO, atHeight, withAxis, type Vec } from '../math/vector.ts';
import type { CellShape, SpatialField } from './field.ts';
import type { Fields } from './fields.ts';

/** Where a diagram draws a cell: on the top of a liquid, on the surface that burns, or in the middle of a gas. */
export interface CellFace {
  readonly centre: Vec;
  /** Points into the air. A gas has none. */
  readonly normal: Vec | undefined;
  /** Its side in metres. */
  readonly size: number;
}

export function faceOfCell({ gases, surfaces }: Fields, field: SpatialField, { cell, box }: CellShape): CellFace {
  const tile = field === surfaces ? surfaces.grid.tileOf(cell) : undefined;
  if (tile) return { centre: tile.centre, normal: tile.normal, size: field.cellSize };
  if (field !== gases) return { centre: atHeight(centreOf(box), box.max.y), normal: UP, size: field.cellSize };
  const { x, y, z } = sizeOf(box);
  return { centre: centreOf(box), normal: undefined, size: Math.max(x, y, z) };
}

/** The vectors from the centre of a face to the middles of two sides. Twice either leads to the next face in its plane. */
export function halfSidesOf(normal: Vec, size: number): [Vec, Vec] {
  const facing = (['y', 'z', 'x'] as const).reduce((a, b) =>
    Math.abs(normal[b]) > Math.abs(normal[a]) + 0.001 ? b : a,
  );
  const [across, along] = AXES.filter((axis) => axis !== facing).map((axis) =>
    withAxis(withAxis(ZERO, axis, size / 2), facing, (-size / 2) * (normal[axis] / normal[facing])),
  );
  return [across, along];
}
