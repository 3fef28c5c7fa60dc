import { createNoise3D } from 'simplex-noise';
import { clamp } from '../../space/math/scalar.ts';
import type { Vec } from '../../space/math/vector.ts';
import { scramble, seededRandom } from './random.ts';

/** Smooth noise from -1 to 1, with features about one unit across. */
export const smoothNoise = createNoise3D(seededRandom(3));

/** The width and the height of a block of rock, in metres. Beds are wider than they are thick, and dip a little. */
const BLOCK = { width: 2.1, height: 1.15, dip: 0.22 };

/**
 * How far fractured rock stands out at a point, from 0 to 1. Space is divided into Voronoi cells, and each is a tilted
 * block, so a surface that is displaced by this has flat facets and sudden steps.
 */
export function cragAt(point: Vec): number {
  const [x, z] = [point.x / BLOCK.width, point.z / BLOCK.width];
  const y = (point.y + BLOCK.dip * (point.x + 0.5 * point.z)) / BLOCK.height;
  let [nearest, crag] = [Infinity, 0];
  for (let corner = 0; corner < 8; corner++) {
    const [i, j, k] = [
      Math.floor(x) + (corner & 1),
      Math.floor(y) + ((corner >> 1) & 1),
      Math.floor(z) + (corner >> 2),
    ];
    const bits = scramble(i * 7919 + j * 104729 + k * 1299709);
    const random = (shift: number): number => ((bits >>> shift) & 31) / 31 - 0.5;
    const [dx, dy, dz] = [x - i - 0.7 * random(0), y - j - 0.4 * random(5), z - k - 0.7 * random(10)];
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared >= nearest) continue;
    nearest = squared;
    crag = 0.5 + 0.8 * random(15) + 0.6 * (dx * random(20) + dz * random(25)) + 0.15 * dy;
  }
  return clamp(crag, 0, 1);
}
