import { SAMPLE_RATE, smoothStep } from './signal.ts';

/** A seeded random generator (32-bit xorshift), so that a recipe always gives the same samples. */
export class SynthRandom {
  private state = 1;

  constructor(seed: string) {
    for (let i = 0; i < seed.length; i++) this.state = Math.imul(this.state ^ seed.charCodeAt(i), 0x01000193);
    this.state |= 1;
    // Seeds that differ in one letter need a few rounds to diverge.
    for (let i = 0; i < 8; i++) this.next();
  }

  /** Returns a number from 0 to 1. */
  next(): number {
    let state = this.state;
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    this.state = state;
    return (state >>> 0) / 2 ** 32;
  }

  /** Returns a number from -1 to 1. */
  signed(): number {
    return this.next() * 2 - 1;
  }
}

/** One-dimensional value noise: a smooth random signal between -1 and 1. */
export class SmoothRandomSignal {
  private from: number;
  private to: number;
  private progress = 0;
  private pace = 1;

  constructor(
    private readonly random: SynthRandom,
    private readonly turnsPerSecond: number,
  ) {
    this.from = random.signed();
    this.to = random.signed();
  }

  advance(samples: number): number {
    this.progress += (this.pace * this.turnsPerSecond * samples) / SAMPLE_RATE;
    if (this.progress >= 1) {
      this.progress = 0;
      this.from = this.to;
      this.to = this.random.signed();
      // Vary the speed, because a constant one would be heard as a pulse.
      this.pace = 1 + this.random.signed() / 2;
    }
    return this.from + (this.to - this.from) * smoothStep(this.progress);
  }
}
