import type { LayerSpec } from '../../content/art/sounds.ts';
import { applyFilter } from './filters.ts';
import { peakRmsOf } from './loudness.ts';
import { SmoothRandomSignal, type SynthRandom } from './random.ts';
import { BLOCK_SAMPLES, amplify, amplifyBy, amplifyByCurve, decayPerSample, smoothStep, toSamples } from './signal.ts';
import { grainsSource, modesSource, pluckSource, strikeSource } from './struck.ts';
import { creakSource, noiseSource, toneSource } from './sustained.ts';
import { talkSource } from './talk.ts';
import { voiceSource } from './voice.ts';

function addSource(samples: Float32Array, layer: LayerSpec, ratio: number, random: SynthRandom): void {
  switch (layer.source) {
    case 'noise':
      return noiseSource(samples, layer, ratio, random);
    case 'strike':
      return strikeSource(samples, layer, ratio, random);
    case 'modes':
      return modesSource(samples, layer, ratio, random);
    case 'pluck':
      return pluckSource(samples, layer, ratio, random);
    case 'grains':
      return grainsSource(samples, layer, ratio, random);
    case 'creak':
      return creakSource(samples, layer, ratio, random);
    case 'tone':
      return toneSource(samples, layer, ratio, random);
    case 'voice':
      return voiceSource(samples, layer, ratio, random);
    case 'talk':
      return talkSource(samples, layer, ratio, random);
  }
}

/**
 * Applies attack, release, swell, decay and flutter. Each has its own pass, so a layer pays only for those that it
 * uses.
 */
function applyEnvelope(samples: Float32Array, layer: LayerSpec, random: SynthRandom): void {
  const { length } = samples;
  const { swell, decay, flutter } = layer;
  const attack = toSamples(layer.attack);
  const release = toSamples(layer.release);
  for (let i = 0; i < Math.min(attack, length); i++) samples[i] *= smoothStep(i / attack);
  for (let i = 0; i < Math.min(release, length); i++) samples[length - 1 - i] *= smoothStep(i / release);
  if (swell !== 1) amplifyByCurve(samples, swell);
  if (decay !== undefined) {
    const decayFactor = decayPerSample(decay);
    for (let i = attack, decayGain = decayFactor; i < length; i++, decayGain *= decayFactor) samples[i] *= decayGain;
  }
  if (flutter) {
    const [flutterRate, depth] = flutter;
    const modulator = new SmoothRandomSignal(random, flutterRate);
    amplifyBy(samples, () => 1 + depth * modulator.advance(BLOCK_SAMPLES));
  }
}

/** Renders one repeat of a layer. The result is normalised, so that a recipe's gains mean the same for every source. */
export function renderLayer(layer: LayerSpec, count: number, ratio: number, random: SynthRandom): Float32Array {
  const samples = new Float32Array(count);
  addSource(samples, layer, ratio, random);
  for (const kind of ['highpass', 'lowpass', 'band'] as const) {
    const hertz = layer[kind];
    if (hertz !== undefined) applyFilter(samples, kind, hertz, ratio, kind === 'band' ? layer.q : undefined);
  }
  applyEnvelope(samples, layer, random);
  const strength = peakRmsOf(samples);
  if (strength > 1e-12) amplify(samples, 1 / strength);
  return samples;
}
