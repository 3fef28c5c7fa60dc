import { TICK } from '../space/time.ts';

/** A frame that took longer than this many ticks slows the game, so catching up can never spiral. */
export const MOST_TICKS_A_FRAME = 10;
/** Milliseconds of a frame after which no tick is begun. Slow ticks would otherwise drive every frame to ten of them. */
const TICKING_MS = 50;

export interface Beat {
  /** How many ticks are due. */
  readonly ticks: number;
  /** How far the frame is past the last of them, from 0 to 1. */
  readonly blend: number;
  /** The game's time that the frame stands for. */
  readonly seconds: number;
  /** The seconds that it took for the player, however slowly the game runs. */
  readonly real: number;
}

/** Plays a frame's ticks, and drops those that there is no time for. */
export function playTicks(count: number, tick: () => void, now = (): number => performance.now()): void {
  const until = now() + TICKING_MS;
  for (let played = 0; played < count; played++) {
    tick();
    if (now() >= until) return;
  }
}

/** Shares the display's uneven time out into fixed ticks. */
export class Clock {
  private last: number | undefined;
  private owed = 0;

  /**
   * @param now Milliseconds.
   * @param pace Seconds of play in each real one.
   */
  advance(now: number, pace = 1): Beat {
    const real = Math.min(Math.max(0, now - (this.last ?? now)) / 1000, MOST_TICKS_A_FRAME * TICK);
    const seconds = real * pace;
    this.last = now;
    this.owed += seconds / TICK;
    const ticks = Math.floor(this.owed);
    this.owed -= ticks;
    return { ticks, blend: this.owed, seconds, real };
  }

  /** The time until the next `advance` is not played. */
  hold(): Beat {
    this.last = undefined;
    return { ticks: 0, blend: this.owed, seconds: 0, real: 0 };
  }
}
