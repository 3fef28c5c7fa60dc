import { SAMPLE_RATE, smoothStep } from './signal.ts';

/** Seeded, so that a recipe always gives the same samples. */
export class Random {
  private state = 1;

  constructor(seed: string) {
    for (let i = 0; i < seed.length; i++) this.state = Math.imul(this.state ^ seed.charCodeAt(i), 0x01000193);
    this.state |= 1;
    // Seeds that differ in one letter need a few rounds to part.
    for (let i = 0; i < 8; i++) this.share();
  }

  /** From 0 to 1. A 32-bit xorshift. */
  share(): number {
    let state = this.state;
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    this.state = state;
    return (state >>> 0) / 2 ** 32;
  }

  /** From -1 to 1. */
  signed(): number {
    return this.share() * 2 - 1;
  }
}

/** A smooth random line between -1 and 1. */
export class Wander {
  private from: number;
  private to: number;
  private progress = 0;
  private pace = 1;

  constructor(
    private readonly random: Random,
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
      // An even pace would be heard as a beat.
      this.pace = 1 + this.random.signed() / 2;
    }
    return this.from + (this.to - this.from) * smoothStep(this.progress);
  }
}
