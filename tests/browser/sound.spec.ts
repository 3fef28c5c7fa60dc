import { expect, test } from '@playwright/test';
import { reelOf } from '../../src/audio/synth/reel.ts';
import { openHarness } from './harness.ts';
import type * as harness from './sound-page.ts';

declare const window: { harness: typeof harness };

// The thief (T) faces north. The kettle (K) is to his left through the wall, and the door is to his right.
//   | K                 |
//   +------------- door +
//   |         T         |
const LEVEL = {
  rooms: {
    kitchen: { min: [-5, 0, -3.4], max: [4, 3, -0.4] },
    doorway: { min: [2.5, 0, -0.4], max: [3.5, 2.1, 0] },
    hall: { min: [-5, 0, 0], max: [4, 3, 4] },
  },
  sounds: { hiss: { length: 2, loop: true, loudness: -20, reach: 40, layers: [{ source: 'noise' }] } },
  entities: {
    start: { is: 'PlayerStart', at: [0, 0, 1] },
    door: { is: 'Door', at: [3, 0, -0.2] },
    kettle: { is: 'Object', at: [-3, 1.5, -1.5], props: { Hum: { on: true, sound: 'hiss' } } },
  },
};

test('a sound comes from the side of its doorway, and is quieter when the door is shut', async ({ page }) => {
  await openHarness(page, 'tests/browser/sound-page.ts', LEVEL);
  // Browsers allow sound only after a click.
  await page.mouse.click(10, 10);
  await page.evaluate(() => window.harness.start());
  const hear = (yaw: number, ...effects: object[]) =>
    page.evaluate((asked) => window.harness.hear(asked.yaw, asked.effects), { yaw, effects });

  const shut = await hear(0);
  const open = await hear(0, { do: 'stimulate', target: 'door', stimulus: 'TurnOn' });
  const turned = await hear(180);
  const direct = await hear(0, { do: 'move', target: 'kettle', at: [-3, 1.5, 0.5] });
  for (const [name, { left, right }] of Object.entries({ shut, open, turned, direct }))
    console.log(`${name}: left ${left.toFixed(1)} dB, right ${right.toFixed(1)} dB`);

  expect(shut.both).toBeGreaterThan(-70);
  // The door takes 9 dB more when it is shut, and the filter takes more again.
  expect(open.both - shut.both).toBeGreaterThan(9);
  expect(open.right - open.left).toBeGreaterThan(3);
  expect(shut.right - shut.left).toBeGreaterThan(1);
  expect(turned.left - turned.right).toBeGreaterThan(3);
  // With no wall between, the same kettle is on the left.
  expect(direct.left - direct.right).toBeGreaterThan(3);
});

test("a mod's own recording is heard, as loud as its recipe says", async ({ page }) => {
  const faint = Float32Array.from({ length: 32_000 }, (_, index) => 0.001 * Math.sin((index * Math.PI) / 16));
  const sounds = { hiss: { file: 'whistle.wav', loop: true, loudness: -20, reach: 40 } };
  await openHarness(
    page,
    'tests/browser/sound-page.ts',
    { ...LEVEL, sounds },
    { 'whistle.wav': Buffer.from(reelOf([faint], true).wav) },
  );
  await page.mouse.click(10, 10);
  await page.evaluate(() => window.harness.start());
  const { both } = await page.evaluate(() =>
    window.harness.hear(0, [{ do: 'move', target: 'kettle', at: [0, 1.5, 0.2] }]),
  );
  expect(both).toBeGreaterThan(-32);
  expect(both).toBeLessThan(-8);
});
