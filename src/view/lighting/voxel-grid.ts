import type { Plane } from '../../space/collision/polyhedra.ts';
import { EPSILON, expandBox, sizeOf, volumeOf, type Box } from '../../space/math/box.ts';
import { withHeights, type Prism } from '../../space/math/prism.ts';
import { AXES, vec, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';

/** The most cells along a side: the size of 3D texture that WebGL2 guarantees. */
const MAX_ACROSS = 256;

/** The part of a box that lies behind some planes. A `Hull` is one. */
export interface ConvexRegion {
  readonly bounds: Box;
  readonly planes: readonly Plane[];
}

/**
 * The convex parts of a room. A sky room's parts vary in height, so only those that reach its top are raised.
 * @param headroom How far to raise the room's top, in metres.
 */
export function raisedPartsOf({ parts, bounds }: Room, headroom: number): Prism[] {
  return parts.map((part) =>
    part.bounds.max.y === bounds.max.y ? withHeights(part, part.bounds.min.y, bounds.max.y + headroom) : part,
  );
}

export const regionOf = ({ bounds, sides }: Prism): ConvexRegion => ({
  bounds,
  planes: sides.map(({ x, z, offset }) => ({ normal: vec(x, 0, z), offset })),
});

export const regionsOf = (room: Room, headroom = 0): ConvexRegion[] => raisedPartsOf(room, headroom).map(regionOf);

/** The range of x over which a line along x lies no more than `margin` in front of any plane. It may be reversed. */
export function spanBehind(planes: readonly Plane[], y: number, z: number, margin: number): [number, number] {
  let [west, east] = [-Infinity, Infinity];
  for (const { normal, offset } of planes) {
    const slack = offset + margin + EPSILON - normal.y * y - normal.z * z;
    if (normal.x > EPSILON) east = Math.min(east, slack / normal.x);
    else if (normal.x < -EPSILON) west = Math.max(west, slack / normal.x);
    else if (slack < 0) return [Infinity, -Infinity];
  }
  return [west, east];
}

type RowVisitor = (first: number, last: number, x: number, y: number, z: number) => void;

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

  /** Visits the rows of cells whose centres lie in a region, or within `margin` metres of it. */
  rowsInRegion({ bounds, planes }: ConvexRegion, margin: number, visit: RowVisitor): void {
    const { size } = this;
    const { min, max } = expandBox(bounds, margin + EPSILON);
    this.rowsWithin({ min, max }, (first, last, x, y, z) => {
      if (y < min.y || y > max.y || z < min.z || z > max.z) return;
      const [west, east] = spanBehind(planes, y, z, margin);
      const from = Math.max(0, Math.ceil((Math.max(west, min.x) - x) / size));
      const to = Math.min(last - first, Math.floor((Math.min(east, max.x) - x) / size));
      if (from <= to) visit(first + from, first + to, x + from * size, y, z);
    });
  }

  /** Like `within`, but visits a row along x at a time, with the centre of the row's first cell. */
  rowsWithin(box: Box, visit: RowVisitor): void {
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
