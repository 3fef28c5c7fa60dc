/** A random generator, which returns numbers from 0 up to 1. */
export type VisualRandom = () => number;

/**
 * Creates a generator that gives the same numbers for the same seeds, so that a level looks the same on every visit.
 */
export function seededRandom(...seeds: readonly number[]): VisualRandom {
  let state = seeds.reduce((sum, seed) => scramble(sum + Math.round(seed * 100)), 1);
  return () => scramble((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

export const randomBetween = (random: VisualRandom, low: number, high: number): number => low + (high - low) * random();

/** Hashes an integer to 32 bits. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
