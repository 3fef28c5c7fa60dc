import { TICK } from '../../space/math/time.ts';

/** A frame that took longer than this many ticks slows the game, so catching up can never spiral. */
export const MAX_TICKS_PER_FRAME = 10;
/** Time in milliseconds that a frame may always spend on ticks. */
const MIN_TICK_BUDGET_MS = 50;

/** How much time one frame covers. */
export interface FrameTime {
  /** How many ticks are due. */
  readonly ticks: number;
  /** The interpolation factor: how far the frame is past the last of those ticks, from 0 to 1. */
  readonly blend: number;
  /** Game seconds since the previous frame. */
  readonly seconds: number;
  /** Real seconds since the previous frame, whatever the time scale. */
  readonly realSeconds: number;
}

/** A fixed-timestep accumulator, which turns the display's uneven frame times into whole ticks. */
export class Clock {
  private last: number | undefined;
  /** Time that has not been played yet, in ticks. */
  private accumulator = 0;
  private playedUntil = 0;

  /** @param timer Returns the time in milliseconds. */
  constructor(private readonly timer = (): number => performance.now()) {}

  /**
   * @param now The frame's timestamp in milliseconds.
   * @param timeScale Game seconds for each real second.
   */
  advance(now: number, timeScale = 1): FrameTime {
    const realSeconds = Math.min(Math.max(0, now - (this.last ?? now)) / 1000, MAX_TICKS_PER_FRAME * TICK);
    const seconds = realSeconds * timeScale;
    this.last = now;
    this.accumulator += seconds / TICK;
    const ticks = Math.floor(this.accumulator);
    this.accumulator -= ticks;
    return { ticks, blend: this.accumulator, seconds, realSeconds };
  }

  /**
   * Runs a frame's ticks, and drops those that there is no time for. Otherwise slow ticks would make every frame run the
   * maximum. Ticks may take as long as the rest of the frame did, since running fewer would not shorten it much.
   */
  runTicks(ticks: number, tick: () => void): void {
    const began = this.timer();
    const until = began + Math.max(MIN_TICK_BUDGET_MS, began - this.playedUntil);
    for (let played = 0; played < ticks && this.timer() < until; played++) tick();
    this.playedUntil = this.timer();
  }

  /** Discards the time until the next `advance`, and returns a frame in which no time passes. */
  pause(): FrameTime {
    this.last = undefined;
    return { ticks: 0, blend: this.accumulator, seconds: 0, realSeconds: 0 };
  }
}
