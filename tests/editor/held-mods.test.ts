import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { inMemoryOrigin } from '../../src/app/mods/in-memory-origin.ts';
import { Origins } from '../../src/app/mods/origins.ts';
import { disk } from '../../src/cli/disk.ts';
import { loadBundle } from '../../src/content/level/bundle.ts';
import { droppedMod } from '../../src/content/mod/dropped-mod.ts';
import { HALL } from '../play.ts';
import { browserStorage, folderOrigin, levelOf, openTab } from './project.ts';

const version = (about, name = 'Mod', id = 'cup') =>
  levelOf({ name, about, rooms: HALL, entities: { [id]: { is: 'Crate' } } });
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
const unzipped = (zip) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)]));
const missionOf = async (bundle) => (await loadBundle(bundle, disk.stock)).value;

async function drop(files) {
  const mod = await droppedMod(Object.entries(files).map(([name, content]) => new File([content], name)));
  const mission = await missionOf(mod);
  return { mission, origin: inMemoryOrigin('dropped', mod, mission.name, disk.stock) };
}

test('a dropped zip is downloaded whole, with the rename in its scenarios', async () => {
  const files = (id) => ({
    'Mod/': '',
    'Mod/levels/level.json': version('1', 'Mod', id),
    'Mod/levels/near.json': levelOf({ level: 'level.json', steps: [{ walkTo: id }] }),
    'Mod/tests/far.json': levelOf({ level: '../levels/level.json', steps: [{ walkTo: id }] }),
    'Mod/levels/art/clé.png': 'unused',
    'Mod/.git/HEAD': 'ref',
    'Mod/empty.txt': '',
    'README.txt': 'Read me. '.repeat(100),
  });
  const { project, rename, downloads } = await openTab((await drop({ 'my mod.zip': zipOf(files('cup')) })).origin);
  await rename('entities', 'cup', 'grail');
  await project.save();
  expect(downloads.map(({ name, content }) => [name, unzipped(content)])).toEqual([['my mod.zip', files('grail')]]);
  expect((await drop({ 'again.zip': downloads[0].content })).mission.name).toBe('Mod');
});

test('loose files are downloaded as one zip, and a lone level as itself', async () => {
  const loose = await openTab((await drop({ 'level.json': version('1'), 'notes.txt': 'notes' })).origin);
  const lone = await openTab((await drop({ 'level.json': version('1') })).origin);
  for (const { set, project } of [loose, lone]) await set('about', 'mine').then(() => project.save());
  expect(unzipped(loose.downloads[0].content)).toEqual({ 'level.json': version('mine'), 'notes.txt': 'notes' });
  expect(lone.downloads).toEqual([{ name: 'level.json', content: version('mine') }]);
});

test('a newer version opens as it was dropped, and work on the older one is only offered', async () => {
  const storage = browserStorage();
  const open = async (text) => openTab((await drop({ 'level.json': text })).origin, storage);
  const older = await open(version('1'));
  await older.set('name', 'Renamed');
  await older.project.close();

  const newer = await open(version('2'));
  await newer.project.save();
  expect(strFromU8(newer.downloads[0].content)).toBe(version('2'));
  expect(newer.project.recovery.orphans).toMatchObject([{ isOfOtherVersion: true }]);
  await newer.project.close();
  expect((await open(version('1'))).text()).toBe(version('1', 'Renamed'));
});

test('work that release 0.1 stored under the new name of a renamed mod is offered', async () => {
  const work = new Map([['level.json', { before: version('1'), text: version('mine') }]]);
  const storage = browserStorage(new Map([['held level.json Renamed', work]]));
  const stranger = await openTab((await drop({ 'level.json': version('1', 'Other') })).origin, storage);
  expect(stranger.project.recovery.orphans).toEqual([]);
  const { project, text } = await openTab((await drop({ 'level.json': version('1') })).origin, storage);
  await project.restore(project.recovery.orphans[0]);
  expect([text(), project.workingCopy.conflicts]).toEqual([version('mine'), []]);
});

test('the editor gets the files of the running level, whatever was dropped or loaded before', async () => {
  const origins = new Origins(folderOrigin({}), 'served');
  const [served, older, newer, renamed, stranger, yesterday] = await Promise.all(
    [['1', 'Served'], ['1'], ['2'], ['2', 'Renamed'], ['2', 'Served'], ['0', 'Served']].map(([about, name]) =>
      drop({ 'level.json': version(about, name) }),
    ),
  );
  origins.add(served.mission, origins.served);
  for (const { mission, origin } of [older, newer]) origins.add(mission, origin);
  origins.add(renamed.mission, newer.origin);
  const afterLoading = async ({ mission }, levelId = 'other') => origins.of(await missionOf(mission.bundle), levelId);

  expect(origins.of(newer.mission, 'other')).toBe(newer.origin);
  expect(origins.of(renamed.mission, 'other')).toBe(newer.origin);
  expect(await afterLoading(older)).toBe(older.origin);
  expect(await afterLoading(served)).toBe(origins.served);
  expect(await afterLoading(yesterday, 'served')).toBe(origins.served);
  const fromSave = await afterLoading(stranger);
  expect([fromSave.kind, (await openTab(fromSave)).text()]).toEqual(['save', version('2', 'Served')]);
  expect(await afterLoading(stranger)).toBe(fromSave);
});
