/** The sample rate of all synthesis, in Hz. */
export const SAMPLE_RATE = 32_000;
/** Frequencies above this many Hz are clamped or dropped, because they would alias. */
export const MAX_FREQUENCY = SAMPLE_RATE * 0.45;
/** The number of samples between updates of slowly changing parameters, such as a filter's frequency. */
export const BLOCK_SAMPLES = 16;

export type LayerCurve = number | readonly number[];

export const toSamples = (seconds: number): number => Math.round(seconds * SAMPLE_RATE);
export const toGain = (decibels: number): number => 10 ** (decibels / 20);
export const toDecibels = (gain: number): number => 20 * Math.log10(gain);
export const toRatio = (semitones: number): number => 2 ** (semitones / 12);
/** Returns the per-sample factor that makes a signal fall 60 dB in the given time. */
export const decayPerSample = (seconds: number): number => 0.001 ** (1 / (seconds * SAMPLE_RATE));
export const smoothStep = (share: number): number => share * share * (3 - 2 * share);

/** Interpolates a curve linearly. `share` runs from 0 at its start to 1 at its end. */
export function layerCurveAt(curve: LayerCurve, share: number): number {
  if (typeof curve === 'number') return curve;
  const place = share * (curve.length - 1);
  const before = Math.floor(place);
  const after = Math.min(before + 1, curve.length - 1);
  return curve[before] + (curve[after] - curve[before]) * (place - before);
}

export function amplify(samples: Float32Array, gain: number): void {
  for (let i = 0; i < samples.length; i++) samples[i] *= gain;
}

export function amplifyByCurve(samples: Float32Array, gains: LayerCurve): void {
  amplifyBy(samples, (sample) => layerCurveAt(gains, sample / samples.length));
}

/**
 * Applies a slowly changing gain. `gainAt` is called once a block, in order, and the gain is interpolated linearly
 * between calls.
 */
export function amplifyBy(samples: Float32Array, gainAt: (sample: number) => number): void {
  let gain = gainAt(0);
  for (let start = 0; start < samples.length; start += BLOCK_SAMPLES) {
    const end = Math.min(samples.length, start + BLOCK_SAMPLES);
    const step = (gainAt(end) - gain) / (end - start);
    for (let i = start; i < end; i++, gain += step) samples[i] *= gain;
  }
}
