/** Samples a second, of everything that is synthesised. */
export const SAMPLE_RATE = 32_000;
/** Hz. Anything higher is held here or left out, since it would fold back down as a false note. */
export const HIGHEST = SAMPLE_RATE * 0.45;
/** Samples between updates of what changes slowly, such as a filter's frequency. */
export const BLOCK = 16;

export type Curve = number | readonly number[];

export const toSamples = (seconds: number): number => Math.round(seconds * SAMPLE_RATE);
export const toGain = (decibels: number): number => 10 ** (decibels / 20);
export const toDecibels = (gain: number): number => 20 * Math.log10(gain);
export const toRatio = (semitones: number): number => 2 ** (semitones / 12);
/** What each sample is multiplied by, to fall 60 dB in that time. */
export const decayPerSample = (seconds: number): number => 0.001 ** (1 / (seconds * SAMPLE_RATE));
export const smoothStep = (share: number): number => share * share * (3 - 2 * share);

/** The curve's value at a share of the way along it, from 0 to 1. */
export function along(curve: Curve, share: number): number {
  if (typeof curve === 'number') return curve;
  const place = share * (curve.length - 1);
  const before = Math.floor(place);
  const after = Math.min(before + 1, curve.length - 1);
  return curve[before] + (curve[after] - curve[before]) * (place - before);
}

export function amplify(samples: Float32Array, gain: number): void {
  for (let i = 0; i < samples.length; i++) samples[i] *= gain;
}

export function amplifyAlong(samples: Float32Array, gains: Curve): void {
  amplifyBy(samples, (sample) => along(gains, sample / samples.length));
}

/** For a gain that changes slowly: it is asked for once a block, in order, and runs straight between. */
export function amplifyBy(samples: Float32Array, gainAt: (sample: number) => number): void {
  let gain = gainAt(0);
  for (let start = 0; start < samples.length; start += BLOCK) {
    const end = Math.min(samples.length, start + BLOCK);
    const step = (gainAt(end) - gain) / (end - start);
    for (let i = start; i < end; i++, gain += step) samples[i] *= gain;
  }
}
