import { applyFilter } from './filters.ts';
import { MAX_FREQUENCY, SAMPLE_RATE, decayPerSample, layerCurveAt, toGain, toSamples } from './signal.ts';
import type { LayerSource } from './source.ts';

/** Adds an exponentially decaying sine wave, whose pitch climbs by `rise` octaves as it fades. */
function addDampedSine(
  samples: Float32Array,
  start: number,
  hertz: number,
  seconds: number,
  gain: number,
  rise = 0,
): void {
  if (hertz * 2 ** rise > MAX_FREQUENCY) return;
  // `seconds` is the time to fall 60 dB. Render down to -80 dB, so that the cut-off is inaudible.
  const count = toSamples((seconds * 4) / 3);
  const end = Math.min(samples.length, start + count);
  const decay = decayPerSample(seconds);
  const omega = (2 * Math.PI * hertz) / SAMPLE_RATE;
  const climb = (2 * Math.cos(omega * 2 ** rise) - 2 * Math.cos(omega)) / count;
  let feedback = 2 * Math.cos(omega);
  let last = 0;
  let wave = Math.sin(omega);
  let level = gain;
  for (let i = start; i < end; i++) {
    samples[i] += wave * level;
    const next = feedback * wave - last;
    last = wave;
    wave = next;
    feedback += climb;
    level *= decay;
  }
}

/** Interpolates between two frequencies logarithmically, so that steps are even in pitch. */
const pitchWithin = ([low, high]: readonly [number, number], share: number): number => low * (high / low) ** share;

/** The longest noise burst at the start of a strike, in seconds. */
const MAX_BURST_SECONDS = 0.06;
/** The length of a filter's tail, in periods of its cutoff frequency. */
const FILTER_TAIL_PERIODS = 3;

export const strikeSource: LayerSource<'strike'> = (samples, { hz, ring, count }, ratio, random) => {
  // Resonances alone sound like a chime. A burst of noise over the same range makes them sound like an impact.
  const seconds = Math.min(MAX_BURST_SECONDS, ring / 2);
  const contact = samples.subarray(0, toSamples(seconds));
  const strength = 0.5 * Math.sqrt((count * SAMPLE_RATE) / (2 * hz[1] * ratio));
  const decay = decayPerSample(seconds);
  for (let i = 0, level = strength; i < contact.length; i++, level *= decay) contact[i] = level * random.signed();
  const heard = samples.subarray(0, toSamples(seconds + FILTER_TAIL_PERIODS / (hz[0] * ratio)));
  applyFilter(heard, 'lowpass', hz[1], ratio);
  applyFilter(heard, 'highpass', hz[0], ratio);

  for (let n = 0; n < count; n++) {
    const hertz = pitchWithin(hz, (n + random.next()) / count);
    const lasts = ring * (hz[0] / hertz) ** 0.4 * (1 + 0.35 * random.signed());
    addDampedSine(samples, 0, hertz * ratio, lasts, Math.sign(random.signed()) * (0.3 + random.next()));
  }
};

export const modesSource: LayerSource<'modes'> = (samples, layer, ratio, random) => {
  for (const [hertz, seconds, decibels] of layer.modes) {
    addDampedSine(
      samples,
      0,
      hertz * ratio,
      seconds,
      Math.sign(random.signed()) * toGain(decibels + 2 * random.signed()),
    );
  }
};

const OVERTONES = 18;
/** The resonances of a lute's body, in Hz. They sound at the same pitch under every note. */
const BODY_RESONANCES = [128, 215, 305, 410, 565, 790, 1130, 1720, 2600];

export const pluckSource: LayerSource<'pluck'> = (samples, { pitch, ring }, ratio, random) => {
  // `place` is where the string is plucked, as a fraction of its length. Overtones with a node there are weak.
  const place = 0.16 + 0.03 * random.signed();
  for (let n = 1; n <= OVERTONES; n++) {
    const hertz = pitch * ratio * n * (1 + 0.00004 * n * n);
    const gain = Math.sin(Math.PI * n * place) / n ** 1.3;
    // A second string is slightly detuned, so that the two beat against each other.
    addDampedSine(samples, 0, hertz, ring / n ** 0.7, gain);
    addDampedSine(samples, 0, hertz * 1.002, (0.7 * ring) / n ** 0.7, 0.6 * gain);
  }
  for (const hertz of BODY_RESONANCES) addDampedSine(samples, 0, hertz, 2 / Math.sqrt(hertz), 0.2 * random.signed());
};

export const grainsSource: LayerSource<'grains'> = (samples, { rate, hz, ring, rise }, ratio, random) => {
  for (let i = 0; i < samples.length; i++) {
    if (random.next() * SAMPLE_RATE >= layerCurveAt(rate, i / samples.length)) continue;
    // As in gravel or a fire, most grains are faint and a few stand out.
    const gain = Math.sign(random.signed()) * (0.06 + random.next() ** 4);
    addDampedSine(samples, i, pitchWithin(hz, random.next()) * ratio, ring * (0.5 + random.next()), gain, rise);
  }
};
