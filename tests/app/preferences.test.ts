import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import offered from '../../src/app/page/missions.json' with { type: 'json' };
import { Faders } from '../../src/audio/playback/faders.ts';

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
