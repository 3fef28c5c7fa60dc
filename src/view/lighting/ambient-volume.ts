import { createNoise3D } from 'simplex-noise';
import type { Data3DTexture } from 'three';
import type { Hull } from '../../space/collision/hull.ts';
import { expandBox, type Box } from '../../space/math/box.ts';
import { atHeight, vec } from '../../space/math/vector.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { seededRandom } from '../util/random.ts';
import { repeatTexel, smoothTexture } from './volume-texture.ts';
import { VoxelGrid } from './voxel-grid.ts';

/** The smallest size of a cell, in metres. */
const CELL = 0.35;
const MAX_CELLS = 1_200_000;
/** The openness that the blur leaves in front of a flat wall. It counts as fully open. */
const FLAT_WALL_OPENNESS = 0.88;
/** Furniture is mostly gaps, so it occludes only this much. */
const FIXTURE_DENSITY = 0.55;
const AMBIENT_BEYOND = 0.03;

/** A 3D texture of ambient occlusion and ambient light, with its grid. */
export interface AmbientVolume {
  readonly cells: VoxelGrid;
  readonly texture: Data3DTexture;
  dispose(): void;
}

/**
 * Bakes the volume that the surface shader samples a little in front of each surface. Its channels are:
 * - R: openness (ambient occlusion), which darkens corners.
 * - G: the square root of the room's ambient light.
 * - B: 0 indoors, 0.8 under the sky, and 1 outside all rooms.
 * - A: low-frequency noise, which hides the tiling of textures.
 */
export function bakeAmbientVolume(terrain: Terrain, level: Box, fixtures: readonly Box[]): AmbientVolume {
  const cells = new VoxelGrid(expandBox(level, 2), CELL, MAX_CELLS);
  const open = measureOpenness(cells, terrain, fixtures);
  const bytes = repeatTexel(Uint8ClampedArray.of(255, Math.sqrt(AMBIENT_BEYOND) * 255, 255, 170), cells.total);
  const noise = createNoise3D(seededRandom(2));

  // Each room is first written enlarged into its walls, so that texture filtering finds the room's own values there.
  // Where rooms overlap, the smallest wins.
  for (const margin of [2 * cells.size, -cells.size / 2]) {
    for (const { bounds: box, sky, ambient } of terrain.rooms.all.toReversed()) {
      const { min, max } = expandBox(box, margin);
      cells.within({ min, max: sky ? atHeight(max, box.max.y - cells.size) : max }, (index, x, y, z) => {
        const at = index * 4;
        if (bytes[at + 2] === 255) {
          bytes[at] = (255 * open[index]) / FLAT_WALL_OPENNESS;
          bytes[at + 3] = 165 + 60 * noise(x * 0.3, y * 0.2, z * 0.3) + 40 * noise(x * 0.9, y * 0.4, z * 0.9);
        }
        bytes[at + 1] = Math.sqrt(ambient) * 255;
        bytes[at + 2] = sky ? 204 : 0;
      });
    }
  }
  const texture = smoothTexture(bytes, cells.counts);
  return { cells, texture, dispose: () => texture.dispose() };
}

/** Returns the fraction of each cell's surroundings that is open air, by voxelising the terrain and blurring it. */
function measureOpenness(
  cells: VoxelGrid,
  { rooms, pieces, grounds }: Terrain,
  fixtures: readonly Box[],
): Float32Array {
  const open = new Float32Array(cells.total);
  const { size, counts } = cells;
  const overlap = (middle: number, low: number, high: number): number =>
    Math.max(0, Math.min(middle + size / 2, high) - Math.max(middle - size / 2, low)) / size;
  const accumulate = ({ min, max }: Box, amount: number, hull?: Hull): void =>
    cells.rowsWithin({ min, max }, (first, last, west, y, z) => {
      // Large rooms and solids may overlap many times, and most of their cells then have their final value already.
      const settled = amount > 0 ? 1 : 0;
      for (let index = first; index <= last; index++) {
        if (open[index] === settled) continue;
        const x = west + (index - first) * size;
        if (hull?.planes.some(({ normal, offset }) => normal.x * x + normal.y * y + normal.z * z - offset > size / 2))
          continue;
        const fraction = overlap(x, min.x, max.x) * overlap(y, min.y, max.y) * overlap(z, min.z, max.z);
        open[index] = Math.min(1, Math.max(0, open[index] + fraction * amount));
      }
    });
  for (const { bounds: box, sky } of rooms.all)
    accumulate(sky ? { min: box.min, max: atHeight(box.max, box.max.y + 1) } : box, 1);
  for (const { hull } of pieces) accumulate(hull.bounds, -1, hull);
  for (const field of grounds) {
    cells.within(field.bounds, (index, x, y, z) => {
      const top = field.surfaceAt(vec(x, y, z))?.point.y ?? field.bottom;
      open[index] = Math.max(0, open[index] - overlap(y, field.bottom, top));
    });
  }
  for (const fixture of fixtures) accumulate(fixture, -FIXTURE_DENSITY);

  for (const step of [1, counts.x, counts.x * counts.y]) {
    const sharp = open.slice();
    for (let at = step; at < open.length - step; at++)
      open[at] = (sharp[at - step] + 2 * sharp[at] + sharp[at + step]) / 4;
  }
  return open;
}
