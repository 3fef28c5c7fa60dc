import fc from 'fast-check';
import { strFromU8, strToU8, Zip, ZipDeflate, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { ModError, MAX_MOD_BYTES } from '../../src/content/mod/mod-error.ts';
import { droppedMod } from '../../src/content/mod/dropped-mod.ts';

const LEVEL = '{ "format": 1, /* } */ "rooms": {} }';
const LIBRARY = '{ "format": 1, "groups": { "Cell": { "rooms": {} } } }';
const SCENARIO = '{ "format": 1, "level": { "rooms": {} }, "steps": [] }';

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
const drop = (zip) => droppedMod([new File([zip], 'mod.zip')]);
const listed = ({ main, files }) => [main, ...[...files.keys()].filter((path) => path !== main)];

test.each([
  ['a flat one', { 'heist.json': LEVEL, 'lib.json': LIBRARY, 'test.json': SCENARIO }, 'heist.json lib.json test.json'],
  [
    "Finder's",
    { 'Mod/': '', 'Mod/a.json': LEVEL, 'Mod/art/b.png': '', 'Mod/.DS_Store': '', '__MACOSX/Mod/._a.json': LEVEL },
    'a.json art/b.png',
  ],
  ['one with backslashes', { 'Mod\\a.json': LEVEL, 'Mod\\art\\b.png': '' }, 'a.json art/b.png'],
  ['one with a readme outside', { 'README.txt': '', './x/y/a.json': LEVEL }, 'a.json'],
  [
    'one with drafts',
    { 'old.json': LEVEL, 'level.json': LEVEL, 'old/level.json': LEVEL },
    'level.json old.json old/level.json',
  ],
  ['one with a syntax error', { 'a.json': '{ "format" 1 "rooms": {', 'lib.json': LIBRARY }, 'a.json lib.json'],
])('the level is found in a zip: %s', async (_kind, files, expected) => {
  expect(listed(await drop(zipOf(files))).join(' ')).toBe(expected);
});

test('a streamed zip, with names as macOS writes them, is read', async () => {
  const pieces = [];
  const zip = new Zip((_error, piece) => pieces.push(piece));
  const name = 'cafe\u0301.json';
  const file = new ZipDeflate('x'.repeat(strToU8(name).length));
  zip.add(file);
  file.push(strToU8(LEVEL), true);
  zip.end();
  const unmarked = Buffer.concat(pieces)
    .toString('latin1')
    .replaceAll(file.filename, strFromU8(strToU8(name), true));
  const { files } = await drop(Buffer.from(unmarked, 'latin1'));
  expect(strFromU8(files.get('caf\u00e9.json'))).toBe(LEVEL);
});

test('loose files make a mod', async () => {
  const files = [new File([LIBRARY], 'lib.json'), new File([LEVEL], 'heist.json')];
  expect(listed(await droppedMod(files))).toEqual(['heist.json', 'lib.json']);
});

/** A megabyte of zeros, which says in its directory that it has another size. */
function claiming(size, level) {
  const zip = Buffer.from(zipSync({ 'level.json': new Uint8Array(1 << 20) }, { level }));
  zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

test.each([
  ['It holds several levels: a.json, b.json.', zipOf({ 'a.json': LEVEL, 'b.json': LEVEL })],
  ['It holds no level.', zipOf({ 'test.json': SCENARIO })],
  ['It holds no level.', strToU8('a picture')],
  ['cut short', zipOf({ 'a.json': LEVEL }).slice(0, -30)],
  ['It unpacks to more than', claiming(MAX_MOD_BYTES + 1, 0)],
  ['damaged', claiming(10, 9)],
  ['It holds over', zipOf(Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [index, ''])))],
])('a drop is refused: %s', async (cause, bytes) => {
  await expect(drop(bytes)).rejects.toThrow(cause);
});

test('a zip with bytes changed is read, or refused with a cause', async () => {
  const whole = zipOf({ 'Mod/a.json': LEVEL, 'Mod/lib.json': LIBRARY });
  const changes = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(changes, async (list) => {
    const zip = whole.slice();
    for (const [at, byte] of list) zip[at] = byte;
    const outcome = await drop(zip).catch((error) => error);
    expect(outcome instanceof ModError || outcome.files.has(outcome.main)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
