import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Governor } from '../../src/app/governor.ts';
import offered from '../../src/app/missions.json' with { type: 'json' };
import { Faders } from '../../src/audio/faders.ts';

/** The scale after each of so many seconds, where a frame takes so many milliseconds at a scale. */
function govern(seconds: number, cost: (scale: number) => number, governor = new Governor()): number[] {
  return Array.from({ length: seconds }, () => {
    for (let spent = 0, frame = 0; spent < 1000; spent += frame) governor.afterFrame((frame = cost(governor.scale)));
    return governor.scale;
  });
}

describe('automatic resolution', () => {
  it('falls until frames are swift, seldom tries higher, and rises when they allow', () => {
    const governor = new Governor();
    const scales = govern(120, (scale) => Math.max(16.7, 33 * scale * scale), governor);
    expect(scales.slice(0, 3)).toEqual([0.85, 0.7, 0.7]);
    expect(scales.filter((scale) => scale !== 0.7).length).toBeLessThan(7);
    expect(govern(130, () => 16.7, governor).at(-1)).toBe(1);
  });

  it('gives the pixels back where they are not what is slow', () => {
    expect(govern(30, () => 33.3).slice(5)).toEqual(Array(25).fill(1));
  });
});

it('turns each kind of sound down on its own, while it plays', async () => {
  const gains = {};
  const output = {
    load: async () => undefined,
    start: (key, _, { gain }) => ((gains[key] = gain), { adjust: (mix) => (gains[key] = mix.gain) }),
  };
  const sounds = {
    step: {},
    call: { spoken: true },
    wind: { ambience: {} },
    dread: { ambience: { alert: [1, 4] } },
    theme: {},
  };
  const faders = new Faders(output, new Map([['theme', 'music']]));
  await faders.load(new Map(Object.entries(sounds)));
  const voices = Object.keys(sounds).map((key) => faders.start(key, {}, { gain: 1, send: 0 }));
  voices[0].adjust({ gain: 0.5, send: 0 });
  faders.setVolumes({ effects: 0.5, voices: 0.4, ambience: 0.3, music: 0 });
  expect(gains).toEqual({ step: 0.25, call: 0.4, wind: 0.3, dread: 0, theme: 0 });
});

it.each(offered.missions)('offers $level under its own name', ({ level, name }) => {
  expect(readFileSync(`levels/${level}.json`, 'utf8')).toContain(`"name": "${name}"`);
});
