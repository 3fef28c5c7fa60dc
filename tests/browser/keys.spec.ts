import { expect, type Page } from '@playwright/test';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CELL, test } from './player.ts';

const start = { is: 'PlayerStart', at: [0, 0, 2] };
const pit = {
  is: 'VolumeTrigger',
  at: [1.4, 1, 2],
  props: { Label: { text: 'spiked pit' } },
  links: { Controls: ['pit'] },
  receptrons: [{ stimulus: 'TurnOn', effects: [{ do: 'damage', target: '$player', amount: 100 }] }],
};
const note = { is: 'Letter', at: [0, 1.6, 1], props: { Writing: { text: 'Dear Dob' }, Physics: null } };

const isLocked = (page: Page) => page.waitForFunction(() => document.pointerLockElement !== null);
const region = (page: Page, name: string) => page.getByRole('region', { name });

async function type(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

test('actions can be bound to the keys that menus use, and Escape closes each panel', async ({ page, player }) => {
  const first = { forward: 'ArrowUp', back: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight', jump: 'KeyR' };
  const rebound = Object.entries({ ...first, rewind: 'Space', map: 'KeyM' }).map(([name, key]) => [name, [key]]);
  const keys = { ...Object.fromEntries(rebound), notebook: ['Tab', 'Mouse1'] };
  const stored = JSON.stringify({ version: 1, map: 'toggle', keys });
  await page.addInitScript((text) => localStorage.setItem('lampblack.settings', text), stored);
  const events = { hello: { when: [{ trigger: 'start' }], effects: [{ do: 'say', text: 'Hold {map} for the map.' }] } };
  await player.play({ rooms: CELL, events, entities: { start, pit, note } });
  await expect(page.locator('.hints')).toHaveText('Press M for the map.');
  const [notebook, paused] = [region(page, 'Notebook'), region(page, 'Paused')];

  const middleClick = async () => {
    await page.mouse.down({ button: 'middle' });
    await page.mouse.up({ button: 'middle' });
  };
  for (const close of [() => type(page, 'Tab'), () => type(page, 'Escape'), middleClick]) {
    await type(page, 'Tab');
    await expect(notebook).toBeVisible();
    await close();
    await expect(page.locator('.hud')).toBeVisible();
    await isLocked(page);
  }

  // A real Escape under pointer lock reaches the page only as the loss of the lock.
  await type(page, 'KeyF');
  await expect(page.getByRole('article')).toBeVisible();
  await page.evaluate(() => document.exitPointerLock());
  await expect(page.locator('.prompt')).toBeVisible();
  await isLocked(page);

  await type(page, 'KeyM');
  await page.keyboard.down('ArrowDown');
  await player.until(['>', ['get', '$player', 'Position.z'], 2.05]);
  await page.keyboard.up('ArrowDown');
  await expect(page.getByRole('figure', { name: 'Map' })).toBeVisible();
  await player.ticks(20);
  await type(page, 'Escape');
  await expect(page.locator('.crosshair')).toBeVisible();
  await type(page, 'Escape');
  await expect(paused).toBeVisible();
  await type(page, 'Escape');
  await expect(paused).toBeHidden();

  await player.until(['>', ['time'], 4]);
  await page.keyboard.down('ArrowRight');
  await expect(region(page, 'Lost')).toContainText('Killed by the spiked pit');
  await page.keyboard.up('ArrowRight');
  await page.keyboard.down('Space');
  await expect(page.getByRole('meter', { name: 'Rewind' })).toContainText('No further');
  await page.keyboard.up('Space');
});

test('a double click on a menu fires no arrow, the console keeps the keys, and the difficulty lasts', async ({
  page,
  player,
}) => {
  await page.addInitScript(() => {
    navigator.keyboard.getLayoutMap = async () => new Map(Object.entries({ KeyW: 'z', KeyA: 'q', KeyM: ',' }));
  });
  const give = { do: 'give', target: '$player', type: 'WaterArrow', count: 5 };
  const events = { arm: { when: [{ trigger: 'start' }], effects: [give] } };
  await player.open({ rooms: CELL, overlay: true, events, entities: { start } });
  await expect(page.locator('.keys dt').first()).toHaveText('ZQSD');
  await player.choose('Difficulty: normal');
  await page.reload();
  await expect(page.getByRole('button', { name: 'Difficulty: hard' })).toBeVisible();
  await player.choose('Fullscreen');
  await page.waitForFunction(() => document.fullscreenElement !== null);
  await player.choose('Leave fullscreen');
  await player.choose('Click to begin');

  // The level opens with the overlay on, as the workshop does.
  await type(page, 'KeyM');
  await expect(region(page, 'Debugger')).toBeVisible();
  await type(page, 'KeyM');
  await expect(region(page, 'Debugger')).toBeHidden();
  await isLocked(page);

  await type(page, 'KeyI');
  await expect(page.getByRole('status')).toContainText('Quicksaved');
  await type(page, 'Slash', 'F9');
  await expect(page.getByRole('status')).toContainText('Loaded');
  await page.keyboard.type('will');
  await expect(page.getByRole('textbox', { name: 'Console' })).toHaveValue('will');
  await type(page, 'Escape', 'Escape');
  await expect(region(page, 'Debugger')).toBeHidden();

  await type(page, 'Digit1');
  await player.ticks(40);
  await type(page, 'Escape');
  await player.choose('Resume');
  await page.mouse.down({ clickCount: 2 });
  await player.ticks(20);
  expect(await player.evaluate(['get', '$player', 'Grip.windUp'])).toBe(0);
  await page.mouse.up({ clickCount: 2 });
  await player.ticks(20);
  await page.mouse.down();
  await player.until(['>', ['get', '$player', 'Grip.windUp'], 0]);
});

for (const file of ['index.html', 'dist/index.html'])
  test(`${file}, opened from the disk, says why it cannot load`, async ({ page }) => {
    await page.goto(pathToFileURL(resolve(file)).href);
    await expect(page.getByRole('alert')).toContainText('needs a web server');
    await expect(page.getByText('is loading')).toBeHidden();
  });
