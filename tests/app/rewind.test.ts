import { expect, it } from 'vitest';
import { Rewind } from '../../src/app/session/rewind.ts';

function holdFor(rewind: Rewind, seconds: number, rate = 60): number {
  for (let frame = 0; frame < seconds * rate; frame++) rewind.advance(1 / rate, true);
  return rewind.status.back;
}

function letGo(rewind: Rewind): number {
  while (rewind.advance(1 / 60, false));
  return rewind.tick;
}

it.each([10, 60, 144])('gathers speed alike at %i frames a second, and stops at its limit', (rate) => {
  const rewind = new Rewind(6000, 4200);
  expect(holdFor(rewind, 1, rate)).toBeCloseTo(2, 1);
  expect(holdFor(rewind, 2, rate)).toBeCloseTo(12, 1);
  holdFor(rewind, 9, rate);
  expect(rewind.status).toEqual({ back: 30, left: 0 });
});

it('stops where it is let go', () => {
  const rewind = new Rewind(6000, 0);
  holdFor(rewind, 1);
  const { tick } = rewind;
  expect(letGo(rewind)).toBe(tick);
});

it('from a loss, goes on to three seconds before it, or as far as is allowed', () => {
  expect(letGo(new Rewind(6000, 0, 5900))).toBe(5720);
  expect(letGo(new Rewind(6000, 5800, 5900))).toBe(5800);
});

it('never goes forwards, from a tick that the overlay has put before the limit', () => {
  expect(holdFor(new Rewind(100, 500), 1)).toBe(0);
});
