import { Resonator, filter } from './filters.ts';
import { Wander } from './random.ts';
import { BLOCK, HIGHEST, SAMPLE_RATE, along, decayPerSample, toGain, toRatio } from './signal.ts';
import type { Source } from './source.ts';

export const noise: Source<'noise'> = (samples, { colour }, _ratio, random) => {
  // White noise smoothed at about 50, 400 and 3,000 Hz. Mixed, the three fall close to 3 dB an octave.
  let low = 0;
  let middle = 0;
  let high = 0;
  for (let i = 0; i < samples.length; i++) {
    const white = random.signed();
    low += 0.01 * (white - low);
    middle += 0.075 * (white - middle);
    high += 0.45 * (white - high);
    samples[i] = colour === 'white' ? white : colour === 'brown' ? low : 8 * low + 2.8 * middle + high;
  }
};

export const tone: Source<'tone'> = (samples, { pitch, harmonics, waver }, ratio, random) => {
  const wander = new Wander(random, 9);
  const gains = harmonics.map(toGain);
  let phase = 0;
  let hertz = 0;
  for (let i = 0; i < samples.length; i++) {
    if (i % BLOCK === 0) hertz = along(pitch, i / samples.length) * ratio * toRatio(waver * wander.advance(BLOCK));
    phase = (phase + (2 * Math.PI * hertz) / SAMPLE_RATE) % (2 * Math.PI);
    // Each harmonic follows from the two below it, which saves a sine apiece.
    const twiceCosine = 2 * Math.cos(phase);
    let below = 0;
    let harmonic = Math.sin(phase);
    for (let n = 0; n < gains.length && hertz * (n + 1) < HIGHEST; n++) {
      samples[i] += gains[n] * harmonic;
      const above = twiceCosine * harmonic - below;
      below = harmonic;
      harmonic = above;
    }
  }
};

export const creak: Source<'creak'> = (samples, { rate, rough, modes }, ratio, random) => {
  const slips = new Float32Array(samples.length + 1);
  const wander = new Wander(random, 14);
  for (let at = 0; at < samples.length;) {
    // A slip falls between two samples. Rounding it would add a buzz.
    const force = 1 - rough * random.share();
    slips[Math.floor(at)] += force * (1 - (at % 1));
    slips[Math.floor(at) + 1] += force * (at % 1);
    const gap = Math.max(2, SAMPLE_RATE / (along(rate, at / samples.length) * ratio));
    at += gap * (1 + rough * (0.4 * random.signed() + 0.5 * wander.advance(gap)));
  }
  // Every slip pushes the same way, which would leave a steady offset.
  filter(slips, 'highpass', 80);
  for (const [hertz, ring, decibels] of modes) {
    const resonator = new Resonator();
    resonator.tune(hertz * ratio, decayPerSample(ring));
    const gain = toGain(decibels) * Math.sin((2 * Math.PI * Math.min(HIGHEST, hertz * ratio)) / SAMPLE_RATE);
    for (let i = 0; i < samples.length; i++) samples[i] += gain * resonator.next(slips[i]);
  }
};
