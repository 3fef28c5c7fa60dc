import { expect } from '@playwright/test';
import { CELL, test } from './player.ts';

const LEVEL = { rooms: CELL, entities: { start: { is: 'PlayerStart', at: [0, 0, 2] } } };

test('a shader that the driver refuses is reported on the page', async ({ page }) => {
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    const original = Reflect.get(prototype, 'shaderSource');
    prototype.shaderSource = function (shader, source) {
      original.call(
        this,
        shader,
        source.includes('SHADER_NAME rain') ? source.replace('float drop', 'flaot drop') : source,
      );
    };
  });
  await page.route('**/levels/trial.json', (route) => route.fulfill({ json: { format: 1, ...LEVEL } }));
  await page.goto('/?level=trial');
  await expect(page.getByRole('alert')).toContainText('The graphics driver could not compile');
  await expect(page.getByRole('alert')).toContainText(/The shader "rain" did not compile\.\s.*'flaot'/s);
});

test.describe('with the default settings', () => {
  test.use({ fixedQuality: false });

  test('the picture follows the pixel ratio, the frame cap and the frame time', async ({ page, player }) => {
    // The page's frames are given made-up times, so that nothing depends on this machine's speed.
    await page.addInitScript(() => {
      const request = requestAnimationFrame;
      let [real, madeUp] = [0, 0];
      Object.assign(window, { step: 1000 / 60, refreshes: 0, draws: 0 });
      window.requestAnimationFrame = (callback) =>
        request((now) => {
          if (now !== real) [real, madeUp, window.refreshes] = [now, madeUp + window.step, window.refreshes + 1];
          callback(madeUp);
        });
      const { prototype } = WebGL2RenderingContext;
      const original = Reflect.get(prototype, 'clear');
      prototype.clear = function (mask) {
        if (mask & this.COLOR_BUFFER_BIT) window.draws++;
        original.call(this, mask);
      };
    });
    const picture = page.locator('#picture');
    await page.setViewportSize({ width: 480, height: 270 });
    await player.open(LEVEL);
    await expect(picture).toHaveAttribute('width', '480');
    const devTools = await page.context().newCDPSession(page);
    const metrics = { width: 480, height: 270, mobile: false };
    await devTools.send('Emulation.setDeviceMetricsOverride', { ...metrics, deviceScaleFactor: 1.25 });
    await expect(picture).toHaveAttribute('width', '600');

    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('button', { name: 'Frame cap: off' }).press('ArrowRight');
    await expect(page.getByRole('button', { name: 'Frame cap: 30' })).toBeVisible();
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Click to begin' }).click();
    await player.ticks(2);
    await page.evaluate(() => (window.step = 500));
    await expect(picture).toHaveAttribute('width', '256');

    const [refreshes, draws] = await page.evaluate(async () => {
      window.step = 1000 / 60;
      for (let frame = 0; frame < 24; frame++) {
        await new Promise(requestAnimationFrame);
        if (frame === 3) window.refreshes = window.draws = 0;
      }
      return [window.refreshes, window.draws];
    });
    expect([refreshes, draws]).toEqual([20, 10]);
  });
});
