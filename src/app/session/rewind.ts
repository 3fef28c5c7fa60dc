import { TICK, toTicks } from '../../space/math/time.ts';
import type { RewindProgress } from '../../ui/hud/rewind-indicator.tsx';

/** Game seconds that are undone for each real second: at the start, the gain for each second held, and the limit. */
const SPEED = { initial: 1, gain: 2, max: 10 };
/** A rewind from a loss goes back to at least this many ticks before it, so that the player has time to react. */
const GRACE = toTicks(3);

/** One rewind. It works out which tick to seek to in each frame, and speeds up while its key is held. */
export class Rewind {
  private readonly limit: number;
  /** The rewind goes on to this tick even if the key is released. */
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

  get status(): RewindProgress {
    return { back: (this.from - this.tick) * TICK, left: (this.tick - this.limit) * TICK };
  }

  /**
   * @param seconds Real seconds since the last frame.
   * @returns Whether the rewind continues.
   */
  advance(seconds: number, held: boolean): boolean {
    if (!held && this.tick <= this.atLeastTo) return false;
    const speed = Math.min(SPEED.max, SPEED.initial + SPEED.gain * (this.seconds + seconds / 2));
    this.seconds += seconds;
    this.at = Math.max(held ? this.limit : this.atLeastTo, this.at - (speed * seconds) / TICK);
    return true;
  }
}
