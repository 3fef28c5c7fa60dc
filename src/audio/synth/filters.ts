import { BLOCK, HIGHEST, SAMPLE_RATE, along, type Curve } from './signal.ts';

type FilterKind = 'lowpass' | 'highpass' | 'band';

/** A two-pole state-variable filter, in place. It stays stable however fast its frequency is swept. */
export function filter(samples: Float32Array, kind: FilterKind, hertz: Curve, ratio = 1, q = Math.SQRT1_2): void {
  const damping = 1 / q;
  const lowShare = kind === 'lowpass' ? 1 : 0;
  const bandShare = kind === 'band' ? damping : 0;
  const highShare = kind === 'highpass' ? 1 : 0;
  let bandState = 0;
  let lowState = 0;
  for (let start = 0; start < samples.length; start += BLOCK) {
    const corner = Math.min(HIGHEST, along(hertz, start / samples.length) * ratio);
    const step = Math.tan((Math.PI * corner) / SAMPLE_RATE);
    const feedback = 1 / (1 + step * (step + damping));
    const end = Math.min(samples.length, start + BLOCK);
    for (let i = start; i < end; i++) {
      const high = (samples[i] - (step + damping) * bandState - lowState) * feedback;
      const band = step * high + bandState;
      const low = step * band + lowState;
      bandState = step * high + band;
      lowState = step * band + low;
      samples[i] = low * lowShare + band * bandShare + high * highShare;
    }
  }
}

/** One resonance: what goes in rings on at its frequency. */
export class Resonator {
  private pull = 0;
  private drag = 0;
  private last = 0;
  private beforeLast = 0;

  /** `decay` is what each sample is multiplied by as it dies away. */
  tune(hertz: number, decay: number): void {
    this.pull = 2 * decay * Math.cos((2 * Math.PI * Math.min(HIGHEST, hertz)) / SAMPLE_RATE);
    this.drag = decay * decay;
  }

  /** Scales an input so that what lies far below the resonance passes unchanged. */
  get unity(): number {
    return 1 - this.pull + this.drag;
  }

  next(input: number): number {
    const output = input + this.pull * this.last - this.drag * this.beforeLast;
    this.beforeLast = this.last;
    this.last = output;
    return output;
  }
}
