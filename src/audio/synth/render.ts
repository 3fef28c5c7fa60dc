import type { LayerSpec, SoundSpec } from '../../content/art/sounds.ts';
import { renderLayer } from './layer.ts';
import { normaliseLoudness } from './loudness.ts';
import { SynthRandom } from './random.ts';
import { smoothStep, toGain, toRatio, toSamples } from './signal.ts';

/** The length in seconds of the crossfade from the end of a full-length loop layer into its own start. */
const OVERLAP = 0.25;
const CLOSING_FADE = toSamples(0.01);
/** How far takes differ when `vary` is 1: in semitones, in dB, and as a fraction of each layer's start time. */
const SPREAD = { pitch: 4, gain: 6, timing: 0.3 };

/**
 * Renders a layer that lasts for a whole loop. Its ends have an equal-power crossfade, so that the overlap is no
 * quieter.
 */
function renderLoopLayer(layer: LayerSpec, count: number, ratio: number, random: SynthRandom): Float32Array {
  const overlap = Math.min(toSamples(OVERLAP), count);
  const samples = renderLayer({ ...layer, attack: 0, release: 0 }, count + overlap, ratio, random);
  for (let i = 0; i < overlap; i++) {
    const angle = (Math.PI / 2) * (i / overlap);
    samples[i] *= Math.sin(angle);
    samples[count + i] *= Math.cos(angle);
  }
  return samples;
}

/** Adds samples to the mix, wrapping from the mix's end to its start. */
function addWrapped(mix: Float32Array, first: number, samples: Float32Array, gain: number): void {
  for (let from = 0, at = first % mix.length; from < samples.length; from += mix.length - at, at = 0) {
    const count = Math.min(samples.length - from, mix.length - at);
    for (let i = 0; i < count; i++) mix[at + i] += samples[from + i] * gain;
  }
}

function mixLayer(mix: Float32Array, sound: SoundSpec, layer: LayerSpec, pitch: number, random: SynthRandom): void {
  const vary = (range: number): number => range * sound.vary * random.signed();
  const start = layer.at * (1 + vary(SPREAD.timing));
  for (const [after, decibels, semitones] of [[0, 0, 0], ...layer.repeats]) {
    const first = toSamples(start + after);
    const available = sound.loop ? mix.length : mix.length - first;
    if (available <= 0) continue;
    const ratio = toRatio(pitch + semitones);
    const samples =
      sound.loop && layer.length === undefined
        ? renderLoopLayer(layer, available, ratio, random)
        : renderLayer(layer, Math.min(available, toSamples(layer.length ?? sound.length)), ratio, random);
    const gain = toGain(layer.gain + decibels + vary(SPREAD.gain));
    addWrapped(mix, first, samples, gain);
  }
}

/** Renders one take (variation) of a sound, in mono at `SAMPLE_RATE`. The same arguments give the same samples. */
export function renderTake(sound: SoundSpec, key: string, take: number): Float32Array {
  const random = new SynthRandom(`${take} ${key}`);
  const mix = new Float32Array(toSamples(sound.length));
  // Pitches are spread evenly, so that no two takes sound nearly the same.
  const pitch = SPREAD.pitch * sound.vary * ((2 * take + 1) / sound.variations - 1);
  const layers = sound.layers.filter((layer) => layer.take === undefined || layer.take === take + 1);
  for (const layer of layers) mixLayer(mix, sound, layer, pitch, random);
  if (!sound.loop) for (let i = 0; i < CLOSING_FADE; i++) mix[mix.length - 1 - i] *= smoothStep(i / CLOSING_FADE);
  return normaliseLoudness(mix, sound.loudness);
}
