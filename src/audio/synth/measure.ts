import { filter } from './filters.ts';
import { amplify, toDecibels, toGain, toSamples } from './signal.ts';

/** About as long as the ear gathers a sound for. */
const WINDOW = toSamples(0.1);
/** Hz. The ear, and small loudspeakers, make little of what is lower. */
const LOWEST_HEARD = 150;
const HIGHEST_PEAK = 0.95;

export function peakOf(samples: Float32Array): number {
  let peak = 0;
  for (let i = 0; i < samples.length; i++) peak = Math.max(peak, Math.abs(samples[i]));
  return peak;
}

/** The root mean square of the strongest tenth of a second. */
export function strengthOf(samples: Float32Array): number {
  let energy = 0;
  let most = 0;
  for (let i = 0; i < samples.length; i++) {
    energy += samples[i] * samples[i];
    if (i >= WINDOW) energy -= samples[i - WINDOW] * samples[i - WINDOW];
    if (energy > most) most = energy;
  }
  return Math.sqrt(most / WINDOW);
}

/** In dB below full scale, with the deep bass discounted. */
export function loudnessOf(samples: Float32Array): number {
  const heard = samples.slice();
  filter(heard, 'highpass', LOWEST_HEARD);
  return toDecibels(strengthOf(heard));
}

/** Brings samples to a loudness, or as near it as their peak allows. */
export function bringTo(samples: Float32Array, loudness: number): Float32Array {
  const peak = peakOf(samples);
  if (peak > 0) amplify(samples, Math.min(toGain(loudness - loudnessOf(samples)), HIGHEST_PEAK / peak));
  return samples;
}
