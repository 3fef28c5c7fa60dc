import { createNoise3D } from 'simplex-noise';
import type { Data3DTexture } from 'three';
import type { Hull } from '../../space/collision/hull.ts';
import { grow, type Box } from '../../space/math/box.ts';
import { atHeight } from '../../space/math/vector.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { seededRandom } from '../util/random.ts';
import { Cells } from './cells.ts';
import { repeatTexel, smoothTexture } from './volumes.ts';

/** Metres. */
const CELL = 0.35;
const MAX_CELLS = 1_200_000;
/** What is left of the blurred air in front of a flat wall. It counts as fully open. */
const BEFORE_A_WALL = 0.88;
/** Furniture is mostly gaps. */
const FIXTURE_DENSITY = 0.55;
const AMBIENT_BEYOND = 0.03;

export interface Air {
  readonly cells: Cells;
  readonly texture: Data3DTexture;
  dispose(): void;
}

/**
 * What the air is like at each place, for the shader to sample a little in front of a surface: how open it is,
 * which darkens corners; the root of its room's ambient light; 0 indoors, 0.8 under the sky and 1 beyond the rooms;
 * and slow noise, which hides that textures repeat.
 */
export function bakeAir(terrain: Terrain, level: Box, fixtures: readonly Box[]): Air {
  const cells = new Cells(grow(level, 2), CELL, MAX_CELLS);
  const open = measureOpenness(cells, terrain, fixtures);
  const bytes = repeatTexel(Uint8ClampedArray.of(255, Math.sqrt(AMBIENT_BEYOND) * 255, 255, 170), cells.total);
  const noise = createNoise3D(seededRandom(2));

  // Rooms first spill into their walls, so that filtering finds nothing foreign there. The smallest has the last word.
  for (const spill of [2 * cells.size, -cells.size / 2]) {
    for (const { box, sky, ambient } of terrain.rooms.all.toReversed()) {
      const { min, max } = grow(box, spill);
      cells.within({ min, max: sky ? atHeight(max, box.max.y - cells.size) : max }, (index, x, y, z) => {
        const at = index * 4;
        if (bytes[at + 2] === 255) {
          bytes[at] = (255 * open[index]) / BEFORE_A_WALL;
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

/** The share of each cube's surroundings that is air. */
function measureOpenness(cells: Cells, { rooms, pieces }: Terrain, fixtures: readonly Box[]): Float32Array {
  const open = new Float32Array(cells.total);
  const { size, counts } = cells;
  const overlap = (middle: number, low: number, high: number): number =>
    Math.max(0, Math.min(middle + size / 2, high) - Math.max(middle - size / 2, low)) / size;
  const pour = ({ min, max }: Box, amount: number, hull?: Hull): void =>
    cells.rowsWithin({ min, max }, (first, last, west, y, z) => {
      // Large rooms and solids may overlap many times over, and most of their cubes are then settled already.
      const settled = amount > 0 ? 1 : 0;
      for (let index = first; index <= last; index++) {
        if (open[index] === settled) continue;
        const x = west + (index - first) * size;
        if (hull?.planes.some(({ normal, offset }) => normal.x * x + normal.y * y + normal.z * z - offset > size / 2))
          continue;
        const share = overlap(x, min.x, max.x) * overlap(y, min.y, max.y) * overlap(z, min.z, max.z);
        open[index] = Math.min(1, Math.max(0, open[index] + share * amount));
      }
    });
  for (const { box, sky } of rooms.all) pour(sky ? { min: box.min, max: atHeight(box.max, box.max.y + 1) } : box, 1);
  for (const { hull } of pieces) pour(hull.bounds, -1, hull);
  for (const fixture of fixtures) pour(fixture, -FIXTURE_DENSITY);

  for (const step of [1, counts.x, counts.x * counts.y]) {
    const sharp = open.slice();
    for (let at = step; at < open.length - step; at++)
      open[at] = (sharp[at - step] + 2 * sharp[at] + sharp[at + step]) / 4;
  }
  return open;
}
