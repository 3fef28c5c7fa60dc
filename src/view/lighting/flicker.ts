import { createNoise2D } from 'simplex-noise';
import { seededRandom } from '../util/random.ts';

const noise = createNoise2D(seededRandom(3));

/**
 * Returns a flame's deviation from its mean brightness, up to about a sixth either way. A lamp and its flame share a
 * seed.
 */
export function flicker(seed: number, seconds: number): number {
  const lane = (seed % 997) * 3.7;
  return 0.1 * noise(seconds * 2.1, lane) + 0.06 * noise(seconds * 7.3, lane + 1.9);
}
