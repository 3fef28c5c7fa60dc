import { describe, expect, test } from 'vitest';
import { loudnessOf, peakOf, peakRmsOf } from '../../src/audio/synth/loudness.ts';
import { renderTake } from '../../src/audio/synth/render.ts';
import { SAMPLE_RATE, toDecibels } from '../../src/audio/synth/signal.ts';
import { renderSoundSprite } from '../../src/audio/synth/sound-sprite.ts';
import { EVEN_WITHIN, MEMBERS, intendedLoudness } from './kinds.ts';
import { recipe, schema, stockSounds } from './stock.ts';

const mean = (values: Float32Array): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const rms = (values: Float32Array): number => Math.sqrt(mean(values.map((value) => value * value)));

/** Returns the amplitude of one frequency in the samples. */
function amplitudeAt(samples: Float32Array, hertz: number): number {
  const turn = (2 * Math.PI * hertz) / SAMPLE_RATE;
  const part = (wave: (angle: number) => number): number => mean(samples.map((value, i) => value * wave(turn * i)));
  return 2 * Math.hypot(part(Math.sin), part(Math.cos));
}

describe('the stock sounds', () => {
  const stock = stockSounds();

  test.each([...stock])('%s is as loud as it and its kind say, unclipped, with no click or dead tail', (key, sound) => {
    const takes = Array.from({ length: sound.variations }, (_, take) => renderTake(sound, key, take));
    for (const samples of takes) {
      expect(Math.abs(loudnessOf(samples) - sound.loudness)).toBeLessThan(1);
      expect(Math.abs(loudnessOf(samples) - intendedLoudness(key))).toBeLessThan(EVEN_WITHIN);
      expect(peakOf(samples)).toBeLessThan(0.96);
      expect(Math.abs(mean(samples))).toBeLessThan(0.03 * peakRmsOf(samples));
      const jump = Math.abs(samples[0] - samples[samples.length - 1]);
      const usualJump = rms(samples.subarray(1).map((value, i) => value - samples[i]));
      expect(jump).toBeLessThan(sound.loop ? 3 * usualJump : 1e-4);
    }
    // Trailing silence costs memory and holds a voice, so some take must be within 60 dB of its peak in its last
    // quarter.
    const tails = takes.map((samples) => peakOf(samples.subarray(0.75 * samples.length)) / peakOf(samples));
    expect(toDecibels(Math.max(...tails))).toBeGreaterThan(-60);
  });

  test('each belongs to exactly one kind', () => {
    expect(MEMBERS.map(({ key }) => key).toSorted()).toEqual([...stock.keys()].toSorted());
  });

  test('all their takes last under eight minutes, which bounds the memory that they need', () => {
    expect([...stock.values()].reduce((sum, { length, variations }) => sum + length * variations, 0)).toBeLessThan(480);
  });

  test('the score has one loop for each alert, in whole bars of 4 s, and grows louder with it', () => {
    const score = [...stock].filter(([, { ambience }]) => ambience?.slot === 'music');
    const playingAt = (alert: number) =>
      score.filter(([, { ambience }]) => ambience?.alert && ambience.alert[0] <= alert && alert <= ambience.alert[1]);
    const byAlert = [0, 1, 2, 3, 4].flatMap(playingAt);
    expect(byAlert.map(([key]) => key)).toEqual([
      'scoreCalm',
      'scoreUnease',
      'scoreUnease',
      'scoreSearch',
      'scoreFight',
    ]);
    const levels = byAlert.map(([, { loudness }]) => loudness);
    expect(levels).toEqual(levels.toSorted((a, b) => a - b));
    for (const [, { loop, length }] of score) expect([loop, length % 4]).toEqual([true, 0]);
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

  test('layers keep their pitch and their relative gain', () => {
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

  test('a layer with a take is in that take alone', () => {
    const layers = [500, 800].map((pitch, n) => ({ source: 'tone', pitch, waver: 0, take: n + 1 }));
    const sound = schema.parse({ length: 0.5, variations: 2, vary: 0, layers });
    const [first, second] = [0, 1].map((take) => renderTake(sound, 'tunes', take));
    expect(amplitudeAt(first, 500)).toBeGreaterThan(100 * amplitudeAt(first, 800));
    expect(amplitudeAt(second, 800)).toBeGreaterThan(100 * amplitudeAt(second, 500));
  });

  test('a plucked string has overtones, which die before its note', () => {
    const samples = renderTake(recipe({ length: 1, layers: [{ source: 'pluck', pitch: 250 }] }), 'lute', 0);
    const brightness = (part: Float32Array): number => toDecibels(amplitudeAt(part, 750) / amplitudeAt(part, 250));
    expect(brightness(samples.slice(0, 3200))).toBeGreaterThan(-12);
    expect(brightness(samples.slice(25_600, 28_800))).toBeLessThan(-25);
  });

  test('talk comes in syllables at about its pace, and in another rhythm in each take', () => {
    const sound = recipe({ length: 6, variations: 2, vary: 0, layers: [{ source: 'talk', pitch: 110, pace: 4 }] });
    const [first, second] = [0, 1].map((take) => {
      const samples = renderTake(sound, 'chat', take);
      return Array.from({ length: 200 }, (_, n) => toDecibels(rms(samples.subarray(960 * n, 960 * (n + 1))) + 1e-4));
    });
    for (const levels of [first, second]) {
      // A syllable is the loudest 30 ms within 120 ms either way. Pauses take some of the 24 that would fit.
      const peaks = levels.filter(
        (level, n) => level > -60 && level === Math.max(...levels.slice(Math.max(0, n - 4), n + 5)),
      );
      expect(peaks.length).toBeGreaterThan(12);
      expect(peaks.length).toBeLessThanOrEqual(24);
    }
    expect(first.filter((level, n) => Math.abs(level - second[n]) > 6).length).toBeGreaterThan(60);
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

  test('a sound sprite is a WAV file in which a loop continues past both its ends', () => {
    const sound = recipe({ length: 0.5, loop: true, layers: [{ source: 'noise' }] });
    const { wav, takes } = renderSoundSprite(sound, 'rain');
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
    { source: 'pluck', pitch: 14_000, ring: 32, repeats: [[0, 0, -36]] },
    { source: 'talk', pitch: 600, pace: 1, lilt: 12, rough: 1, effort: 1, repeats: [[0, 0, 36]] },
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
  ['does not exist', { variations: 2, layers: [{ source: 'noise' }, { source: 'noise', take: 3 }] }],
  ['would be silent', { variations: 2, layers: [{ source: 'noise', take: 1 }] }],
  ['lower number first', { length: 1, layers: [{ source: 'strike', hz: [900, 100], ring: 1 }] }],
  ['Unrecognized key', { length: 1, layers: [{ source: 'noise', pitch: 100 }] }],
])('a bad recipe is refused: %s', (message, written) => {
  expect(schema.safeParse(written).error?.issues[0].message).toContain(message);
});
