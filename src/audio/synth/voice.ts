import { Resonator } from './filters.ts';
import { SmoothRandomSignal } from './random.ts';
import { BLOCK_SAMPLES, SAMPLE_RATE, layerCurveAt, toRatio } from './signal.ts';
import type { LayerSource } from './source.ts';

/** For each vowel letter: the first three formants of a male voice in Hz, and how far the lips are open. */
const VOWEL_FORMANTS: Readonly<Record<string, readonly [number, number, number, number]>> = {
  a: [740, 1180, 2550, 1],
  e: [540, 1760, 2500, 1],
  i: [310, 2150, 2900, 1],
  o: [520, 860, 2480, 1],
  u: [340, 820, 2300, 1],
  y: [590, 1260, 2450, 1],
  m: [260, 1050, 2250, 0],
};
/** The higher formants, in Hz. They are the same for every vowel. */
const UPPER_FORMANTS = [3300, 4100, 5000, 6000, 7000, 8000];
const BANDWIDTHS = [85, 110, 160, 240, 320, 420, 560, 760, 1000];

/** The glottal source: one pulse a period, with jitter and shimmer, mixed with breath noise. */
const addGlottalSource: LayerSource<'voice'> = (samples, layer, ratio, random) => {
  const drift = new SmoothRandomSignal(random, 5);
  const tremor = new SmoothRandomSignal(random, 22);
  let phase = 1;
  let period = 1;
  let force = 1;
  let periods = 0;
  let softened = 0;
  let last = 0;
  for (let i = 0; i < samples.length; i++) {
    const share = i / samples.length;
    const effort = layerCurveAt(layer.effort, share);
    const breath = layerCurveAt(layer.breath, share);
    if (phase >= 1) {
      phase %= 1;
      const bend = 0.35 * drift.advance(period) + (0.15 + layer.rough) * tremor.advance(period);
      const jitter = 1 + (0.006 + 0.05 * layer.rough) * random.signed();
      period = Math.max(4, (SAMPLE_RATE / (layerCurveAt(layer.pitch, share) * ratio * toRatio(bend))) * jitter);
      // A rough voice weakens every other pulse.
      force = (1 + (0.08 + 0.3 * layer.rough) * random.signed()) * (1 - 0.5 * layer.rough * (periods++ % 2));
    }
    // The greater the effort, the sooner and more sharply the vocal folds close.
    const opening = phase / (0.8 - 0.4 * effort);
    const flow = opening < 1 ? 6.75 * opening * opening * (1 - opening) : 0;
    const change = opening < 1 ? opening * (2 - 3 * opening) : 0;
    softened += (0.12 + 0.7 * effort) * (change * force - softened);
    const hiss = random.signed() * (breath + (1 - breath) * flow);
    const air = softened * (1 - breath) + 0.22 * hiss * breath;
    // Effort boosts the high frequencies, which distinguishes a yell from loud speech.
    samples[i] = air + (3 + 22 * effort) * (air - last);
    last = air;
    phase += 1 / period;
  }
};

export const voiceSource: LayerSource<'voice'> = (samples, layer, ratio, random) => {
  addGlottalSource(samples, layer, ratio, random);
  const mouths = layer.vowels.split('').map((letter) => VOWEL_FORMANTS[letter]);
  const lips = mouths.map((mouth) => mouth[3]);
  // A higher voice has a shorter vocal tract, so its formants are higher.
  const formantScale = ratio ** 0.3;
  BANDWIDTHS.forEach((bandwidth, formant) => {
    const track = formant < 3 ? mouths.map((mouth) => mouth[formant]) : UPPER_FORMANTS[formant - 3];
    const resonator = new Resonator();
    const modulator = new SmoothRandomSignal(random, 7);
    for (let start = 0; start < samples.length; start += BLOCK_SAMPLES) {
      const share = start / samples.length;
      // Yelling drops the jaw, which raises the first formant. Breathiness and closed lips widen the formants.
      const jaw = formant === 0 ? 1 + 0.15 * layerCurveAt(layer.effort, share) : 1;
      const blur = 1 + layerCurveAt(layer.breath, share) + (formant === 0 ? 0 : 2.5 * (1 - layerCurveAt(lips, share)));
      const hertz = layerCurveAt(track, share) * jaw * formantScale * (1 + 0.025 * modulator.advance(BLOCK_SAMPLES));
      resonator.tune(hertz, Math.exp((-Math.PI * bandwidth * blur) / SAMPLE_RATE));
      resonator.process(samples, resonator.unityGain, start, Math.min(samples.length, start + BLOCK_SAMPLES));
    }
  });
};
