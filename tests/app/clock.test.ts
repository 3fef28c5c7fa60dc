import { describe, expect, it } from 'vitest';
import { Clock, MAX_TICKS_PER_FRAME } from '../../src/app/loop/clock.ts';

describe('the clock', () => {
  it.each([30, 60, 144])('gives 60 ticks a second at %i frames', (rate) => {
    const clock = new Clock();
    const frames = Array.from({ length: 10 * rate + 1 }, (_, frame) => clock.advance((1000 * frame) / rate));
    expect(frames.reduce((sum, { ticks }) => sum + ticks, frames.at(-1).blend)).toBeCloseTo(600);
  });

  it('does not catch up after a long frame or a pause', () => {
    const clock = new Clock();
    expect([0, 5000, 5020].map((now) => clock.advance(now).ticks)).toEqual([0, MAX_TICKS_PER_FRAME, 1]);
    clock.pause();
    expect(clock.advance(9000).ticks).toBe(0);
  });

  /** The ticks of each frame, on a machine where a tick and a drawing take so many milliseconds. */
  function ticksByFrame(tickMs: number, drawMs: number): number[] {
    let now = 0;
    const clock = new Clock(() => now);
    return Array.from({ length: 100 }, () => {
      const began = now;
      clock.runTicks(clock.advance(now).ticks, () => (now += tickMs));
      const played = (now - began) / tickMs;
      now += drawMs;
      return played;
    });
  }

  it.each([
    [20, 3],
    [40, 2],
    [500, 1],
  ])('slows the game, and keeps frames coming, when a tick takes %i ms', (tickMs, ticks) => {
    expect(new Set(ticksByFrame(tickMs, 17).slice(10))).toEqual(new Set([ticks]));
  });

  it('drops no tick when the drawing is what is slow', () => {
    expect(new Set(ticksByFrame(10, 300).slice(10))).toEqual(new Set([MAX_TICKS_PER_FRAME]));
  });
});
