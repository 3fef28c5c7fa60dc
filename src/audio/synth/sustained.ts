import { Resonator, applyFilter } from './filters.ts';
import { SmoothRandomSignal } from './random.ts';
import { BLOCK_SAMPLES, MAX_FREQUENCY, SAMPLE_RATE, decayPerSample, layerCurveAt, toGain, toRatio } from './signal.ts';
import type { LayerSource } from './source.ts';

/**
 * The weights of white noise, unfiltered and low-passed at about 50, 400 and 3,000 Hz. Pink falls close to 3 dB an
 * octave.
 */
const COLOURS = { white: [1, 0, 0, 0], pink: [0, 8, 2.8, 1], brown: [0, 1, 0, 0] };

export const noiseSource: LayerSource<'noise'> = (samples, { colour }, _ratio, random) => {
  const [whiteShare, lowShare, middleShare, highShare] = COLOURS[colour];
  let low = 0;
  let middle = 0;
  let high = 0;
  for (let i = 0; i < samples.length; i++) {
    const white = random.signed();
    low += 0.01 * (white - low);
    middle += 0.075 * (white - middle);
    high += 0.45 * (white - high);
    samples[i] = whiteShare * white + lowShare * low + middleShare * middle + highShare * high;
  }
};

export const toneSource: LayerSource<'tone'> = (samples, { pitch, harmonics, waver }, ratio, random) => {
  const modulator = new SmoothRandomSignal(random, 9);
  const gains = Float64Array.from(harmonics, toGain);
  let sine = 0;
  let cosine = 1;
  for (let start = 0; start < samples.length; start += BLOCK_SAMPLES) {
    const hertz =
      layerCurveAt(pitch, start / samples.length) * ratio * toRatio(waver * modulator.advance(BLOCK_SAMPLES));
    const turn = (2 * Math.PI * hertz) / SAMPLE_RATE;
    const turnSine = Math.sin(turn);
    const turnCosine = Math.cos(turn);
    const harmonicCount = Math.min(gains.length, Math.floor(MAX_FREQUENCY / hertz));
    const end = Math.min(samples.length, start + BLOCK_SAMPLES);
    for (let i = start; i < end; i++) {
      // Rotate a phasor for each sample, and use the Chebyshev recurrence for each harmonic, to avoid calls to
      // `Math.sin`.
      const turned = sine * turnCosine + cosine * turnSine;
      cosine = cosine * turnCosine - sine * turnSine;
      sine = turned;
      let below = 0;
      let harmonic = sine;
      let sum = 0;
      for (let n = 0; n < harmonicCount; n++) {
        sum += gains[n] * harmonic;
        const above = 2 * cosine * harmonic - below;
        below = harmonic;
        harmonic = above;
      }
      samples[i] = sum;
    }
  }
};

export const creakSource: LayerSource<'creak'> = (samples, { rate, rough, modes }, ratio, random) => {
  const impulses = new Float32Array(samples.length + 1);
  const modulator = new SmoothRandomSignal(random, 14);
  for (let at = 0; at < samples.length;) {
    // Split each stick-slip impulse between two samples, because rounding its time would add a buzz.
    const force = 1 - rough * random.next();
    impulses[Math.floor(at)] += force * (1 - (at % 1));
    impulses[Math.floor(at) + 1] += force * (at % 1);
    const gap = Math.max(2, SAMPLE_RATE / (layerCurveAt(rate, at / samples.length) * ratio));
    at += gap * (1 + rough * (0.4 * random.signed() + 0.5 * modulator.advance(gap)));
  }
  // Every impulse is positive, so remove the DC offset.
  applyFilter(impulses, 'highpass', 80);
  for (const [hertz, ring, decibels] of modes) {
    const resonator = new Resonator();
    resonator.tune(hertz * ratio, decayPerSample(ring));
    const gain = toGain(decibels) * Math.sin((2 * Math.PI * Math.min(MAX_FREQUENCY, hertz * ratio)) / SAMPLE_RATE);
    const ringing = impulses.slice();
    resonator.process(ringing, gain);
    for (let i = 0; i < samples.length; i++) samples[i] += ringing[i];
  }
};
