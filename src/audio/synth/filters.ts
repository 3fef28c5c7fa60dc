import { BLOCK_SAMPLES, MAX_FREQUENCY, SAMPLE_RATE, layerCurveAt, type LayerCurve } from './signal.ts';

type FilterKind = 'lowpass' | 'highpass' | 'band';

/** Applies a two-pole state-variable filter in place. It stays stable however fast its frequency is swept. */
export function applyFilter(
  samples: Float32Array,
  kind: FilterKind,
  hertz: LayerCurve,
  ratio = 1,
  q = Math.SQRT1_2,
): void {
  const damping = 1 / q;
  const [fromInput, fromBand, fromLow] = { lowpass: [0, 0, 1], band: [0, damping, 0], highpass: [1, -damping, -1] }[
    kind
  ];
  let bandState = 0;
  let lowState = 0;
  const block = typeof hertz === 'number' ? samples.length : BLOCK_SAMPLES;
  for (let start = 0; start < samples.length; start += block) {
    const corner = Math.min(MAX_FREQUENCY, layerCurveAt(hertz, start / samples.length) * ratio);
    const step = Math.tan((Math.PI * corner) / SAMPLE_RATE);
    const feedback = 1 / (1 + step * (step + damping));
    const across = 2 * step * feedback;
    const bandKept = 2 * feedback - 1;
    const lowTaken = across * step;
    const end = Math.min(samples.length, start + block);
    for (let i = start; i < end; i++) {
      const input = samples[i];
      const gap = input - lowState;
      const nextBand = bandKept * bandState + across * gap;
      const nextLow = lowState + across * bandState + lowTaken * gap;
      const band = 0.5 * (bandState + nextBand);
      const low = 0.5 * (lowState + nextLow);
      bandState = nextBand;
      lowState = nextLow;
      samples[i] = input * fromInput + band * fromBand + low * fromLow;
    }
  }
}

/** A two-pole resonant filter, which rings at one frequency. */
export class Resonator {
  private feedback1 = 0;
  private feedback2 = 0;
  private last = 0;
  private beforeLast = 0;

  /** `decay` is the factor by which the ringing falls at each sample. */
  tune(hertz: number, decay: number): void {
    this.feedback1 = 2 * decay * Math.cos((2 * Math.PI * Math.min(MAX_FREQUENCY, hertz)) / SAMPLE_RATE);
    this.feedback2 = decay * decay;
  }

  /** The input gain at which frequencies far below the resonance pass unchanged. */
  get unityGain(): number {
    return 1 - this.feedback1 + this.feedback2;
  }

  /** Filters samples in place. The filter's state carries over from the previous call. */
  process(samples: Float32Array, gain: number, start = 0, end = samples.length): void {
    const { feedback1, feedback2 } = this;
    let { last, beforeLast } = this;
    for (let i = start; i < end; i++) {
      const output = samples[i] * gain - feedback2 * beforeLast + feedback1 * last;
      beforeLast = last;
      samples[i] = last = output;
    }
    this.last = last;
    this.beforeLast = beforeLast;
  }
}
