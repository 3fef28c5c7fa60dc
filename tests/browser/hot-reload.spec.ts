import { expect } from '@playwright/test';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { levelsPlugin } from '../../src/cli/serve/vite-plugin.ts';
import { folderWith, removeFolders } from '../cli/folders.ts';
import { serve, stopServing } from '../cli/playing.ts';
import { triangleGlb } from './glb.ts';
import { CELL, test } from './player.ts';

const start = { is: 'PlayerStart', at: [0, 0, 2] };
const torch = { is: 'Torch', at: [0, 2, -1] };
const levelOf = (draft, more = {}) => ({ format: 1, rooms: CELL, vars: { draft }, entities: { start }, ...more });
const isDraft = (draft) => ['==', ['var', 'draft'], draft];

/** Saves as many text editors do: it writes a temporary file, and renames that over the real one. */
function save(folder, file, content) {
  const isRaw = typeof content === 'string' || content instanceof Uint8Array;
  writeFileSync(join(folder, 'draft.tmp'), isRaw ? content : JSON.stringify(content, null, 2));
  renameSync(join(folder, 'draft.tmp'), join(folder, file));
}

async function play(page, folder) {
  await page.goto(await serve('npm', ['run', '-s', 'lampblack', '--', 'play', folder, '--port', '0', '--no-open']));
}

test.afterEach(stopServing);
test.afterAll(removeFolders);

test('a saved edit reaches the running game, and the player stays in place', async ({ page, player }) => {
  const folder = folderWith({ 'level.json': levelOf(1) });
  await play(page, folder);
  await player.choose('Click to begin');
  await page.keyboard.press('KeyC');
  await page.keyboard.down('KeyD');
  await player.until(['>', ['get', '$player', 'Position.x'], 0.5]);
  await page.keyboard.up('KeyD');
  await player.lookAt([0, 1, -4]);
  await player.ticks(20);
  const fields = ['Position.x', 'Position.y', 'Position.z', 'Head.yaw', 'Head.pitch', 'Shape.height'];
  const stance = () => Promise.all(fields.map((field) => player.evaluate(['get', '$player', field])));
  const [before, dark] = [await stance(), await player.brightness()];

  save(folder, 'level.json', levelOf(2, { entities: { start, torch } }));
  await player.until(isDraft(2));
  await player.ticks(20);
  expect(await stance()).toEqual(before.map((value) => expect.closeTo(value, 4)));
  expect(await player.brightness()).toBeGreaterThan(dark + 5);
  expect(await page.evaluate(() => document.pointerLockElement !== null)).toBe(true);

  await page.keyboard.press('Escape');
  const { about, run } = await player.exportRecording();
  expect(run).toContain(/hash=\w{16}$/.exec(about)[0]);

  save(
    folder,
    'level.json',
    levelOf(3, {
      rooms: { cell: { min: [-3, 0, -9], max: [3, 3, -5] } },
      entities: { start: { ...start, at: [0, 0, -7] } },
    }),
  );
  await expect(page.locator('#notice')).toContainText('There is no room where you stood');
  await expect(page.getByRole('heading', { name: 'Paused' })).toBeVisible();
  expect(await player.position('$player')).toEqual([0, 0, -7]);
});

test('a broken edit shows its errors, and the last good level plays on', async ({ page, player }) => {
  const folder = folderWith({ 'level.json': '{ "format": 1,, }' });
  await play(page, folder);
  const alert = page.getByRole('alert');
  await expect(alert).toContainText('level.json:1:15');
  save(folder, 'level.json', levelOf(1));
  await player.choose('Click to begin');

  save(folder, 'level.json', '{\n  "format": 1,\n  "entities": { "<img src=x>": { "is": "Troch" } }\n}');
  await expect(alert).toContainText('level.json:3:40: There is no type "Troch".');
  await expect(alert.locator('pre')).toContainText('<img src=x>');
  await player.ticks(10);
  expect(await player.evaluate(isDraft(1))).toBe(true);

  const playedFor = await player.evaluate(['time']);
  save(folder, 'level.json', levelOf(1));
  await expect(alert).toHaveCount(0);
  expect(await player.evaluate(['time'])).toBeGreaterThanOrEqual(playedFor);

  await page.keyboard.press('Escape');
  save(folder, 'level.json', '{');
  await expect(alert).toBeVisible();
  await player.frames(2);
  await page.keyboard.press('Escape');
  await expect(alert).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'Paused' })).toBeVisible();
});

test('under `npm start`, a library and a model are followed too', async ({ page, player }) => {
  const sail = { is: 'Object', at: [0, 0, 0], props: { Model: { asset: 'sail' } } };
  const library = (draft) => ({ format: 1, vars: { draft }, models: { sail: { file: 'sail.glb' } } });
  const folder = folderWith({
    'mod.json': { format: 1, use: ['lib.json'], rooms: CELL, entities: { start, sail } },
    'lib.json': library(1),
    'sail.glb': triangleGlb([0, 0, 0]),
  });
  const vite = await createServer({
    configFile: false,
    logLevel: 'error',
    cacheDir: test.info().outputPath('vite'),
    plugins: [levelsPlugin(folder)],
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  try {
    await page.goto(`${(await vite.listen()).resolvedUrls.local[0]}?level=mod`);
    await player.choose('Click to begin');
    writeFileSync(join(folder, 'lib.json'), JSON.stringify(library(2)));
    await player.until(isDraft(2));
    await player.ticks(5);
    const dark = await player.brightness();
    save(folder, 'sail.glb', triangleGlb([1, 1, 1]));
    await expect.poll(() => player.brightness()).toBeGreaterThan(dark + 40);
  } finally {
    await page.goto('about:blank');
    await vite.close();
  }
});
