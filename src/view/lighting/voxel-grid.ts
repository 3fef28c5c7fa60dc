import { sizeOf, volumeOf, type Box } from '../../space/math/box.ts';
import { AXES, vec, type Vec } from '../../space/math/vector.ts';

/** The most cells along a side: the size of 3D texture that WebGL2 guarantees. */
const MAX_ACROSS = 256;

/** A grid of cubic cells that fills a box, indexed in the order of a 3D texture. */
export class VoxelGrid {
  /** The edge of a cell in metres. It is `finest`, unless the box is too large for that. */
  readonly size: number;
  readonly counts: Vec;
  readonly total: number;
  readonly corner: Vec;

  constructor(bounds: Box, finest: number, maxCells: number) {
    const { x, y, z } = sizeOf(bounds);
    this.size = Math.max(finest, Math.max(x, y, z) / (MAX_ACROSS - 1), Math.cbrt(volumeOf(bounds) / maxCells));
    this.counts = vec(Math.ceil(x / this.size), Math.ceil(y / this.size), Math.ceil(z / this.size));
    this.total = this.counts.x * this.counts.y * this.counts.z;
    this.corner = bounds.min;
  }

  /** Visits each cell that overlaps a box, with its index and its centre. */
  within(box: Box, visit: (index: number, x: number, y: number, z: number) => void): void {
    this.rowsWithin(box, (first, last, x, y, z) => {
      for (let index = first; index <= last; index++) visit(index, x + (index - first) * this.size, y, z);
    });
  }

  /** Like `within`, but visits a row along x at a time, with the centre of the row's first cell. */
  rowsWithin(box: Box, visit: (first: number, last: number, x: number, y: number, z: number) => void): void {
    const { size, counts, corner } = this;
    const [low, high] = [box.min, box.max].map((point) =>
      AXES.map((axis) => Math.floor((point[axis] - corner[axis]) / size)),
    );
    const [west, east] = [Math.max(0, low[0]), Math.min(high[0], counts.x - 1)];
    if (west > east) return;
    const x = corner.x + (west + 0.5) * size;
    for (let z = Math.max(0, low[2]); z <= Math.min(high[2], counts.z - 1); z++) {
      for (let y = Math.max(0, low[1]); y <= Math.min(high[1], counts.y - 1); y++) {
        const row = (z * counts.y + y) * counts.x;
        visit(row + west, row + east, x, corner.y + (y + 0.5) * size, corner.z + (z + 0.5) * size);
      }
    }
  }
}
