import { createNoise3D } from 'simplex-noise';
import type { Data3DTexture } from 'three';
import { expandBox, type Box } from '../../space/math/box.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { seededRandom } from '../util/random.ts';
import { measureOpenness } from './openness.ts';
import { repeatTexel, smoothTexture } from './volume-texture.ts';
import { VoxelGrid, regionsOf } from './voxel-grid.ts';

/** The smallest size of a cell, in metres. */
const CELL = 0.35;
const MAX_CELLS = 1_200_000;
/** The openness that the blur leaves in front of a flat wall. It counts as fully open. */
const FLAT_WALL_OPENNESS = 0.88;
/** In cells larger than this many metres, occlusion would be a wide stain and not a dark corner, so it is faded. */
const COARSE_CELL = 0.6;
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
 * - B: 0 indoors, 0.8 under the sky, and about 1 in open country and outside all rooms, where R is ignored.
 * - A: low-frequency noise, which hides the tiling of textures.
 */
export function bakeAmbientVolume(terrain: Terrain, level: Box, fixtures: readonly Box[]): AmbientVolume {
  const cells = new VoxelGrid(expandBox(level, 2), CELL, MAX_CELLS);
  const open = measureOpenness(cells, terrain, fixtures);
  const beyond = terrain.rooms.all.findLast((room) => room.open)?.ambient ?? AMBIENT_BEYOND;
  const bytes = repeatTexel(Uint8ClampedArray.of(255, Math.sqrt(beyond) * 255, 255, 170), cells.total);
  const noise = createNoise3D(seededRandom(2));

  // Each room is first written enlarged into its walls, so that texture filtering finds the room's own values there.
  // Where rooms overlap, the smallest wins.
  const occlusion = Math.min(1, COARSE_CELL / cells.size);
  for (const margin of [2.5 * cells.size, 0]) {
    for (const room of terrain.rooms.all.toReversed()) {
      const { sky, ambient } = room;
      for (const region of regionsOf(room, sky ? -cells.size / 2 - margin : 0)) {
        cells.rowsInRegion(region, margin, (first, last, west, y, z) => {
          for (let index = first; index <= last; index++) {
            const [at, x] = [index * 4, west + (index - first) * cells.size];
            if (bytes[at + 2] === 255) {
              bytes[at] = 255 * (1 - occlusion * (1 - open[index] / FLAT_WALL_OPENNESS));
              bytes[at + 3] = 165 + 60 * noise(x * 0.3, y * 0.2, z * 0.3) + 40 * noise(x * 0.9, y * 0.4, z * 0.9);
            }
            bytes[at + 1] = Math.sqrt(ambient) * 255;
            bytes[at + 2] = room.open ? 253 : sky ? 204 : 0;
          }
        });
      }
    }
  }
  const texture = smoothTexture(bytes, cells.counts);
  return { cells, texture, dispose: () => texture.dispose() };
}
