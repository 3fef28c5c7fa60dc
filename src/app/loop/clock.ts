import { TICK } from '../../space/math/time.ts';

/** A frame that took longer than this many ticks slows the game, so catching up can never spiral. */
export const MAX_TICKS_A_FRAME = 10;
/** Milliseconds that a frame's ticks may always take. */
const TICKING_MS = 50;

export interface FrameTime {
  /** How many ticks are due. */
  readonly ticks: number;
  /** How far the frame is past the last of them, from 0 to 1. */
  readonly blend: number;
  /** The game's time that the frame stands for. */
  readonly seconds: number;
  /** The seconds that it took for the player, however slowly the game runs. */
  readonly real: number;
}

/** Shares the display's uneven time out into fixed ticks. */
export class Clock {
  private last: number | undefined;
  private owed = 0;
  private playedUntil = 0;

  /** @param timer Milliseconds. */
  constructor(private readonly timer = (): number => performance.now()) {}

  /**
   * @param now Milliseconds.
   * @param pace Seconds of play in each real one.
   */
  advance(now: number, pace = 1): FrameTime {
    const real = Math.min(Math.max(0, now - (this.last ?? now)) / 1000, MAX_TICKS_A_FRAME * TICK);
    const seconds = real * pace;
    this.last = now;
    this.owed += seconds / TICK;
    const ticks = Math.floor(this.owed);
    this.owed -= ticks;
    return { ticks, blend: this.owed, seconds, real };
  }

  /**
   * Plays a frame's ticks, and drops those that there is no time for: slow ticks would otherwise drive every frame to
   * the most. They may take as long as the rest of the frame did, since fewer would not make it much shorter.
   */
  play(ticks: number, tick: () => void): void {
    const began = this.timer();
    const until = began + Math.max(TICKING_MS, began - this.playedUntil);
    for (let played = 0; played < ticks && this.timer() < until; played++) tick();
    this.playedUntil = this.timer();
  }

  /** The time until the next `advance` is not played. */
  hold(): FrameTime {
    this.last = undefined;
    return { ticks: 0, blend: this.owed, seconds: 0, real: 0 };
  }
}
