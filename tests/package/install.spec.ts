import { expect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DEFAULT_KEYS } from '../../src/ui/input/actions.ts';
import { test } from '../browser/player.ts';
import { folderWith, removeFolders } from '../cli/folders.ts';
import { serve, stopServing } from '../cli/playing.ts';

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const commandIn = (folder) => join(folder, 'node_modules/.bin/lampblack');

function packed() {
  const folder = folderWith();
  run('.', 'npm', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

/** Makes a git repository of the working tree, and returns its URL. npm cannot clone from a path with a space in it. */
function repository() {
  const folder = test.info().outputPath('repository');
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter(existsSync)) cpSync(file, join(folder, file));
  run(folder, 'git', 'init');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'All');
  return `git+${pathToFileURL(folder).href}`;
}

function install(source) {
  const folder = folderWith({ 'package.json': { type: 'module' } });
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', source);
  return folder;
}

async function startAndPlay(folder, page, player) {
  const lampblack = (...args) => run(folder, commandIn(folder), ...args);
  lampblack('new', 'my mod');
  expect(lampblack('check', 'my mod/level.json')).toBe('');
  expect(lampblack('run', 'my mod/scenario.json')).toMatch(/^ok my mod\/scenario\.json ticks=/);
  await page.goto(await serve(commandIn(folder), ['play', 'my mod/level.json', '--port', '0', '--no-open'], folder));
  await player.choose('Click to begin');
  await player.ticks(5);
  expect(await player.evaluate(['exists', 'watchman'])).toBe(true);
}

test.afterEach(stopServing);
test.afterAll(removeFolders);

test('installed from a git URL, it starts, checks, runs and plays a mod', async ({ page, player }) => {
  test.slow();
  await startAndPlay(install(repository()), page, player);
});

test.describe('installed from `npm pack`', () => {
  let folder;
  test.beforeAll(() => {
    folder = install(packed());
  });

  test('it starts, checks, runs and plays a mod, and brings one other package', async ({ page, player }) => {
    const packages = readdirSync(join(folder, 'node_modules')).filter((name) => /^\w/.test(name));
    expect(packages).toEqual(['esbuild', 'lampblack']);
    await startAndPlay(folder, page, player);
  });

  test("the manual's plugin has types, and works in Node, the page and the prediction worker", async ({
    page,
    player,
  }) => {
    const [, plugin, level] = /```ts\n(.*?)```.*?```json\n(.*?)```/s.exec(
      readFileSync('docs/modding/plugins.md', 'utf8'),
    );
    const warmed = ['==', ['get', 'ham', 'Warmth.degrees'], 15];
    const files = {
      'warmth.ts': plugin,
      'misuse.ts': "import { field } from 'lampblack';\n// @ts-expect-error\nfield.number('warm', 'Now.');",
      'kitchen.json': level,
      'test.json': JSON.stringify({ format: 1, level: 'kitchen.json', steps: [{ wait: 1 }, { expect: warmed }] }),
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const strictly = ['--noEmit', '--strict', '--module', 'nodenext'];
    run(folder, resolve('node_modules/.bin/tsc'), ...strictly, 'warmth.ts', 'misuse.ts');
    expect(run(folder, 'node', '-e', "import('lampblack').then((api) => console.log(...Object.keys(api)))")).toBe(
      'arg defineEffect definePropagator defineProperty field positionOf\n',
    );

    const withPlugin = (...args) => run(folder, commandIn(folder), ...args, '--plugin', 'warmth.ts');
    expect(() => run(folder, commandIn(folder), 'check', 'kitchen.json')).toThrow();
    expect(withPlugin('check', 'kitchen.json')).toBe('');
    expect(withPlugin('run', 'test.json', '--reload-every', '0.2')).toMatch(/^ok /);
    expect(withPlugin('schema')).toContain('Raises the warmth of the target.');

    const play = ['play', 'kitchen.json', '--port', '0', '--no-open', '--plugin', 'warmth.ts'];
    await page.goto(await serve(commandIn(folder), play, folder));
    await player.choose('Click to begin');
    await player.until(warmed);
    await page.keyboard.down(DEFAULT_KEYS.glass[0]);
    await expect(page.locator('#glass')).toContainText('If you keep still');
  });
});
