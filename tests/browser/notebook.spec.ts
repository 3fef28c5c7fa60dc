import { expect } from '@playwright/test';
import { CELL, test } from './player.ts';

test('the notebook gains a line for what the player sees, and N opens and shuts it', async ({ page, player }) => {
  const drip = { stimulus: 'Water', via: 'radius', radius: 1, intensity: 10, if: ['>', ['time'], 0.5], period: 0.1 };
  await player.play({
    rooms: CELL,
    entities: {
      start: { is: 'PlayerStart', at: [0, 0, 2] },
      torch: { is: 'Torch', at: [0, 1.7, -3.7] },
      leak: { is: 'Object', at: [0, 2.4, -3.7], sources: [drip] },
    },
  });
  await expect(page.locator('.hints')).toHaveText('Noted: Water puts out a flame.');
  await page.keyboard.press('KeyN');
  const notebook = page.getByRole('region', { name: 'Notebook' });
  await expect(notebook.getByRole('listitem')).toHaveText(['Water puts out a flame.']);
  await page.keyboard.press('KeyN');
  await expect(notebook).toBeHidden();
  await player.ticks(5);

  // Within one task, the event for the released pointer lock arrives after the new request. It must not pause the game.
  await page.waitForFunction(() => document.pointerLockElement);
  await page.evaluate(() => {
    for (const code of ['KeyN', 'KeyN']) dispatchEvent(new KeyboardEvent('keydown', { code }));
  });
  await player.frames(3);
  await expect(page.getByRole('region', { name: 'Paused' })).toBeHidden();
  await player.ticks(5);
});

test('the title leads to the workshop, which starts with the overlay on', async ({ page, player }) => {
  await player.openTitle();
  await player.choose('Visit the workshop');
  await player.choose('Click to begin');
  await player.ticks(5);
  expect(new URL(page.url()).search).toBe('?level=workshop');
  await expect(page.locator('#tools canvas')).toBeVisible();
});
