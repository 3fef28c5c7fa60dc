import { chmodSync, cpSync, readFileSync, readdirSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { join, sep } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { check } from '../../src/cli/check.ts';
import { disk } from '../../src/cli/disk.ts';
import { fmt } from '../../src/cli/fmt.ts';
import { startMod } from '../../src/cli/new.ts';
import { run } from '../../src/cli/run.ts';
import { SCHEMAS, schemaText, writeSchema } from '../../src/cli/schemas.ts';
import { gameServer, openLevel } from '../../src/cli/serve/play.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { writeSave } from '../../src/content/save/save-file.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { rawZip } from '../content/zips.ts';
import { folderWith, removeFolders } from './folders.ts';

afterAll(removeFolders);

/** Runs a command in this process, on paths in a folder. The folder is left out of what it printed. */
async function command(act, folder, paths, options = {}) {
  const lines = [];
  for (const stream of ['log', 'error']) vi.spyOn(console, stream).mockImplementation((line) => lines.push(line));
  try {
    await act(
      paths.map((path) => `${folder}/${path}`),
      options,
    );
    const printed = lines.map((line) => line.replaceAll(folder + sep, '').replaceAll(sep, '/'));
    return { status: process.exitCode ?? 0, printed };
  } finally {
    process.exitCode = undefined;
  }
}

const CLEAN = { status: 0, printed: [] };
const read = (folder, file) => readFileSync(join(folder, file), 'utf8');
const contents = (folder, files) => files.map((file) => read(folder, file));

/** The library needs a type of the level's, so it cannot load alone. */
const MOD = {
  'level.json': { format: 1, use: ['lib/kegs.json'], types: { Cask: { is: 'Barrel' } }, entities: {} },
  'lib/kegs.json': { format: 1, types: { Keg: { is: 'Cask' } } },
  'tests/wait.json': { format: 1, level: '..\\level.json', steps: [{ wait: 0.1 }] },
};
const FOREIGN = {
  'package.json': { name: 'my-mod', type: 'module', files: ['level.json'] },
  'art/atlas.json': { format: 1, frames: [] },
  'powershell.schema.json': Buffer.from('\uFEFF{ "$schema": "http://json-schema.org/draft-07/schema#" }', 'utf16le'),
  'node_modules/other/level.json': '{ "format": 1 "rooms": 3 }',
  '.backup/level.json': '{ "format": 1 "rooms": 3 }',
};

test.each([['.'], ['*.json'], ['**/*.json'], ['**\\*.JSON'], ['l*'], ['lib'], ['lib\\kegs.json'], ['tests/wait.json']])(
  '`check %s` finds nothing wrong with a sound mod',
  async (path) => {
    expect(await command(check, folderWith({ ...MOD, ...FOREIGN }), [path])).toEqual(CLEAN);
  },
);

test('the files of a new mod, as a shell lists them, pass all three commands unchanged', async () => {
  const folder = folderWith({ 'package.json': FOREIGN['package.json'], 'notes.txt': 'Later.' });
  startMod(folder);
  const names = readdirSync(folder);
  const before = contents(folder, names);
  expect(await command(check, folder, names)).toEqual(CLEAN);
  expect(await command(fmt, folder, names)).toEqual(CLEAN);
  expect(await command(run, folder, names)).toEqual({ status: 0, printed: [expect.stringMatching(/^ok scenario/)] });
  expect(contents(folder, names)).toEqual(before);
});

test('a folder is searched once, whatever its name and its links', async () => {
  const folder = folderWith();
  cpSync(folderWith(MOD), join(folder, 'mod (1) [old]'), { recursive: true });
  symlinkSync('..', join(folder, 'mod (1) [old]/up'));
  for (const paths of [['mod (1) [old]'], ['mod (1) [old]/tests/*.json'], ['*', '.']])
    expect((await command(run, folder, paths)).printed).toEqual([expect.stringMatching(/^ok .*wait\.json/)]);
});

test('a search that finds nothing says so', async () => {
  const folder = folderWith({ 'package.json': FOREIGN['package.json'] });
  await expect(command(check, folder, ['*.jsno'])).rejects.toThrow('No file matches');
  await expect(command(run, folder, ['.'])).rejects.toThrow('No scenario was found');
  expect((await command(check, folder, ['package.json'])).printed[0]).toContain('No level, library or scenario');
  expect((await command(check, folder, ['none.json'])).status).toBe(1);
});

test('broken files of a mod are reported, each problem once', async () => {
  const folder = folderWith({
    ...MOD,
    'lib/kegs.json': { format: 1, types: { Keg: { is: 'Cusk' } } },
    'slip.json': '{ "format": 1, "rooms": {',
    'bare.json': { rooms: {} },
  });
  const kegs = 'lib/kegs.json:1:34: error: There is no type "Cusk". Did you mean "Cask"?';
  const others = ['bare.json:1:1: error: "format": 1 is missing.', 'slip.json:1:26: error: A closing } is missing.'];
  const { status, printed } = await command(check, folder, ['.']);
  expect([status, printed.toSorted((a, b) => a.localeCompare(b))]).toEqual([1, [others[0], kegs, others[1]]]);
  expect(await command(check, folder, ['lib/kegs.json'])).toEqual({ status: 1, printed: [kegs] });
  expect(await command(fmt, folder, ['.'])).toEqual({ status: 1, printed: others });
});

test('a library is not blamed for a syntax error in its level', async () => {
  const folder = folderWith({ ...MOD, 'level.json': JSON.stringify(MOD['level.json']).slice(0, -1) });
  expect((await command(check, folder, ['.'])).printed).toEqual([expect.stringMatching(/^level\.json.*closing }/)]);
});

test('libraries that no level uses are checked, even in a cycle', async () => {
  const folder = folderWith({
    'a.json': { format: 1, use: ['b.json'], types: { A: { is: 'Nothing' } } },
    'b.json': { format: 1, use: ['a.json'] },
  });
  expect((await command(check, folder, ['.'])).printed).toEqual([expect.stringContaining('no type "Nothing"')]);
});

test('`fmt` rewrites a whole mod, and no foreign file', async () => {
  const folder = folderWith({ ...MOD, ...FOREIGN });
  const before = contents(folder, Object.keys(FOREIGN));
  expect((await command(fmt, folder, ['.'], { check: true })).printed).toHaveLength(3);
  expect(await command(fmt, folder, ['.'])).toEqual(CLEAN);
  expect(await command(fmt, folder, ['.'], { check: true })).toEqual(CLEAN);
  expect((await command(fmt, folder, ['art/atlas.json'])).printed[0]).toContain('left as it is');
  expect(contents(folder, Object.keys(FOREIGN))).toEqual(before);
});

test('`fmt` keeps CRLF and a byte order mark, and `--check` accepts them', async () => {
  const folder = folderWith({ 'a.json': '\uFEFF{"name":"A",\r\n"format":1}' });
  expect(await command(fmt, folder, ['a.json'])).toEqual(CLEAN);
  expect(read(folder, 'a.json')).toBe('\uFEFF{\r\n  "format": 1,\r\n  "name": "A",\r\n}\r\n');
  expect(await command(fmt, folder, ['a.json'], { check: true })).toEqual(CLEAN);
});

test('`fmt` leaves a read-only file as it is, and goes on', async () => {
  const folder = folderWith({ 'a.json': '{"format":1}', 'b.json': '{"format":1}' });
  chmodSync(join(folder, 'a.json'), 0o444);
  expect(await command(fmt, folder, ['.'])).toEqual({
    status: 1,
    printed: ['a.json:1:1: error: Cannot write it: it is read-only.'],
  });
  expect(contents(folder, ['a.json', 'b.json'])).toEqual(['{"format":1}', '{\n  "format": 1,\n}\n']);
});

test('a path in another letter case loads as on Windows, and `check` warns of it', async () => {
  const folder = folderWith({
    ...MOD,
    'level.json': { ...MOD['level.json'], use: ['Lib\\Kegs.json'] },
    'tests/wait.json': { ...MOD['tests/wait.json'], level: '../Level.json' },
  });
  const advice = 'Match its letter case, or a web server will not find it.';
  expect((await command(run, folder, ['.'])).status).toBe(0);
  expect(await command(check, folder, ['.'])).toEqual({
    status: 0,
    printed: [
      `level.json:1:20: warning: "Lib/Kegs.json" is stored as "lib/kegs.json". ${advice}`,
      `tests/wait.json:1:21: warning: "../Level.json" is stored as "level.json". ${advice}`,
    ],
  });
});

test('accents match in either Unicode form, and a lone backslash is explained', async () => {
  const folder = folderWith({
    'cafe\u0301.json': { format: 1 },
    'a.json': { format: 1, use: ['caf\u00e9.json'] },
    'b.json': '{ "format": 1, "use": ["lib\\traps.json"] }',
  });
  expect(await command(check, folder, ['a.json'])).toEqual(CLEAN);
  expect((await command(check, folder, ['b.json'])).printed[0]).toContain('a backslash must be doubled');
});

const zipOf = (files) => rawZip(Object.entries(files).map(([path, value]) => [`Mod/${path}`, JSON.stringify(value)]));

test('`check` opens a zip, and names the files in it', async () => {
  const folder = folderWith({
    'good.zip': zipOf({ ...MOD, 'package.json': FOREIGN['package.json'] }),
    'bad.ZIP': zipOf({ ...MOD, 'lib/kegs.json': { format: 1, types: { Keg: { is: 'Cusk' } } } }),
    'cut.zip': zipOf(MOD).subarray(0, 200),
  });
  expect(await command(check, folder, ['good.zip'])).toEqual(CLEAN);
  expect(await command(check, folder, ['*.zip'])).toEqual({
    status: 1,
    printed: [
      'bad.ZIP/lib/kegs.json:1:34: error: There is no type "Cusk". Did you mean "Cask"?',
      'cut.zip:1:1: error: Cannot open cut.zip: The zip is damaged or cut short.',
    ],
  });
});

test('`play` serves a zip read-only, and nothing that lies beside it', async () => {
  const folder = folderWith({ 'mod.zip': zipOf(MOD), 'beside.json': '{}', 'site/index.html': '<head></head>' });
  const level = await openLevel(join(folder, 'mod.zip'));
  const server = createServer(gameServer(join(folder, 'site'), level, [])).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const ask = (path, method = 'GET') => fetch(`http://127.0.0.1:${server.address().port}/${path}`, { method });
  try {
    const page = await (await ask('')).text();
    expect([page.includes('"level":"level.json"'), page.includes('writable')]).toEqual([true, false]);
    expect(await (await ask('mod/lib/Kegs.json')).json()).toEqual(MOD['lib/kegs.json']);
    const refused = await Promise.all([ask('mod/beside.json'), ask('mod/%'), ask('mod/level.json', 'PUT')]);
    expect(refused.map(({ status }) => status)).toEqual([404, 404, 405]);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});

test('`check` passes a whole save, and fails a damaged one', async () => {
  const folder = folderWith(MOD);
  const { value: mission } = await loadLevel(disk, join(folder, 'level.json'));
  const save = writeSave(mission, new Simulation(mission));
  writeFileSync(join(folder, 'whole.lampsave'), save);
  writeFileSync(join(folder, 'cut.lampsave'), save.subarray(0, -1));
  expect(await command(check, folder, ['whole.lampsave'])).toEqual(CLEAN);
  expect(await command(check, folder, ['cut.lampsave'])).toEqual({
    status: 1,
    printed: [expect.stringMatching(/^cut\.lampsave:1:1: error: This save is damaged/)],
  });
});

test('`schema --out` writes a file or into a folder, and never over a level', async () => {
  const folder = folderWith(MOD);
  await writeSchema(SCHEMAS.scenario, join(folder, 'new/s.json'));
  await writeSchema(SCHEMAS.scenario, folder);
  const schema = schemaText(SCHEMAS.scenario);
  expect(contents(folder, ['new/s.json', 'scenario.schema.json'])).toEqual([schema, schema]);
  await expect(writeSchema(SCHEMAS.level, join(folder, 'level.json'))).rejects.toThrow('it is a level');
});

test('`schema --out` does not replace a link that leads to no file', async () => {
  const link = join(folderWith(), 'link');
  symlinkSync('nowhere', link);
  await expect(writeSchema(SCHEMAS.scenario, link)).rejects.toThrow('it is not a regular file.');
  expect(readlinkSync(link)).toBe('nowhere');
});

test("backslashes and letter case are forgiven in a model's path, and in the paths inside it", async () => {
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: 'Data\\sail.bin' }],
  };
  const folder = folderWith({
    'level.json': { format: 1, models: { sail: { file: 'art\\Sail.gltf' } } },
    'art/sail.gltf': gltf,
    'art/data/sail.bin': new Uint8Array(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer),
  });
  expect(await command(check, folder, ['.'])).toEqual({
    status: 0,
    printed: [
      expect.stringContaining('level.json:1:1: warning: "art/Data/sail.bin" is stored as "art/data/sail.bin".'),
      expect.stringContaining('level.json:1:38: warning: "art/Sail.gltf" is stored as "art/sail.gltf".'),
    ],
  });
});

test('an emptied scenario in a folder is not passed over', async () => {
  const folder = folderWith({ ...MOD, 'tests/emptied.json': '' });
  const error = 'tests/emptied.json:1:1: error: The file is empty.';
  expect(await command(check, folder, ['.'])).toEqual({ status: 1, printed: [error] });
  expect(await command(run, folder, ['.'])).toEqual({
    status: 2,
    printed: [`fail tests/emptied.json ${error}`, expect.stringMatching(/^ok tests\/wait/)],
  });
});
