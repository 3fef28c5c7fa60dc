import { expect } from '@playwright/test';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { triangleGlb } from './glb.ts';
import { CELL, test } from './player.ts';

const start = { is: 'PlayerStart', at: [0, 0, 2] };
const jsonOf = (keys) => strToU8(JSON.stringify({ format: 1, ...keys }));

/** Drags a real file onto the page. */
async function drop(page, name, bytes) {
  const file = test.info().outputPath(name);
  writeFileSync(file, bytes);
  const browser = await page.context().newCDPSession(page);
  const drag = { x: 100, y: 100, data: { items: [], files: [file], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver']) await browser.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(page.getByText('Drop a level')).toBeVisible();
  await browser.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
}

test('a dropped zip with a glTF model is played, and a bad drop stops nothing', async ({ page, player }) => {
  await player.play({ rooms: CELL, entities: { start } });
  await player.ticks(5);
  const dark = await player.brightness();
  const sail = { is: 'Object', at: [0, 0, 0], props: { Model: { asset: 'sail' } } };
  const mod = {
    'Sail/sail.json': jsonOf({ name: 'The Sail', use: ['art/art.json'], rooms: CELL, entities: { start, sail } }),
    'Sail/art/art.json': jsonOf({ models: { sail: { file: 'sail.glb' } } }),
    '__MACOSX/Sail/._sail.json': Uint8Array.of(0, 5, 22, 7),
  };

  await drop(page, 'half.zip', zipSync(mod).slice(0, 200));
  await expect(page.locator('#notice')).toContainText('“half.zip” cannot be played. The zip is damaged');
  await drop(page, 'bare.zip', zipSync(mod));
  await expect(page.getByRole('alert')).toContainText('Cannot read sail.glb: there is no such file.');
  await player.ticks(5);

  await drop(page, 'sail.zip', zipSync({ ...mod, 'Sail/art/sail.glb': triangleGlb([1, 1, 1]) }));
  await expect(page.getByRole('heading', { name: 'The Sail' })).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await player.choose('Click to begin');
  await player.ticks(5);
  expect(await player.brightness()).toBeGreaterThan(dark + 40);

  await drop(page, 'plain.json', jsonOf({ name: 'Plain', rooms: CELL, entities: { start } }));
  await expect(page.getByRole('heading', { name: 'Plain' })).toBeVisible();
});

test('F2 edits the mod that is running, and shows the errors of a drop over itself', async ({ page, player }) => {
  const mod = (about) =>
    zipSync({
      'Mod/level.json': jsonOf({ name: 'Mod', about, rooms: CELL, entities: { start } }),
      '.hidden': strToU8(''),
    });
  const field = (label) => page.getByLabel(label, { exact: true });
  const dropAndEdit = async (about) => {
    await drop(page, 'mod.zip', mod(about));
    await expect(page.getByRole('button', { name: 'Click to begin' })).toBeVisible();
    await expect(page.getByText(about, { exact: true })).toBeVisible();
    await page.keyboard.press('F2');
    await expect(field('about')).toHaveValue(about);
  };
  await player.open({ rooms: CELL, entities: { start } });
  await expect(page.getByRole('button', { name: 'Click to begin' })).toBeVisible();
  await dropAndEdit('First');
  await field('name').fill('Typed as it closed');
  await dropAndEdit('Second');
  await expect(page.getByRole('alert')).toContainText('unsaved work on another version');
  await page.getByRole('button', { name: 'Later' }).click();

  await field('name').fill('Renamed');
  await page.keyboard.press('Shift+F2');
  await expect(field('name')).toBeHidden();
  await page.keyboard.press('F2');
  await expect(field('name')).toHaveValue('Renamed');
  const download = page.waitForEvent('download');
  await page.keyboard.press('Control+s');
  const files = unzipSync(readFileSync(await (await download).path()));
  expect(Object.keys(files).toSorted()).toEqual(['.hidden', 'Mod/level.json']);
  expect(JSON.parse(strFromU8(files['Mod/level.json']))).toMatchObject({ name: 'Renamed', about: 'Second' });

  await drop(page, 'broken.json', jsonOf({ entities: { thing: { is: 'Troch' } } }));
  await expect(page.locator('#faults')).toContainText('There is no type "Troch"');
  // The click lands only if nothing covers the panel.
  await page.getByRole('button', { name: 'Dismiss' }).click({ timeout: 20_000 });
  await expect(page.locator('#faults')).toBeEmpty();
});

test("markup in a level's text stays text", async ({ page, player }) => {
  const marked = (what) => `<img src=x onerror=alert(1)><q>${what}</q>`;
  const expectText = async (...parts) => {
    for (const what of parts) await expect(page.getByText(marked(what)).first()).toBeVisible();
    await expect(page.locator('img[src=x], q')).toHaveCount(0);
  };
  const ask = { do: 'ask', text: marked('question'), options: [{ text: marked('option') }, { text: 'No.' }] };
  await player.open({
    name: marked('name'),
    about: marked('about'),
    rooms: { ...CELL, niche: { min: [3, 0, 1], max: [5, 3, 3] } },
    entities: {
      start,
      letter: {
        is: 'Signboard',
        at: [0, 1.6, 1],
        props: { Label: { text: marked('label') }, Writing: { text: marked('letter') } },
      },
    },
    events: {
      greet: {
        when: [{ trigger: 'start' }],
        effects: [{ do: 'after', seconds: 0.1, effects: [{ do: 'say', target: '$player', text: marked('speech') }] }],
      },
      ask: { when: [{ trigger: 'entered', room: 'niche' }], effects: [ask] },
    },
    objectives: { wait: { text: marked('objective'), done: false } },
  });
  await expectText('name', 'about', 'objective');
  await player.choose('Click to begin');
  await expectText('speech', 'label');
  await page.keyboard.press('KeyF');
  await expectText('letter');
  await page.keyboard.down('KeyD');
  await expectText('question', 'option');
  await drop(page, 'broken.json', jsonOf({ entities: { thing: { is: marked('problem') } } }));
  await expectText('problem');
});

test('the build plays from a sub-path, and asks for nothing outside it', async ({ page, player }) => {
  const folder = '/games/my%20thief/';
  const site = sirv('dist');
  const strays = [];
  const server = createServer((request, response) => {
    if (!request.url.startsWith(folder)) strays.push(request.url);
    request.url = request.url.slice(folder.length - 1);
    site(request, response);
  }).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    await page.goto(`http://127.0.0.1:${server.address().port}${folder}?level=workshop`);
    await player.choose('Click to begin');
    await player.ticks(5);
    await page.keyboard.down('KeyV');
    await expect(page.locator('#glass')).toContainText('If you ');
    expect(await page.evaluate(() => document.fonts.check('1em Alegreya'))).toBe(true);
    expect(strays).toEqual([]);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
