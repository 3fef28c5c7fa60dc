import { DataTexture, LinearFilter, RepeatWrapping } from 'three';
import { seededRandom } from '../util/random.ts';

const SIZE = 256;
const COARSEST = 4;
const OCTAVES = 6;
const PERSISTENCE = 0.62;

const ease = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);

/**
 * Creates four independent channels of fractal value noise, centred on 0.5. The texture tiles, also at any whole
 * multiple of a UV.
 */
export function noiseTexture(): DataTexture {
  const random = seededRandom(1);
  const sums = new Float32Array(SIZE * SIZE * 4).fill(0.5);
  for (let octave = 0; octave < OCTAVES; octave++) {
    const cells = COARSEST << octave;
    const knots = Float32Array.from(
      { length: cells * cells * 4 },
      () => (random() - 0.5) * 0.55 * PERSISTENCE ** octave,
    );
    const span = SIZE / cells;
    for (let texel = 0; texel < SIZE * SIZE; texel++) {
      // Each octave is shifted, or their lattice points would line up as a visible grid.
      const x = ((texel + octave * 37) % SIZE) / span;
      const y = ((Math.floor(texel / SIZE) + octave * 59) % SIZE) / span;
      const left = Math.floor(x);
      const right = (left + 1) % cells;
      const below = Math.floor(y) * cells;
      const above = (below + cells) % (cells * cells);
      const across = ease(x - left);
      const up = ease(y % 1);
      for (let channel = 0; channel < 4; channel++) {
        const low = knots[(below + left) * 4 + channel] * (1 - across) + knots[(below + right) * 4 + channel] * across;
        const high = knots[(above + left) * 4 + channel] * (1 - across) + knots[(above + right) * 4 + channel] * across;
        sums[texel * 4 + channel] += low + (high - low) * up;
      }
    }
  }
  const bytes = new Uint8ClampedArray(sums.map((sum) => sum * 255));
  const texture = new DataTexture(new Uint8Array(bytes.buffer), SIZE, SIZE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
