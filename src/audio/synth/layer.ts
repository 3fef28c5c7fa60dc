import type { LayerSpec } from '../../content/art/sounds.ts';
import { filter } from './filters.ts';
import { strengthOf } from './measure.ts';
import { Wander, type Random } from './random.ts';
import { BLOCK, amplify, amplifyAlong, amplifyBy, decayPerSample, smoothStep, toSamples } from './signal.ts';
import { grains, modes, pluck, strike } from './struck.ts';
import { creak, noise, tone } from './sustained.ts';
import { talk } from './talk.ts';
import { voice } from './voice.ts';

function addSource(samples: Float32Array, layer: LayerSpec, ratio: number, random: Random): void {
  switch (layer.source) {
    case 'noise':
      return noise(samples, layer, ratio, random);
    case 'strike':
      return strike(samples, layer, ratio, random);
    case 'modes':
      return modes(samples, layer, ratio, random);
    case 'pluck':
      return pluck(samples, layer, ratio, random);
    case 'grains':
      return grains(samples, layer, ratio, random);
    case 'creak':
      return creak(samples, layer, ratio, random);
    case 'tone':
      return tone(samples, layer, ratio, random);
    case 'voice':
      return voice(samples, layer, ratio, random);
    case 'talk':
      return talk(samples, layer, ratio, random);
  }
}

/**
 * Applies attack, release, swell, decay and flutter. Each has its own pass, so a layer pays only for those that it
 * uses.
 */
function applyEnvelope(samples: Float32Array, layer: LayerSpec, random: Random): void {
  const { length } = samples;
  const { swell, decay, flutter } = layer;
  const attack = toSamples(layer.attack);
  const release = toSamples(layer.release);
  for (let i = 0; i < Math.min(attack, length); i++) samples[i] *= smoothStep(i / attack);
  for (let i = 0; i < Math.min(release, length); i++) samples[length - 1 - i] *= smoothStep(i / release);
  if (swell !== 1) amplifyAlong(samples, swell);
  if (decay !== undefined) {
    const kept = decayPerSample(decay);
    for (let i = attack, dying = kept; i < length; i++, dying *= kept) samples[i] *= dying;
  }
  if (flutter) {
    const [turns, depth] = flutter;
    const modulator = new Wander(random, turns);
    amplifyBy(samples, () => 1 + depth * modulator.advance(BLOCK));
  }
}

/** Renders one repeat of a layer. The result is normalised, so that a recipe's gains mean the same for every source. */
export function renderLayer(layer: LayerSpec, count: number, ratio: number, random: Random): Float32Array {
  const samples = new Float32Array(count);
  addSource(samples, layer, ratio, random);
  for (const kind of ['highpass', 'lowpass', 'band'] as const) {
    const hertz = layer[kind];
    if (hertz !== undefined) filter(samples, kind, hertz, ratio, kind === 'band' ? layer.q : undefined);
  }
  applyEnvelope(samples, layer, random);
  const strength = strengthOf(samples);
  if (strength > 1e-12) amplify(samples, 1 / strength);
  return samples;
}
