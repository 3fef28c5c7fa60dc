import { expect, test } from 'vitest';
import { Faders } from '../../src/audio/playback/faders.ts';

test("a room's music uses the music volume, even if the sound is ambience elsewhere", async () => {
  const gains = {};
  const output = { load: async () => undefined, start: (key, _, { gain }) => void (gains[key] = gain) };
  const faders = new Faders(output as never, new Map([['chant', 'music']]));
  const background = { ambience: { where: 'indoors' } };
  await faders.load(new Map(Object.entries({ chant: background, draught: background })) as never);
  faders.setVolumes({ effects: 1, voices: 1, ambience: 0.5, music: 0.25 });
  for (const key of ['chant', 'draught']) faders.start(key, {} as never, { gain: 1, send: 0 } as never);
  expect(gains).toEqual({ chant: 0.25, draught: 0.5 });
});
