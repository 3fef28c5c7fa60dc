import { expect, test, vi } from 'vitest';
import { BackupStore } from '../../src/tools/editor/project/backup-store.ts';
import { browserStorage, folderOrigin, levelOf, openTab } from './project.ts';

const named = (name) => levelOf({ name });

function site(files = { 'level.json': named('first') }, storage = browserStorage()) {
  const open = async (name?) => {
    const tab = await openTab(folderOrigin(files), storage);
    if (name) await tab.set('name', name);
    return tab;
  };
  return { files, storage, open };
}

const orphanTexts = ({ project }) => project.recovery.orphans.map(({ files }) => files.get('level.json').text);

test.each([
  ['first', []],
  ['theirs', ['level.json']],
])('work from a closed tab comes back, over a file that is now "%s"', async (name, conflicts) => {
  const { files, open } = site();
  await (await open('mine')).project.close();
  files['level.json'] = named(name);
  const { project, text } = await open();
  expect([text(), project.workingCopy.conflicts]).toEqual([named('mine'), conflicts]);
});

test("a second tab never erases a closed tab's work, whatever it does", async () => {
  const { open } = site();
  const [first, second] = [await open('mine'), await open()];
  expect([second.text(), orphanTexts(second)]).toEqual([named('first'), []]);
  await first.project.close();
  await second.project.syncWithDisk();
  await second.set('name', 'other');
  await second.project.save();
  await second.project.renewBackup();
  await second.project.findOrphans();
  expect(orphanTexts(second)).toEqual([named('mine')]);
  await second.project.close();
  expect((await open()).text()).toBe(named('mine'));
});

test('of two tabs with work, one is restored and the other offered; opening that keeps the first', async () => {
  const { open, storage } = site();
  for (const tab of [await open('one'), await open('two')]) await tab.project.close();
  const tab = await open();
  const [restored, offered] = [tab.text(), ...orphanTexts(tab)];
  expect(new Set([restored, offered])).toEqual(new Set([named('one'), named('two')]));
  await tab.project.restore(tab.project.recovery.orphans[0]);
  await tab.project.findOrphans();
  expect([tab.text(), orphanTexts(tab), storage.stored.size]).toEqual([offered, [restored], 2]);
  await tab.project.discard(tab.project.recovery.orphans[0]);
  await tab.project.save();
  expect(storage.stored.size).toBe(0);
});

test('text that is being typed is backed up but not applied, and leaves the backup when it is discarded', async () => {
  const { open, storage } = site();
  const { project, text } = await open();
  const storedTexts = () => [...storage.stored.values()].map(({ files }) => files.get('level.json').text);
  project.setTyping(() => [{ file: 'level.json', path: ['name'], value: 'half a wo' }]);
  await vi.waitFor(() => expect(storedTexts()).toEqual([named('half a wo')]), 30_000);
  await project.syncWithDisk();
  expect([text(), storedTexts()]).toEqual([named('first'), [named('half a wo')]]);
  project.setTyping(undefined);
  await vi.waitFor(() => expect(storedTexts()).toEqual([]), 30_000);
});

test('an untouched new level leaves no backup to hide real work', async () => {
  const { open, storage } = site({});
  await (await open()).project.close();
  expect(storage.stored.size).toBe(0);
});

test('work that release 0.1 stored is restored, and stays stored until it is saved', async () => {
  const work = new Map([['level.json', { before: named('first'), text: named('mine') }]]);
  const { open, files, storage } = site(undefined, browserStorage(new Map([['folder level.json', work]])));
  await (await open()).project.close();
  const { project } = await open();
  await project.save();
  expect([files['level.json'], storage.stored.size]).toEqual([named('mine'), 0]);
});

test('work that release 0.1 based on a Windows-1252 file is restored, but not written over it', async () => {
  const bytes = Buffer.from(named('Café'), 'latin1');
  const work = new Map([['level.json', { before: bytes.toString(), text: named('Caf\uFFFD 2') }]]);
  const { open, files } = site({ 'level.json': bytes }, browserStorage(new Map([['folder level.json', work]])));
  const { project, text } = await open();
  await project.save(['level.json']);
  expect([text(), files['level.json']]).toEqual([named('Caf\uFFFD 2'), bytes]);
});

test('with storage full, the modder is told, the old backup stays, and the page keeps the work', async () => {
  const { files, storage, open } = site();
  await (await open('old')).project.close();
  storage.set = () => Promise.reject(new Error('full'));
  const backups = new BackupStore(storage);
  const tab = await openTab(folderOrigin(files), storage, backups);
  await tab.set('name', 'new');
  expect([tab.project.notice.text, backups.isAtRisk]).toEqual([expect.stringContaining('will not keep'), true]);
  await tab.project.close();
  expect(storage.stored.size).toBe(1);
  expect((await openTab(folderOrigin(files), storage, backups)).text()).toBe(named('new'));
});
