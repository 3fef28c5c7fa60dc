import { expect, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { loadBundle } from '../../src/content/level/bundle.ts';
import { zippedMod } from '../../src/content/mod/dropped-mod.ts';
import { rawZip } from './zips.ts';

const LIBRARY = JSON.stringify({ format: 1, types: { Keg: { is: 'Barrel' } } });
const levelUsing = (path) => JSON.stringify({ format: 1, use: [path], entities: { keg: { is: 'Keg' } } });
const latin1 = (text) => Buffer.from(text, 'latin1');

test.each([
  ['stored and streamed', { streamed: true }],
  ['deflated and streamed', { streamed: true, method: 8 }],
  ['zip64', { zip64: true, method: 8 }],
])('a zip that holds another zip is read by its directory: %s', async (_form, options) => {
  const inner = rawZip([['level.json', 'an old draft']], { streamed: true });
  const entries = Object.entries({ 'old.zip': inner, 'level.json': levelUsing('lib.json'), 'lib.json': LIBRARY });
  const { files } = await zippedMod(rawZip(entries, options));
  expect([...files].map(([path, bytes]) => [path, Buffer.from(bytes)])).toEqual(
    entries.map(([path, content]) => [path, Buffer.from(content)]),
  );
});

test.each([
  ['code page 437', latin1('caf\x82.json'), 'café.json'],
  ['code page 850', latin1('p\xc6o/\x9bl.json'), 'pão/øl.json'],
  ['code page 852', latin1('\x88\xa2d\xab.json'), 'łódź.json'],
  ['code page 866', latin1('\xa4\xae\xac.json'), 'дом.json'],
  ['Windows-1252', latin1('caf\xe9.json'), 'café.json'],
  ['Shift JIS, with a backslash as a second byte', latin1('\x95\\.json'), '表.json'],
  ['decomposed in the zip', 'cafe\u0301.json', 'caf\u00e9.json'],
  ['decomposed in the JSON', 'caf\u00e9.json', 'cafe\u0301.json'],
  ['decomposed in both', 'cafe\u0301.json', 'cafe\u0301.json'],
  ['backslashes in both', 'lib\\kegs.json', '.\\lib\\kegs.json'],
  ['another letter case', 'Lib/Kegs.JSON', 'lib/kegs.json'],
])('a level finds its library in a zip: %s', async (_form, stored, written) => {
  const zip = rawZip([
    ['level.json', levelUsing(written)],
    [stored, LIBRARY],
  ]);
  expect((await loadBundle(await zippedMod(zip), disk.stock)).problems).toEqual([]);
});

test('a path that climbs out of the zip, and node_modules, are left out', async () => {
  const names = ['level.json', '../a.json', 'b/../../c.json', '..\\d.json', 'node_modules/e/level.json'];
  const { files } = await zippedMod(rawZip(names.map((name) => [name, LIBRARY])));
  expect([...files.keys()]).toEqual(['level.json']);
});

test.each([
  ['has a password', rawZip([['level.json', LIBRARY]], { flags: 1 })],
  ['unusual method', rawZip([['level.json', LIBRARY]], { method: 14 })],
  [
    'damaged',
    latin1(
      rawZip([['level.json', LIBRARY]])
        .toString('latin1')
        .replace('Keg', 'Peg'),
    ),
  ],
  ['not a zip', latin1('Rar!')],
])('a zip is refused: %s', async (cause, zip) => {
  await expect(zippedMod(zip)).rejects.toThrow(cause);
});
