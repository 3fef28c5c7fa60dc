import { describe, expect, test } from 'vitest';
import { loudnessOf, peakOf, strengthOf } from '../../src/audio/synth/measure.ts';
import { renderReel } from '../../src/audio/synth/reel.ts';
import { renderTake } from '../../src/audio/synth/render.ts';
import { SAMPLE_RATE, toDecibels } from '../../src/audio/synth/signal.ts';
import { recipe, schema, stockSounds } from './stock.ts';

const mean = (values: Float32Array): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const rms = (values: Float32Array): number => Math.sqrt(mean(values.map((value) => value * value)));

/** How strongly one frequency is present. */
function amplitudeAt(samples: Float32Array, hertz: number): number {
  const turn = (2 * Math.PI * hertz) / SAMPLE_RATE;
  const part = (wave: (angle: number) => number): number => mean(samples.map((value, i) => value * wave(turn * i)));
  return 2 * Math.hypot(part(Math.sin), part(Math.cos));
}

describe('the stock sounds', () => {
  const stock = stockSounds();

  test.each([...stock])('%s is as loud as it says, unclipped, and has no click at its ends', (key, sound) => {
    for (let take = 0; take < sound.variations; take++) {
      const samples = renderTake(sound, key, take);
      expect(Math.abs(loudnessOf(samples) - sound.loudness)).toBeLessThan(1);
      expect(peakOf(samples)).toBeLessThan(0.96);
      expect(Math.abs(mean(samples))).toBeLessThan(0.03 * strengthOf(samples));
      const jump = Math.abs(samples[0] - samples[samples.length - 1]);
      const usualJump = rms(samples.subarray(1).map((value, i) => value - samples[i]));
      expect(jump).toBeLessThan(sound.loop ? 3 * usualJump : 1e-4);
    }
  });

  test('floors sound as loud as they are dangerous, and a shout carries over a mutter', () => {
    const rising = (...keys: string[]): void => {
      const levels = keys.map((key) => stock.get(key)?.loudness ?? NaN);
      levels.slice(1).forEach((level, n) => expect(level).toBeGreaterThan(levels[n]));
    };
    rising('stepCarpet', 'stepEarth', 'stepStone', 'stepTile', 'stepMetal');
    rising('sigh', 'mutter', 'huh', 'hurt', 'shout');
  });
});

describe('synthesis', () => {
  test('a take is always the same, and unlike the others', () => {
    const sound = recipe({ length: 0.1, variations: 2, layers: [{ source: 'noise' }] });
    expect(renderTake(sound, 'hiss', 0)).toEqual(renderTake(sound, 'hiss', 0));
    expect(renderTake(sound, 'hiss', 0)).not.toEqual(renderTake(sound, 'hiss', 1));
  });

  test('layers have their pitch, and their gain beside each other', () => {
    const layers = [
      { source: 'tone', pitch: 500, waver: 0 },
      { source: 'tone', pitch: 800, waver: 0, gain: -12, repeats: [[0, -6, 12]] },
    ];
    const samples = renderTake(schema.parse({ length: 0.5, vary: 0, layers }), 'chord', 0);
    const beside = (hertz: number): number => toDecibels(amplitudeAt(samples, hertz) / amplitudeAt(samples, 500));
    expect(beside(800)).toBeCloseTo(-12, 0);
    expect(beside(1600)).toBeCloseTo(-18, 0);
    expect(beside(1100)).toBeLessThan(-50);
  });

  test('a mode falls 60 dB in its time', () => {
    const samples = renderTake(recipe({ length: 1, layers: [{ source: 'modes', modes: [[1000, 1, 0]] }] }), 'ping', 0);
    const levelAt = (seconds: number): number => toDecibels(rms(samples.subarray(seconds * SAMPLE_RATE).slice(0, 320)));
    expect(levelAt(0.25) - levelAt(0.75)).toBeCloseTo(30, 0);
  });

  test('a loop keeps its strength across the seam', () => {
    const sound = recipe({ length: 1, loop: true, layers: [{ source: 'noise', colour: 'white' }] });
    const samples = renderTake(sound, 'rain', 0);
    expect(toDecibels(rms(samples.subarray(3000, 5000)) / rms(samples))).toBeCloseTo(0, 0);
  });

  test('a reel is a WAV file in which a loop runs on past both its ends', () => {
    const sound = recipe({ length: 0.5, loop: true, layers: [{ source: 'noise' }] });
    const { wav, takes } = renderReel(sound, 'rain');
    expect(new TextDecoder().decode(wav.slice(8, 16))).toBe('WAVEfmt ');
    expect(takes).toEqual([{ start: 0.02, length: 0.5 }]);
    const data = new Float32Array(wav, 44);
    expect(data.slice(0, 1280)).toEqual(data.slice(16_000));
  });

  test.each([
    { source: 'noise', band: [20, 14_000], q: 80, repeats: [[0, 20, 36]] },
    { source: 'noise', swell: 0 },
    { source: 'grains', rate: 5000, hz: [20, 14_000], rise: 2 },
    { source: 'strike', hz: [20, 20], ring: 0.001, length: 0.001, repeats: [[16, 0, -36]] },
    { source: 'creak', rate: 2000, rough: 1, modes: [[14_000, 16, 20]], repeats: [[0, 0, 36]] },
    { source: 'voice', pitch: 1500, vowels: 'im', rough: 1, effort: 1, repeats: [[0, 0, 36]] },
    { source: 'tone', pitch: 14_000, waver: 4, decay: 0.001 },
  ])('an extreme $source stays finite and unclipped', (layer) => {
    for (const [length, loop] of [
      [0.02, true],
      [0.3, false],
    ]) {
      const samples = renderTake(schema.parse({ length, loop, loudness: -6, layers: [layer] }), 'odd', 0);
      expect(peakOf(samples)).toBeLessThan(0.96);
    }
  });
});

test.each([
  ['more than 120 seconds', { length: 16, variations: 8, layers: [{ source: 'noise' }] }],
  ['Too many grains', { length: 1, layers: [{ source: 'grains', rate: [0, 5000], hz: [100, 200], ring: 1 }] }],
  ['begins after the sound has ended', { length: 1, layers: [{ source: 'noise', at: 2 }] }],
  ['lower number first', { length: 1, layers: [{ source: 'strike', hz: [900, 100], ring: 1 }] }],
  ['Unrecognized key', { length: 1, layers: [{ source: 'noise', pitch: 100 }] }],
])('a bad recipe is told: %s', (message, written) => {
  expect(schema.safeParse(written).error?.issues[0].message).toContain(message);
});
