import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { loadPlugins } from '../../src/cli/plugins.ts';
import { findLevel } from '../../src/cli/serve/play.ts';
import { UsageError } from '../../src/cli/usage-error.ts';
import { checkFile } from '../../src/content/check.ts';
import { VOCABULARY } from '../../src/game/vocabulary.ts';
import { folderWith, removeFolders } from './folders.ts';

afterAll(removeFolders);

function lampblack(cwd, ...args) {
  const command = ['--prefix', resolve('.'), 'run', '-s', 'lampblack', '--', ...args];
  const { status, stdout, stderr } = spawnSync('npm', command, { cwd, encoding: 'utf8' });
  return { status, printed: stdout + stderr };
}

const read = (folder, file) => readFileSync(join(folder, file), 'utf8');

test('a new mod has no problem, is in the canonical layout, and is won by its scenario', () => {
  const folder = folderWith();
  expect(lampblack(folder, 'new', 'my mod').status).toBe(0);
  const mod = join(folder, 'my mod');
  expect(lampblack(mod, 'check', 'level.json', 'scenario.json')).toEqual({ status: 0, printed: '' });
  expect(lampblack(mod, 'fmt', '--check', 'level.json', 'scenario.json')).toEqual({ status: 0, printed: '' });
  expect(lampblack(mod, 'run', 'scenario.json').printed).toMatch(/^ok scenario\.json ticks=\d+ hash=\w+\n$/);
  for (const file of ['level.json', 'scenario.json'])
    expect(JSON.parse(read(mod, /"\$schema": "(.*?)"/.exec(read(mod, file))[1]))).toHaveProperty('$schema');
});

test('`new` writes nothing where one of its files is there already', () => {
  const folder = folderWith({ 'scenario.json': 'mine' });
  const { status, printed } = lampblack(folder, 'new', '.');
  expect([status, readdirSync(folder), read(folder, 'scenario.json')]).toEqual([2, ['scenario.json'], 'mine']);
  expect(printed).toContain('scenario.json is there already');
});

test('`fmt` rewrites what it can, and leaves a broken file as it was', () => {
  const files = { 'a.json': '{"format":1 "name":"A"}', 'b.json': '// Kept.\r\n{"name":"B","format":1}' };
  const folder = folderWith(files);
  expect(lampblack(folder, 'fmt', '--check', 'b.json').status).toBe(1);
  expect(read(folder, 'b.json')).toBe(files['b.json']);
  expect(lampblack(folder, 'fmt', 'a.json', 'b.json')).toEqual({
    status: 1,
    printed: 'a.json:1:13: error: A comma is missing before this.\n',
  });
  expect(read(folder, 'a.json')).toBe(files['a.json']);
  expect(read(folder, 'b.json')).toBe('// Kept.\r\n{\r\n  "format": 1,\r\n  "name": "B",\r\n}\r\n');
  expect(readdirSync(folder)).toEqual(['a.json', 'b.json']);
});

test.each([
  ['export default {', 'plugin.ts:1:16'],
  ['export const effects = [];', 'Its default export must be an object that lists what it adds'],
  ['export default { effect: [] };', 'It exports "effect"'],
  ['export default { effects: [undefined] };', 'must be a list of'],
  ["export default { effects: [{ name: 'new' }, { name: 'damage' }] };", '"damage" is declared twice.'],
  ["import 'node:fs'; export default {};", 'Could not resolve "node:fs"'],
])('the plugin `%s` is refused with its cause', async (code, cause) => {
  const file = join(folderWith(), 'plugin.ts');
  writeFileSync(file, code);
  await expect(loadPlugins([file])).rejects.toThrow(cause);
  expect(VOCABULARY.effects.has('new')).toBe(false);
});

test('a level follows a link within its folder, and none that leads out', () => {
  const library = { format: 1, types: { Secret: { is: 'Object' } } };
  const folder = folderWith({
    'outside.json': library,
    'mod/inside.json': library,
    'mod/in.json': { format: 1, use: ['near.json'] },
    'mod/out.json': { format: 1, use: ['far.json'] },
  });
  symlinkSync('inside.json', join(folder, 'mod/near.json'));
  symlinkSync('../outside.json', join(folder, 'mod/far.json'));
  const { status, printed } = lampblack(folder, 'check', 'mod/in.json', 'mod/out.json');
  expect(status).toBe(1);
  expect(printed).toMatch(
    /^mod.out\.json:1:\d+: error: Cannot read .*far\.json: it lies outside the level's folder\.\n$/,
  );
});

test.each([
  ['none.json', 'there is no such file.'],
  ['mod/a.json/level.json', 'there is no such file.'],
  ['mod', 'it is a folder. Name a file in it.'],
])('the path %s is refused in plain words', async (inner, cause) => {
  const path = join(folderWith({ 'mod/a.json': { format: 1 } }), inner);
  expect(await checkFile(disk, path)).toMatchObject([{ message: `Cannot read ${path}: ${cause}` }]);
  expect(() => findLevel(path)).toThrow(UsageError);
});
