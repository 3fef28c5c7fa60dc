import { applyFilter } from './filters.ts';
import { amplify, toDecibels, toGain, toSamples } from './signal.ts';

/** The window of the loudness measure, in samples: about the integration time of human hearing. */
const WINDOW = toSamples(0.1);
/** Loudness discounts frequencies below this many Hz, which ears and small speakers barely register. */
const BASS_CUTOFF = 150;
const MAX_PEAK = 0.95;

export function peakOf(samples: Float32Array): number {
  let peak = 0;
  for (let i = 0; i < samples.length; i++) peak = Math.max(peak, Math.abs(samples[i]));
  return peak;
}

/** Returns the RMS level of the strongest 0.1 s window. */
export function peakRmsOf(samples: Float32Array): number {
  let energy = 0;
  let maxEnergy = 0;
  for (let i = 0; i < samples.length; i++) {
    energy += samples[i] * samples[i];
    if (i >= WINDOW) energy -= samples[i - WINDOW] * samples[i - WINDOW];
    if (energy > maxEnergy) maxEnergy = energy;
  }
  return Math.sqrt(maxEnergy / WINDOW);
}

/** Returns the loudness in dB relative to full scale, with deep bass discounted. */
export function loudnessOf(samples: Float32Array): number {
  const heard = samples.slice();
  applyFilter(heard, 'highpass', BASS_CUTOFF);
  return toDecibels(peakRmsOf(heard));
}

/** Scales samples in place to a loudness, or as near to it as they can get without clipping. */
export function normaliseLoudness(samples: Float32Array, loudness: number): Float32Array {
  const peak = peakOf(samples);
  if (peak > 0) amplify(samples, Math.min(toGain(loudness - loudnessOf(samples)), MAX_PEAK / peak));
  return samples;
}
