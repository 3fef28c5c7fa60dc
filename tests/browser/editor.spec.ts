import { expect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, removeFolders } from '../cli/folders.ts';
import { serve, stopServing } from '../cli/playing.ts';
import { CELL, test } from './player.ts';

const WINDOW = { width: 960, height: 600 };
/** The plan starts with the origin in the middle of the window, at 40 pixels a metre. */
const pixelAt = (x, z): [number, number] => [WINDOW.width / 2 + 40 * x, WINDOW.height / 2 + 40 * z];

test.use({ viewport: WINDOW });
test.afterEach(stopServing);
test.afterAll(removeFolders);

function editorActions(page) {
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  const click = (x, z) => page.mouse.click(...pixelAt(x, z));
  return {
    inspector,
    click,
    drag: async (from, to) => {
      await page.mouse.move(...pixelAt(...from));
      await page.mouse.down();
      await page.mouse.move(...pixelAt(...to), { steps: 2 });
      await page.mouse.up();
    },
    pick: async (name) => {
      await page.getByRole('searchbox').click({ clickCount: 3 });
      await page.keyboard.type(`${name}\n`);
    },
    type: async (label, text) => {
      await inspector.getByLabel(label, { exact: true }).click({ clickCount: 3 });
      await page.keyboard.type(`${text}\n`);
    },
  };
}

async function edit(page, folder, ...more) {
  const command = ['run', '-s', 'lampblack', '--', 'play', folder, '--port', '0', '--no-open', ...more];
  await page.goto(`${await serve('npm', command)}?edit`);
  await expect(page.getByRole('group', { name: 'Tools' })).toBeVisible({ timeout: 60_000 });
}

test('a level is made from nothing, played and saved, by mouse and keys alone', async ({ page, player }) => {
  const folder = folderWith({ 'level.json': '{\n  "format": 1,\n}\n' });
  await edit(page, folder);
  const { click, drag, pick, type, inspector } = editorActions(page);

  await page.keyboard.press('2');
  await drag([-6, -2], [-0.2, 2]);
  await drag([0.2, -2], [4, 2]);
  await page.keyboard.press('1');
  await drag([4, 0], [5, 0]);
  await expect(inspector.getByLabel('max x')).toHaveValue('5');

  await pick('Doorway');
  await page.keyboard.press('r');
  await click(0, 0);
  await page.keyboard.press('r');
  for (const [name, ...places] of [
    ['Lever', [-0.5, 1.2]],
    ['Torch', [-3, -1.7]],
    ['Guard', [2, 1.4]],
    ['Waypoint', [4, 1.4], [4, -1.4]],
  ] as const) {
    await pick(name);
    for (const [x, z] of places) await click(x, z);
  }
  await page.keyboard.press('6');
  for (const place of [
    [-0.3, 1.2],
    [0, 0],
    [-0.3, 1.2],
    [-3, -1.9],
  ])
    await click(...place);
  await pick('Patrol');
  await page.keyboard.down('Shift');
  for (const place of [
    [2, 1.4],
    [4, 1.4],
    [4, -1.4],
    [4, 1.4],
  ])
    await click(...place);
  await page.keyboard.up('Shift');

  await page.keyboard.press('1');
  await click(-3, -1.9);
  await type('Name', 'flame');
  // The arrows step a number, and do not reach the level behind the field.
  await inspector.getByLabel('pitch', { exact: true }).click();
  for (const pitch of ['1', '2']) {
    await page.keyboard.press('ArrowUp');
    await expect(inspector.getByLabel('pitch', { exact: true })).toHaveValue(pitch);
  }
  await page.keyboard.down('Shift');
  await click(-0.3, 1.2);
  await page.keyboard.up('Shift');
  await inspector.getByRole('button', { name: 'Give all this pitch' }).click();
  await page.getByRole('button', { name: 'Graph' }).click();
  await expect(page.getByRole('region', { name: 'Graph' }).getByRole('button')).toHaveText([
    /^lever/,
    /^doorway\.door/,
    /^flame/,
  ]);
  await page.getByRole('button', { name: 'Problems' }).click();
  await expect(page.getByText('No problems.')).toBeVisible({ timeout: 30_000 });

  // The middle of the plan is where the player will stand.
  await page.mouse.move(...pixelAt(-1.4, 1));
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(...pixelAt(0, 0));
  await page.mouse.up({ button: 'right' });
  await page.keyboard.press('F2');
  await expect(inspector).toBeHidden();
  await player.until(['>', ['time'], 0.2]);
  expect(await player.position('$player')).toEqual([expect.closeTo(-1.4), expect.closeTo(0), expect.closeTo(1)]);
  player.followMouse(pixelAt(0, 0));
  await player.lookAt(await player.position('lever'));
  await page.keyboard.press('f');
  await player.until(['>', ['get', 'doorway.door', 'Door.open'], 0.2]);
  await player.until(['>', ['get', 'guard', 'Position.x'], 3]);

  await page.keyboard.press('F2');
  await expect(inspector).toBeVisible();
  await page.keyboard.press('Control+s');
  await expect(page.getByText('Saved.')).toBeVisible();
  const file = join(folder, 'level.json');
  for (const command of [['check'], ['fmt', '--check']])
    expect(execFileSync('npm', ['run', '-s', 'lampblack', '--', ...command, file]).toString()).toBe('');
  expect(readFileSync(file, 'utf8')).toContain('"links": { "Controls": ["doorway.door", "flame"] }');
  expect(readFileSync(file, 'utf8').match(/"pitch": 2/g)).toHaveLength(2);
});

const WARMTH = `import { defineProperty, field } from 'lampblack';
export default {
  properties: [defineProperty({ name: 'Warmth', help: 'How warm.', fields: { degrees: field.number(15, 'Now.') } })],
};`;

test('declared properties are edited, a stimulus is tried, and no work is lost to a closed tab or the disk', async ({
  page,
  player,
}) => {
  const level = {
    format: 1,
    rooms: CELL,
    properties: { Cargo: { tons: 2 } },
    types: {
      Bale: { is: 'HayBale', with: ['Marked'], props: { Cargo: { tons: 3 }, Warmth: {} } },
      Marked: { is: 'Meta' },
    },
    entities: { bale: { is: 'Bale', at: [0, 0, 0] }, lost: { is: 'Crate', at: [9, 0, 9] } },
  };
  const folder = folderWith({ 'level.json': level, 'warmth.ts': WARMTH });
  const onDisk = () => JSON.parse(readFileSync(join(folder, 'level.json'), 'utf8'));
  await edit(page, folder, '--plugin', join(folder, 'warmth.ts'));
  const { pick, type, inspector } = editorActions(page);

  await page.getByRole('button', { name: 'Problems' }).click();
  await page.getByRole('button', { name: /is inside a wall/ }).click({ timeout: 30_000 });
  await expect(inspector.getByLabel('Name', { exact: true })).toHaveValue('lost');
  await page.keyboard.press('Delete');

  await page.getByRole('button', { name: 'Things' }).click();
  await pick('bale');
  await inspector.getByRole('button', { name: 'Cargo Bale' }).click();
  await inspector.getByRole('button', { name: 'Warmth Bale' }).click();
  await expect(inspector.getByLabel('tons')).toHaveValue('3');
  await expect(inspector.getByRole('group').filter({ hasText: 'Metaproperties' })).toContainText(
    /later ones\.1\. MarkedBale/,
  );
  await type('tons', '7');
  await type('degrees', '40');
  await inspector.getByRole('button', { name: 'Reset tons' }).click();
  await expect(inspector.getByLabel('tons')).toHaveValue('3');

  await page.keyboard.press('7');
  await pick('Fire');
  await page.mouse.click(...pixelAt(0, 0));
  await expect(inspector).toContainText('bale caught fire');
  await page.keyboard.press('Escape');

  await page.reload();
  await expect(page.getByText('Your unsaved work is back.')).toBeVisible({ timeout: 60_000 });
  writeFileSync(join(folder, 'level.json'), JSON.stringify({ ...level, name: 'Theirs' }));
  await expect(page.getByRole('alert')).toContainText('has changed on disk');
  await page.keyboard.press('Control+s');
  await player.frames(5);
  expect(onDisk().name).toBe('Theirs');
  await page.getByRole('button', { name: 'Overwrite' }).click();
  await expect(page.getByText('Saved.')).toBeVisible();
  expect(onDisk()).toEqual({
    ...level,
    entities: { bale: { ...level.entities.bale, props: { Warmth: { degrees: 40 } } } },
  });
});

test('typed text survives a closed tab, and the game follows the disk while work is unsaved', async ({
  page,
  player,
}) => {
  const level = { format: 1, use: ['lib.json'], rooms: CELL, entities: { start: { is: 'PlayerStart' } } };
  const scenario = (id) => ({ format: 1, level: '../level.json', steps: [{ lookAt: id }] });
  const library = (draft) => JSON.stringify({ format: 1, vars: { draft } });
  const folder = folderWith({ 'level.json': level, 'lib.json': library(1), 'tests/look.json': scenario('start') });
  const onDisk = (file) => JSON.parse(readFileSync(join(folder, file), 'utf8'));
  const closing = await page.context().newPage();
  await edit(closing, folder);
  await page.goto(closing.url());
  const { inspector, pick } = editorActions(page);
  await expect(inspector).toBeVisible();
  await closing.getByLabel('about', { exact: true }).pressSequentially('Half a thought');
  await closing.evaluate(() => new Promise(requestAnimationFrame));
  await closing.close();
  await expect(async () => {
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect(page.getByRole('alert')).toContainText('from another tab', { timeout: 3000 });
  }).toPass({ timeout: 60_000 });
  await page.getByRole('button', { name: 'Open it' }).click();
  await expect(inspector.getByLabel('about', { exact: true })).toHaveValue('Half a thought');

  await page.getByRole('button', { name: 'Things' }).click();
  await pick('start');
  const name = inspector.getByLabel('Name', { exact: true });
  await name.fill('cell');
  await page.keyboard.press('Control+s');
  await expect(page.getByText('The name "cell" is taken.')).toBeVisible();
  await expect(name).toHaveValue('cell');
  await name.fill('way-in');
  await page.keyboard.press('Shift+F2');
  await expect(inspector).toBeHidden();

  writeFileSync(join(folder, 'lib.json'), library(2));
  await expect(page.locator('#notice')).toContainText("Reloaded, with the editor's unsaved work.");
  expect(await player.evaluate(['var', 'draft'])).toBe(2);
  expect(await player.position('way-in')).toEqual([0, 0, 0]);
  writeFileSync(join(folder, 'level.json'), JSON.stringify({ ...level, name: 'Theirs' }));
  await expect(page.locator('#notice')).toContainText('level.json changed on disk, but was not reloaded');
  await page.keyboard.press('F2');
  await page.getByRole('button', { name: 'Overwrite' }).click();
  await expect(page.getByText('Saved.', { exact: true })).toBeVisible();
  expect(onDisk('level.json')).toMatchObject({ about: 'Half a thought', entities: { 'way-in': {} } });
  expect(onDisk('tests/look.json')).toEqual(scenario('way-in'));
});

test('on a static site, the editor is fetched only when it is asked for, and saving is a download', async ({
  page,
  player,
}) => {
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await player.play({ rooms: CELL, entities: { start: { is: 'PlayerStart' } } });
  await player.ticks(2);
  expect(asked.filter((url) => /editor|checker/.test(url))).toEqual([]);
  await page.keyboard.press('Escape');
  await player.choose('Edit the level');
  await editorActions(page).type('name', 'Mine');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  expect(JSON.parse(readFileSync(await (await download).path(), 'utf8'))).toMatchObject({ name: 'Mine', rooms: CELL });
  expect(asked.filter((url) => /editor/.test(url))).not.toEqual([]);
});

test('an outline is drawn, reshaped and turned with its contents, and a crossed one is refused', async ({ page }) => {
  const folder = folderWith({ 'level.json': '{\n  "format": 1,\n}\n' });
  await edit(page, folder);
  const { click, drag, pick, inspector } = editorActions(page);
  await page.getByRole('button', { name: 'outline' }).click();
  for (const [x, z] of [
    [-4, -2],
    [2, -2],
    [3, 3],
    [2, 2],
    [-4, 2],
  ]) {
    await click(x, z);
    if (x === 3) await page.keyboard.press('Backspace');
  }
  await click(-4, -2);
  await expect(inspector.getByLabel('outline 3 z')).toHaveValue('2');
  await page.keyboard.press('1');
  await drag([2, 0], [4, 0]);
  await expect(inspector.getByLabel('outline 3 x')).toHaveValue('4');
  await drag([4, 0], [-5, 0]);
  await expect(page.getByText('The outline would cross itself, so it stays as it was.')).toBeVisible();
  await pick('Crate');
  await click(-3, 1);
  await page.keyboard.press('1');
  await click(0, 1);
  // The turning handle stands 31.5 pixels north of the room.
  await drag([0, -2.8], [-2.8, 0]);
  await expect(inspector.getByLabel('outline 1 z')).toHaveValue('4');
  await page.keyboard.press('Control+s');
  await expect(page.getByText('Saved.')).toBeVisible();
  const text = readFileSync(join(folder, 'level.json'), 'utf8');
  expect(text).toContain('"room": { "outline": [[-2, 4], [-2, -2], [0, -4], [2, -2], [2, 4]], "y": [0, 3] },');
  expect(text).toContain('"crate": { "is": "Crate", "at": [1, 0, 3], "yaw": 90 },');
});
