import { describe, expect, it } from 'vitest';
import { Clock, MOST_TICKS_A_FRAME, playTicks } from '../../src/app/clock.ts';

describe('the clock', () => {
  it.each([30, 60, 144])('gives 60 ticks a second at %i frames', (rate) => {
    const clock = new Clock();
    const beats = Array.from({ length: 10 * rate + 1 }, (_, frame) => clock.advance((1000 * frame) / rate));
    expect(beats.reduce((sum, { ticks }) => sum + ticks, beats.at(-1).blend)).toBeCloseTo(600);
  });

  it('owes nothing for a long frame, or for a pause', () => {
    const clock = new Clock();
    expect([0, 5000, 5020].map((now) => clock.advance(now).ticks)).toEqual([0, MOST_TICKS_A_FRAME, 1]);
    clock.hold();
    expect(clock.advance(9000).ticks).toBe(0);
  });

  /** The ticks of each frame, on a machine where a tick and a drawing take so many milliseconds. */
  function ticksByFrame(tickMs: number, drawMs: number): number[] {
    const clock = new Clock();
    let now = 0;
    return Array.from({ length: 100 }, () => {
      const began = now;
      playTicks(
        clock.advance(now).ticks,
        () => (now += tickMs),
        () => now,
      );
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

  it('drops no tick when only the drawing is slow', () => {
    expect(new Set(ticksByFrame(2, 130).slice(10))).toEqual(new Set([8, 9]));
  });
});
