import { expect } from '@playwright/test';
import { test } from './player.ts';

test.use({ sound: true });

test('from the title, a water arrow douses a torch, and the picture and the gem darken', async ({ page, player }) => {
  await player.openTitle();
  await expect(page.getByRole('heading', { name: 'The Chandlery' })).toBeVisible({ timeout: 120_000 });
  expect(await page.evaluate(() => [Object.keys(window.lampblack), 'lampblackDev' in window])).toEqual([
    ['evaluate'],
    false,
  ]);
  await player.choose('Begin');
  await page.waitForFunction(() => document.pointerLockElement !== null);

  const torch = await player.position('gateTorch');
  const metresToTorch = async (): Promise<number> => {
    const [x, , z] = await player.position('$player');
    return Math.hypot(x - torch[0], z - torch[2]);
  };
  await player.lookAt(torch);
  const atFirst = await metresToTorch();
  await page.keyboard.down('KeyW');
  // Well above what the moon gives.
  await player.until(['>', ['light', '$player'], 0.45]);
  await page.keyboard.up('KeyW');
  const arrows = page.getByRole('listitem').filter({ hasText: 'water arrow' });
  const count = Number(await arrows.locator('.count').textContent());
  await page.keyboard.press(`Digit${await arrows.locator('kbd').textContent()}`);
  await player.until(['==', ['get', '$player', 'Grip.raised'], 1]);
  expect(await metresToTorch()).toBeLessThan(atFirst - 0.5);
  await player.lookAt(torch);
  const lit = { gem: await player.gem(), picture: await player.brightness() };
  expect(lit.gem).toBe(await player.evaluate(['light', '$player']));

  await page.mouse.down();
  await player.until(['==', ['get', '$player', 'Grip.windUp'], 1]);
  await page.mouse.up();
  await player.until(['not', ['is', 'gateTorch', 'Burning']]);
  await player.ticks(45);
  expect(await player.gem()).toBeLessThan(lit.gem / 2);
  expect(await player.brightness()).toBeLessThan(lit.picture * 0.6);
  await expect(arrows.locator('.count')).toHaveText(String(count - 1));

  await page.keyboard.press('Escape');
  await player.choose('Back to the title');
  await player.choose('Leave without saving');
  await expect(page.getByRole('heading', { name: 'Lampblack' })).toBeVisible();
  expect(await player.evaluate(['is', 'gateTorch', 'Burning'])).toBe(true);
});
