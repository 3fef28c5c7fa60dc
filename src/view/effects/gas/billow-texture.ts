import { RepeatWrapping, type Data3DTexture } from 'three';
import { vec } from '../../../space/math/vector.ts';
import { smoothTexture } from '../../lighting/volume-texture.ts';
import { seededRandom } from '../../util/random.ts';

const SIZE = 32;
const CELLS = 4;
/** How sharply two puffs meet. */
const CREASE = 9;
/** The standard deviation of the stored thickness, whose mean is 0.5. */
export const BILLOW_DEVIATION = 0.17;

/** Creates smooth Worley noise that tiles: a heap of round puffs, with their normals in rgb and their thickness in alpha. */
export function billowTexture(): Data3DTexture {
  const random = seededRandom(7);
  const centres = Float32Array.from({ length: CELLS ** 3 * 3 }, () => random());
  const bytes = new Uint8ClampedArray(SIZE ** 3 * 4);
  const distances = new Float32Array(SIZE ** 3);
  const inCells = (index: number): number => (((Math.floor(index) % SIZE) + 0.5) * CELLS) / SIZE;
  const wrap = (cell: number): number => (cell + CELLS) % CELLS;
  for (let texel = 0; texel < SIZE ** 3; texel++) {
    const [x, y, z] = [inCells(texel), inCells(texel / SIZE), inCells(texel / SIZE / SIZE)];
    let [weights, across, up, along] = [0, 0, 0, 0];
    for (let near = 0; near < 27; near++) {
      const cellX = Math.floor(x) + (near % 3) - 1;
      const cellY = Math.floor(y) + (Math.floor(near / 3) % 3) - 1;
      const cellZ = Math.floor(z) + Math.floor(near / 9) - 1;
      const centre = 3 * (wrap(cellX) + CELLS * (wrap(cellY) + CELLS * wrap(cellZ)));
      const dx = x - cellX - centres[centre];
      const dy = y - cellY - centres[centre + 1];
      const dz = z - cellZ - centres[centre + 2];
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > 2) continue;
      const weight = Math.exp(-CREASE * Math.sqrt(squared));
      weights += weight;
      across += weight * dx;
      up += weight * dy;
      along += weight * dz;
    }
    distances[texel] = -Math.log(weights + 1e-6) / CREASE;
    bytes.set(
      [across, up, along].map((part) => 127.5 + (200 * part) / (weights + 1e-6)),
      4 * texel,
    );
  }
  const mean = distances.reduce((sum, each) => sum + each, 0) / distances.length;
  const deviation = Math.sqrt(distances.reduce((sum, each) => sum + (each - mean) ** 2, 0) / distances.length);
  distances.forEach(
    (each, texel) => (bytes[4 * texel + 3] = 255 * (0.5 + (BILLOW_DEVIATION * (mean - each)) / deviation)),
  );
  const texture = smoothTexture(bytes, vec(SIZE, SIZE, SIZE));
  texture.wrapS = texture.wrapT = texture.wrapR = RepeatWrapping;
  return texture;
}
