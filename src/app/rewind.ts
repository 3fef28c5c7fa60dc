import type { Timeline } from '../game/time/timeline.ts';
import { TICK, toTicks } from '../space/time.ts';
import type { RewindReading } from '../ui/hud/rewinding.tsx';

/** Seconds of the past for each second held: at first, what each second adds, and at most. */
const SPEED = { first: 1, gain: 2, most: 10 };
/** A rewind from a loss goes at least this far before it, so that he has time to do better. */
const GRACE = toTicks(3);

/** One run backwards along a timeline. It lasts while its key is held. */
export class Rewind {
  private readonly from: number;
  private readonly limit: number;
  private readonly atLeastTo: number;
  /** In ticks, with the fraction. */
  private at: number;
  private held = 0;

  /** @param lostAt The tick at which the game was lost, if it was. */
  constructor(
    private readonly timeline: Timeline,
    lostAt?: number,
  ) {
    this.at = this.from = timeline.game.tick;
    this.limit = Math.min(this.from, timeline.earliest);
    this.atLeastTo = lostAt === undefined ? this.from : Math.max(this.limit, lostAt - GRACE);
  }

  /** It has gone far enough to stop when the key is let go. */
  get mayEnd(): boolean {
    return this.timeline.game.tick <= this.atLeastTo;
  }

  get reading(): RewindReading {
    const { tick } = this.timeline.game;
    return { back: (this.from - tick) * TICK, left: (tick - this.limit) * TICK };
  }

  /** @param seconds Since the last frame. */
  advance(seconds: number, held: boolean): void {
    const speed = Math.min(SPEED.most, SPEED.first + SPEED.gain * (this.held + seconds / 2));
    this.held += seconds;
    this.at = Math.max(held ? this.limit : this.atLeastTo, this.at - (speed * seconds) / TICK);
    const tick = Math.floor(this.at);
    if (tick < this.timeline.game.tick) this.timeline.seek(tick);
  }
}
