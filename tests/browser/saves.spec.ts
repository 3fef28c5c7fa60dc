import { expect, type Page } from '@playwright/test';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gameServer } from '../../src/cli/serve/play.ts';
import { folderWith, removeFolders } from '../cli/folders.ts';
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

const servers = [];

/** The server of `lampblack play`, on a new port. The command itself would build the game again. */
async function servePlay(folder: string): Promise<string> {
  process.env.LAMPBLACK_DATA = join(folder, 'data');
  const server = createServer(gameServer('dist', join(folder, 'level.json'), [])).listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}

test.afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
  removeFolders();
});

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

  // A key press must count once, which shows that no listener of the first level is left.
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

test('saves are named, exported, deleted, imported and loaded, and a truncated file harms none', async ({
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
  await player.choose('Load without saving');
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

test('a failed IndexedDB request is reported with its own error, which its transaction does not have yet', async ({
  page,
  player,
}) => {
  await player.play(LEVEL);
  await page.keyboard.press('F5');
  await expect(page.getByRole('status')).toHaveText('Quicksaved.');
  await page.evaluate(() => Reflect.set(IDBObjectStore.prototype, 'put', Reflect.get(IDBObjectStore.prototype, 'add')));
  await page.keyboard.press('F5');
  await expect(page.getByRole('status')).toContainText(/storage failed \(.*already exists/);
});

test('every way out of unsaved play asks first, and none asks after a save', async ({ page, player }) => {
  const prompt = page.getByRole('alertdialog');
  const paused = page.getByRole('region', { name: 'Paused' });
  const holdsTab = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  const tap = (button: number) =>
    page.evaluate(async (at) => {
      for (const value of [1, 0]) {
        const buttons = Object.assign(Array(16).fill({ value: 0 }), { [at]: { pressed: value > 0, value } });
        navigator.getGamepads = () => [{ mapping: 'standard', axes: [], buttons }];
        await new Promise(requestAnimationFrame);
      }
    }, button);
  const PAD = { choose: 0, back: 1, down: 13 };
  const dropMod = () =>
    page.evaluate(
      (text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], 'level.json'));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      },
      JSON.stringify({ format: 1, ...LEVEL, about: 'A namesake.' }),
    );

  await player.play(LEVEL);
  await player.ticks(5);
  expect(await holdsTab()).toBe(false);
  await steal(page, player);
  expect(await holdsTab()).toBe(true);

  for (const [heading, leave, cancel] of [
    ['Open the editor?', () => page.keyboard.press('F2'), () => page.keyboard.press('Escape')],
    ['Play the other level?', dropMod, () => page.keyboard.press('Enter')],
    ['Start again?', () => player.choose('Start again'), () => player.choose('Cancel')],
    ['Leave this game?', () => player.choose('Back to the title'), () => tap(PAD.back)],
  ] as const) {
    await leave();
    await expect(prompt).toHaveAccessibleName(heading);
    await expect(prompt.getByRole('button', { name: 'Cancel' })).toBeFocused();
    await cancel();
    await expect(paused).toBeVisible();
    expect(await player.evaluate(LOOT)).toBe(60);
  }

  await dropMod();
  await expect(prompt).toBeVisible();
  await tap(PAD.down);
  await tap(PAD.choose);
  await expect(page.getByRole('region', { name: 'Briefing' })).toContainText('A namesake.');
  await player.choose('Continue The Cell, another level of this name');
  await expect(paused).toBeVisible();
  expect([await player.evaluate(LOOT), await holdsTab()]).toEqual([60, false]);
  await player.choose('Start again');
  await player.until(['==', LOOT, 0]);
});

test('the list and the prompt can be read in a small window, with the largest text too', async ({ page, player }) => {
  await player.play({ ...LEVEL, name: 'The Counting House' });
  await player.ticks(5);
  await page.keyboard.press('F5');
  await steal(page, player);
  await page.keyboard.press('Escape');
  await player.choose('Saves');
  await player.choose('Export this game');
  await page.getByLabel('Name').press('Enter');
  const rows = page.getByRole('listitem');
  await expect(rows).toHaveCount(2);
  for (const size of ['1', '1.6']) {
    await page.evaluate((to) => document.documentElement.style.setProperty('--text-size', to), size);
    await rows.last().scrollIntoViewIfNeeded();
    for (const part of await page.locator('.saves :is(h3, li p, button)').all())
      await expect(part).toBeInViewport({ ratio: 0.95 });
  }
  await rows.first().getByRole('button', { name: 'Delete' }).click();
  await player.choose('Delete for good');
  await expect(rows).toHaveCount(1);
  await player.choose('Load');
  await expect(page.getByRole('alertdialog')).toBeVisible();
  for (const part of await page.getByRole('alertdialog').locator('h1, p, button').all())
    await expect(part).toBeInViewport({ ratio: 0.95 });
});

test('the title remembers a win', async ({ page, player }) => {
  const objectives = { loot: { text: 'Steal it.', take: 'prize' } };
  const body = JSON.stringify({ format: 1, ...LEVEL, objectives });
  await page.route('**/levels/*.json', (route) => route.fulfill({ contentType: 'application/json', body }));
  await page.goto('/?level=counting-house');
  await player.choose('Click to begin');
  await expect(page.locator('.prompt')).toHaveText('F goblet');
  await page.keyboard.press('KeyF');
  await expect(page.getByRole('region', { name: 'Won' })).toBeVisible();
  await player.openTitle();
  await expect(page.getByRole('button', { name: /^The Counting House won in \d:\d\d$/ })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Begin', exact: true })).toBeVisible();
});

test('under play, a quicksave outlasts the port, and asks before it undoes an edit', async ({ page, player }) => {
  const folder = folderWith({ 'level.json': { format: 1, ...LEVEL, vars: { draft: 1 } } });
  const [first, second] = [await servePlay(folder), await servePlay(folder)];
  await page.goto(first);
  await player.choose('Click to begin');
  await page.keyboard.down('KeyD');
  await player.until(['>', ['get', '$player', 'Position.x'], 1]);
  await page.keyboard.up('KeyD');
  await page.keyboard.press('F5');
  await expect(page.getByRole('status')).toHaveText('Quicksaved.');

  await writeFile(join(folder, 'level.json'), JSON.stringify({ format: 1, ...LEVEL, vars: { draft: 2 } }));
  await page.goto(second);
  await expect(page.getByRole('button', { name: 'Continue The Cell, another version' })).toBeVisible();
  await page.keyboard.press('F9');
  await player.choose('Restart this version');
  await expect(page.getByRole('status')).toHaveText('Restarted where you saved.');
  expect(await player.evaluate(['var', 'draft'])).toBe(2);
  expect(await player.evaluate(['get', '$player', 'Position.x'])).toBeGreaterThan(1);
  await page.keyboard.press('F9');
  await player.choose('Load the saved version');
  await player.until(['==', ['var', 'draft'], 1]);
});
