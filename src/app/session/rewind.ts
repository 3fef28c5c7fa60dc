import { TICK, toTicks } from '../../space/math/time.ts';
import type { RewindReading } from '../../ui/hud/rewinding.tsx';

/** Seconds of the past for each second held: at first, what each second adds, and at most. */
const SPEED = { first: 1, gain: 2, most: 10 };
/** A rewind from a loss goes at least this far before it, so that he has time to do better. */
const GRACE = toTicks(3);

/** The course of one run backwards, in ticks. It lasts while its key is held. */
export class Rewind {
  private readonly limit: number;
  private readonly atLeastTo: number;
  private at: number;
  private seconds = 0;

  /** @param lostAt The tick at which the game was lost, if it was. */
  constructor(
    private readonly from: number,
    earliest: number,
    lostAt?: number,
  ) {
    this.at = from;
    this.limit = Math.min(from, earliest);
    this.atLeastTo = lostAt === undefined ? from : Math.max(this.limit, lostAt - GRACE);
  }

  get tick(): number {
    return Math.floor(this.at);
  }

  get reading(): RewindReading {
    return { back: (this.from - this.tick) * TICK, left: (this.tick - this.limit) * TICK };
  }

  /**
   * @param seconds Since the last frame.
   * @returns Whether it goes on.
   */
  advance(seconds: number, held: boolean): boolean {
    if (!held && this.tick <= this.atLeastTo) return false;
    const speed = Math.min(SPEED.most, SPEED.first + SPEED.gain * (this.seconds + seconds / 2));
    this.seconds += seconds;
    this.at = Math.max(held ? this.limit : this.atLeastTo, this.at - (speed * seconds) / TICK);
    return true;
  }
}
