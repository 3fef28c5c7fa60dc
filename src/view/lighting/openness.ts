import { EPSILON, type Box } from '../../space/math/box.ts';
import { vec } from '../../space/math/vector.ts';
import type { HeightField } from '../../space/terrain/height-field.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { regionsOf, spanBehind, type ConvexRegion, type VoxelGrid } from './voxel-grid.ts';

/** Furniture is mostly gaps, so it occludes only this much. */
const FIXTURE_DENSITY = 0.55;
/** Half the diagonal of a cell, in cells. */
const CELL_RADIUS = 0.87;

/** Returns the fraction of each cell's surroundings that is open air, by voxelising the terrain and blurring it. */
export function measureOpenness(cells: VoxelGrid, terrain: Terrain, fixtures: readonly Box[]): Float32Array {
  const open = new Float32Array(cells.total);
  for (const room of terrain.rooms.all)
    for (const region of regionsOf(room, room.sky ? Math.max(1, 2 * cells.size) : 0))
      accumulate(open, cells, region, 1);
  for (const { hull } of [...terrain.pieces, ...terrain.structureBlocks]) accumulate(open, cells, hull, -1);
  for (const field of terrain.grounds) subtractGround(open, cells, field);
  for (const bounds of fixtures) accumulate(open, cells, { bounds, planes: [] }, -FIXTURE_DENSITY);

  for (const step of [1, cells.counts.x, cells.counts.x * cells.counts.y]) {
    const sharp = open.slice();
    for (let at = step; at < open.length - step; at++)
      open[at] = (sharp[at - step] + 2 * sharp[at] + sharp[at + step]) / 4;
  }
  return open;
}

function subtractGround(open: Float32Array, cells: VoxelGrid, field: HeightField): void {
  const { size, counts } = cells;
  // Each column of cells looks up the height once.
  const tops = new Float32Array(counts.x * counts.z).fill(NaN);
  cells.within(field.bounds, (index, x, y, z) => {
    const column = Math.floor(index / (counts.x * counts.y)) * counts.x + (index % counts.x);
    if (Number.isNaN(tops[column])) tops[column] = field.surfaceAt(vec(x, y, z))?.point.y ?? field.bottom;
    const buried = Math.min(y + size / 2, tops[column]) - Math.max(y - size / 2, field.bottom);
    open[index] = Math.max(0, open[index] - Math.max(0, buried) / size);
  });
}

/**
 * Adds `amount` times the fraction of each cell that a region fills. Two regions that share a face add up to the whole
 * cell, so no seam shows between the parts of a room.
 */
function accumulate(open: Float32Array, cells: VoxelGrid, { bounds, planes }: ConvexRegion, amount: number): void {
  const { min, max } = bounds;
  const { size } = cells;
  const half = size / 2;
  // The bounds already account for the planes that face along an axis.
  const oblique = planes.filter(({ normal: { x, y, z } }) => Math.max(x * x, y * y, z * z) < 1 - EPSILON);
  // Large rooms and solids may overlap many times, and most of their cells then have their final value already.
  const settled = amount > 0 ? 1 : 0;
  cells.rowsInRegion({ bounds, planes: oblique }, CELL_RADIUS * size, (first, last, firstX, y, z) => {
    const [bottom, top] = [Math.max(y - half, min.y), Math.min(y + half, max.y)];
    const [north, south] = [Math.max(z - half, min.z), Math.min(z + half, max.z)];
    if (top <= bottom || south <= north) return;
    const [innerWest, innerEast] = spanBehind(oblique, y, z, -CELL_RADIUS * size);
    for (let index = first; index <= last; index++) {
      if (open[index] === settled) continue;
      const x = firstX + (index - first) * size;
      const west = Math.max(x - half, min.x);
      const east = Math.min(x + half, max.x);
      if (east <= west) continue;
      let [behindSides, behindSlopes] = [1, 1];
      if (x < innerWest || x > innerEast) {
        for (const { normal, offset } of oblique) {
          const middle = (normal.x * (west + east) + normal.y * (bottom + top) + normal.z * (north + south)) / 2;
          const across =
            Math.abs(normal.x) * (east - west) +
            Math.abs(normal.y) * (top - bottom) +
            Math.abs(normal.z) * (south - north);
          const behind = Math.max(0, 0.5 + (offset - middle) / across);
          if (Math.abs(normal.y) < EPSILON) behindSides = Math.min(behindSides, behind);
          else behindSlopes = Math.min(behindSlopes, behind);
        }
      }
      const inBounds = ((east - west) * (top - bottom) * (south - north)) / (size * size * size);
      open[index] = Math.min(1, Math.max(0, open[index] + inBounds * behindSides * behindSlopes * amount));
    }
  });
}
