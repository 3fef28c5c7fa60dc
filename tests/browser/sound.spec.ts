import { expect, test, type Page } from '@playwright/test';
import { packSoundSprite } from '../../src/audio/synth/sound-sprite.ts';
import { openHarness } from './harness.ts';
import { CELL, Player } from './player.ts';
import type * as harness from './sound-page.ts';

declare const window: { harness: typeof harness; audio: { refuses: boolean; refusals: number } };

// The player (T) faces north. The kettle (K) is to the left, through the wall, and the door is to the right.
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
  // A broken audio filter can leave such a sample in a file.
  faint[100] = NaN;
  const sounds = { hiss: { file: 'whistle.wav', loop: true, loudness: -20, reach: 40 } };
  await openHarness(
    page,
    'tests/browser/sound-page.ts',
    { ...LEVEL, sounds },
    { 'whistle.wav': Buffer.from(packSoundSprite([faint], true).wav) },
  );
  await page.mouse.click(10, 10);
  await page.evaluate(() => window.harness.start());
  const { both } = await page.evaluate(() =>
    window.harness.hear(0, [{ do: 'move', target: 'kettle', at: [0, 1.5, 0.2] }]),
  );
  expect(both).toBeGreaterThan(-32);
  expect(both).toBeLessThan(-8);
});

/** While `audio.refuses`, no context can be made, and those that there are behave as in Safari during a call. */
const mockInterruptions = (page: Page, refuses: boolean) =>
  page.addInitScript((atFirst) => {
    const audio = (window.audio = { refuses: atFirst, refusals: 0 });
    const refusal = () => (audio.refusals++, new DOMException('Failed to start the audio device', 'InvalidStateError'));
    globalThis.AudioContext = class extends AudioContext {
      constructor(options) {
        if (audio.refuses) throw refusal();
        super(options);
      }
      get state() {
        return audio.refuses ? 'interrupted' : super.state;
      }
      resume() {
        return audio.refuses ? Promise.reject(refusal()) : super.resume();
      }
    };
  }, refuses);

test('sound comes back after no device, no worker, an interruption and a closed context', async ({ page }) => {
  const uncaught: string[] = [];
  page.on('pageerror', (error) => uncaught.push(String(error)));
  await mockInterruptions(page, true);
  const sounds = { ...LEVEL.sounds, broken: { file: 'broken.wav', loop: true } };
  const radio = { is: 'Object', at: [0, 1, 2], props: { Hum: { on: true, sound: 'broken' } } };
  const level = { ...LEVEL, sounds, entities: { ...LEVEL.entities, radio } };
  await openHarness(page, 'tests/browser/sound-page.ts', level, { 'broken.wav': Buffer.from('no sound') });
  await page.context().route('**/worker-*.js', (route) => route.abort());
  await page.mouse.click(10, 10);
  await page.evaluate(() => window.harness.start());
  const expectRecovery = async () => {
    expect(await page.evaluate(() => [window.harness.canPlay(), (window.audio.refuses = false)][0])).toBe(false);
    await page.waitForFunction(() => window.harness.canPlay());
    const { both } = await page.evaluate(() => window.harness.hear(0));
    expect(both).toBeGreaterThan(-70);
  };
  await expectRecovery();

  await page.evaluate(async () => {
    await window.harness.context().suspend();
    Object.assign(window.audio, { refuses: true, refusals: 0 });
  });
  await page.mouse.click(10, 10);
  expect(await page.evaluate(() => window.audio.refusals)).toBeGreaterThan(0);
  await expectRecovery();

  await page.evaluate(async () => {
    window.audio.refuses = true;
    await window.harness.context().close();
  });
  await expectRecovery();
  expect(uncaught).toEqual([]);
});

test("a game outlives an interruption and an extension's errors, but stops for its own unhandled rejection", async ({
  page,
}) => {
  const player = new Player(page);
  await mockInterruptions(page, false);
  await page.context().route('**/assets/worker-*.js', (route) => route.fulfill({ contentType: 'text/javascript' }));
  await player.play({ rooms: CELL });
  await player.ticks(2);
  await page.evaluate(() => (window.audio.refuses = true));
  await page.keyboard.press('KeyW');
  await page.addScriptTag({
    content: `Promise.reject(new Error('No wallet.'));
      Promise.reject({ code: 4001 });
      setTimeout(() => { throw new Error('No wallet.'); });
      //# sourceURL=chrome-extension://wallet/inpage.js`,
  });
  await player.ticks(10);
  expect(await page.evaluate(() => window.audio.refusals)).toBeGreaterThan(0);
  await expect(page.getByRole('alert')).toHaveCount(0);

  await page.route('**/assets/overlay-*.js', (route) => route.abort());
  await page.keyboard.press('Backquote');
  await expect(page.getByRole('alert')).toContainText('Something went wrong inside the game.');
});
