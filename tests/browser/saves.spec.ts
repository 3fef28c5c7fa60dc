import { expect, type Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { CELL, test, type Player } from './player.ts';

const start = { is: 'PlayerStart', at: [0, 0, 2] };
const LEVEL = { name: 'The Cell', rooms: CELL, entities: { start, prize: { is: 'Goblet', at: [0, 1.56, 1] } } };
const LOOT = ['get', '$player', 'Takings.loot'];

async function steal(page: Page, player: Player): Promise<void> {
  await expect(page.locator('.prompt')).toHaveText('F goblet');
  await page.keyboard.press('KeyF');
  await player.until(['==', LOOT, 60]);
}

async function importFile(page: Page, player: Player, buffer: Buffer): Promise<void> {
  const chooser = page.waitForEvent('filechooser');
  await player.choose('Import a file');
  await (await chooser).setFiles({ name: 'mine.lampsave', mimeType: 'application/octet-stream', buffer });
}

test('a quicksave outlasts the page and an edit of its level, and the game continues', async ({ page, player }) => {
  await player.play(LEVEL);
  await steal(page, player);
  await page.keyboard.press('KeyC');
  await player.until(['get', '$player', 'Gait.crouched']);
  await page.keyboard.press('F5');
  await expect(page.getByRole('status')).toHaveText('Quicksaved.');

  await player.open({ name: 'Rebuilt', rooms: { hall: { min: [20, 0, 20], max: [26, 3, 26] } } });
  await player.choose('Continue');
  await expect(page.getByRole('region', { name: 'Paused' })).toContainText('The Cell');
  await player.choose('Resume');
  await player.ticks(30);
  expect(await player.evaluate(['get', '$player', 'Gait.crouched'])).toBe(true);
  await expect(page.locator('.loot')).toContainText('60');
  expect(await player.brightness()).toBeGreaterThan(2);

  // One press is one press: nothing of the first level still listens.
  await page.keyboard.press('KeyC');
  await page.keyboard.down('KeyW');
  await player.until(['<', ['get', '$player', 'Position.z'], 1]);
  await page.keyboard.up('KeyW');
  expect(await player.evaluate(['get', '$player', 'Gait.crouched'])).toBe(false);
  await page.keyboard.press('F9');
  await expect(page.locator('.stance')).toHaveText('crouched');
  await player.ticks(10);
  expect(await player.position('$player')).toEqual([0, 0, 2]);
});

test('saves are named, exported, deleted, imported and loaded, and a torn file harms none', async ({
  page,
  player,
}) => {
  const press = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const rows = page.getByRole('region', { name: 'Saves' }).getByRole('listitem');
  await player.play(LEVEL);
  await player.ticks(5);
  await press('Escape', 'ArrowDown', 'Enter');
  await page.keyboard.type('<i>Fresh</i>');
  await press('Enter');
  await expect(rows.getByRole('heading')).toHaveText(['<i>Fresh</i>']);
  await expect(rows.locator('img')).toHaveJSProperty('naturalWidth', 256);

  const download = page.waitForEvent('download');
  await press('ArrowDown', 'ArrowRight', 'Enter');
  const bytes = await readFile(await (await download).path());
  await importFile(page, player, bytes.subarray(0, bytes.length >> 1));
  await expect(page.getByRole('status')).toContainText('“mine.lampsave” was not imported.');

  await player.choose('Delete');
  await expect(page.getByRole('button', { name: 'Keep' })).toBeFocused();
  await press('ArrowLeft', 'Enter');
  await expect(rows).toHaveCount(0);

  await press('Escape', 'Enter');
  await steal(page, player);
  await press('Escape', 'ArrowDown', 'Enter');
  await importFile(page, player, bytes);
  await player.choose('Load');
  await expect(page.locator('.prompt')).toHaveText('F goblet');
  expect(await player.evaluate(LOOT)).toBe(0);
});

test('with storage denied, the game says so and plays on', async ({ page, player }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Denied.', 'SecurityError');
    };
  });
  await player.play(LEVEL);
  await player.ticks(5);
  await page.keyboard.press('F5');
  await expect(page.getByRole('status')).toContainText('The game was not saved. The browser does not let this page');
  await steal(page, player);
});

test('a write that is cut short keeps the save before it', async ({ page, player }) => {
  await player.play(LEVEL);
  await player.ticks(5);
  await page.keyboard.press('F5');
  await expect(page.getByRole('status')).toHaveText('Quicksaved.');
  await steal(page, player);
  await page.evaluate(() => {
    const put: IDBObjectStore['put'] = Reflect.get(IDBObjectStore.prototype, 'put');
    IDBObjectStore.prototype.put = function (value, key) {
      const request = put.call(this, value, key);
      request.addEventListener('success', () => this.transaction.abort());
      return request;
    };
  });
  await page.keyboard.press('F5');
  await expect(page.getByRole('status')).toContainText('The game was not saved.');
  await page.keyboard.press('F9');
  await player.until(['==', LOOT, 0]);
});

test('a request that fails is told by its cause, which its transaction does not know yet', async ({ page, player }) => {
  await player.play(LEVEL);
  await page.keyboard.press('F5');
  await expect(page.getByRole('status')).toHaveText('Quicksaved.');
  await page.evaluate(() => Reflect.set(IDBObjectStore.prototype, 'put', Reflect.get(IDBObjectStore.prototype, 'add')));
  await page.keyboard.press('F5');
  await expect(page.getByRole('status')).toContainText(/storage failed \(.*already exists/);
});
