import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { changedKeys } from '../../src/content/edit/merge.ts';
import { folderOrigin, levelOf, openTab } from './project.ts';

/** A level as Notepad saves it, with a byte order mark and CRLF. */
const named = (name) => `\uFEFF{"format":1,\r\n"name":"${name}"}`;
const latin1 = (text) => Buffer.from(text, 'latin1');
const messages = ({ project }) => project.problems.map(({ message }) => message);

async function edited(files = { 'level.json': named('first') }) {
  const tab = await openTab(folderOrigin(files));
  await tab.set('name', 'mine');
  return { ...tab, files };
}

describe('encodings', () => {
  test.each([
    ['Windows-1252', latin1(levelOf({ name: 'Café' }))],
    ['UTF-16', Buffer.from(`\uFEFF${levelOf({ name: 'Café' })}`, 'utf16le')],
    ['UTF-16 with no mark', Buffer.from(levelOf({ name: 'Cafe' }), 'utf16le')],
  ])('a level in %s is refused as the loader refuses it, until it is converted', async (_, bytes) => {
    const files = { 'level.json': bytes };
    const tab = await edited(files);
    expect(messages(tab)).toEqual(['level.json is not UTF-8. Save it again with the encoding UTF-8.']);
    await tab.project.save(['level.json']);
    expect(files['level.json']).toBe(bytes);
    files['level.json'] = named('Café');
    await tab.project.syncWithDisk();
    await tab.set('about', 'Crème');
    await tab.project.save();
    expect(JSON.parse(files['level.json'].slice(1))).toEqual({ format: 1, name: 'Café', about: 'Crème' });
  });

  test('a library that is not UTF-8 is named and left alone, while the level is saved', async () => {
    const library = latin1(levelOf({ about: 'Café' }));
    const tab = await edited({ 'level.json': levelOf({ use: ['lib.json'] }), 'lib.json': library });
    await tab.project.save();
    expect(messages(tab)).toEqual([expect.stringContaining('lib.json is not UTF-8')]);
    expect(tab.files).toEqual({ 'level.json': expect.stringContaining('mine'), 'lib.json': library });
  });

  test('a file that stops being UTF-8 while it is open is reported', async () => {
    const files = { 'level.json': named('first') };
    const tab = await openTab(folderOrigin(files));
    files['level.json'] = latin1(levelOf({ name: 'Café' }));
    await tab.project.syncWithDisk();
    expect([messages(tab), tab.project.model]).toEqual([[expect.stringContaining('not UTF-8')], undefined]);
  });

  test('unsaved work is kept when its file stops being UTF-8, and is never written over that file', async () => {
    const { project, files, text } = await edited();
    const bytes = (files['level.json'] = latin1(levelOf({ name: 'Café' })));
    await project.save(['level.json']);
    await project.save(['level.json']);
    expect([files['level.json'], text(), project.workingCopy.unreadable]).toEqual([
      bytes,
      named('mine'),
      ['level.json'],
    ]);
    files['level.json'] = named('Café');
    await project.syncWithDisk();
    expect([project.workingCopy.unreadable, project.workingCopy.conflicts]).toEqual([[], ['level.json']]);
  });

  test.each([
    ['canonical', '{\n  "format": 1,\n  "name": "Café",\n}\n'],
    ['free', '{\n\t"format": 1, // é\n\t"name": "Café"\n}\n'],
  ])('a byte order mark and CRLF survive a save of a %s layout', async (_, layout) => {
    const files = { 'level.json': `\uFEFF${layout.replaceAll('\n', '\r\n')}` };
    const { project, set } = await openTab(folderOrigin(files));
    await set('rooms', { hall: { min: [0, 0, 0], max: [4, 3, 4] } });
    await project.save();
    expect(files['level.json']).toMatch(/^\uFEFF\{\r\n.*Café.*hall/s);
    expect(files['level.json']).not.toMatch(/(?<!\r)\n/);
  });
});

describe('changes on disk', () => {
  test('with nothing unsaved, a change is applied as a step that can be undone', async () => {
    const files = { 'level.json': named('first') };
    const { project, text } = await openTab(folderOrigin(files));
    files['level.json'] = named('theirs');
    await project.syncWithDisk();
    expect([text(), project.workingCopy.conflicts, project.workingCopy.unsaved.size]).toEqual([named('theirs'), [], 0]);
    await project.undo();
    expect(text()).toBe(named('first'));
  });

  test('under unsaved work, only the version that the prompt was about is overwritten', async () => {
    const { project, files, text } = await edited();
    for (const name of ['unnoticed', 'changed again']) {
      files['level.json'] = named(name);
      await project.save(['level.json']);
      expect([files['level.json'], project.workingCopy.conflicts]).toEqual([named(name), ['level.json']]);
    }
    await project.save();
    expect([files['level.json'], text()]).toEqual([named('changed again'), named('mine')]);
    expect(project.notice).toEqual({ text: 'level.json could not be written.', bad: true });
    await project.save(['level.json']);
    expect([files['level.json'], project.workingCopy.conflicts]).toEqual([named('mine'), []]);
  });

  test('taking the file on disk keeps the work in other files, and can be undone', async () => {
    const tab = await edited({ 'level.json': levelOf({ use: ['lib.json'] }), 'lib.json': named('first') });
    const { project, files, text } = tab;
    await tab.set('name', 'mine', 'lib.json');
    files['lib.json'] = named('theirs');
    await project.syncWithDisk();
    await project.revert(project.workingCopy.conflicts);
    expect([text('lib.json'), [...project.workingCopy.unsaved.keys()]]).toEqual([named('theirs'), ['level.json']]);
    await project.undo();
    expect(text('lib.json')).toBe(named('mine'));
  });

  test('a conflict outlasts an undo, so the editor does not claim a save, and the work can be redone', async () => {
    const { project, files, text } = await edited();
    files['level.json'] = named('theirs');
    await project.syncWithDisk();
    await project.undo();
    await project.save();
    expect([project.notice.bad, project.workingCopy.conflicts]).toEqual([true, ['level.json']]);
    await project.redo();
    expect(text()).toBe(named('mine'));
    await project.undo();
    await project.save(['level.json']);
    expect([project.notice.text, files['level.json']]).toEqual(['Saved.', named('first')]);
  });

  test('a deleted file is saved again', async () => {
    const files = { 'level.json': named('first') };
    const { project } = await openTab(folderOrigin(files));
    delete files['level.json'];
    await project.save();
    expect(files).toEqual({ 'level.json': named('first') });
  });

  test('work in a deleted file is saved with no conflict, and Revert goes back to the text that the file had', async () => {
    const { project, files, text } = await edited();
    delete files['level.json'];
    await project.syncWithDisk();
    await project.revert(['level.json']);
    expect(text()).toBe(named('first'));
    await project.undo();
    await project.save();
    expect(files).toEqual({ 'level.json': named('mine') });
  });

  test('a file that is deleted and written anew, as git does, is followed', async () => {
    const files = { 'level.json': named('first') };
    const { project, text } = await openTab(folderOrigin(files));
    delete files['level.json'];
    await project.syncWithDisk();
    files['level.json'] = named('theirs');
    await project.syncWithDisk();
    expect([text(), project.workingCopy.unsaved.size]).toEqual([named('theirs'), 0]);
  });

  test('a form that was drawn before a change on disk does not undo it', async () => {
    const files = { 'level.json': named('first') };
    const { project, text } = await openTab(folderOrigin(files));
    const top = { file: 'level.json', path: [] };
    const shown = project.model.valueAt(top);
    files['level.json'] = named('theirs');
    await project.syncWithDisk();
    await project.edit('Set', () => changedKeys(top, shown, { ...shown, about: 'mine' }));
    expect(JSON.parse(text().slice(1))).toEqual({ format: 1, name: 'theirs', about: 'mine' });
  });
});

describe('saving', () => {
  test('a missing level starts empty, and saving creates it', async () => {
    const { project, files } = await edited({});
    await project.save();
    expect(files).toEqual({ 'level.json': '{\n  "format": 1,\n  "name": "mine",\n}\n' });
  });

  test("the notice outlasts the watcher's report of that save, but not another change or the next step", async () => {
    const { project, files } = await edited();
    await project.save();
    await project.syncWithDisk();
    expect(project.notice).toEqual({ text: 'Saved.' });
    files['level.json'] = named('theirs');
    await project.syncWithDisk();
    expect(project.notice).toBeUndefined();
    await project.save();
    expect(project.notice).toEqual({ text: 'There is nothing to save.' });
    await project.undo();
    expect(project.notice).toBeUndefined();
  });

  test('with the server gone, editing goes on, and all the work is one download with its folders', async () => {
    const origin = folderOrigin({ 'level.json': levelOf({ use: ['a/level.json'] }), 'a/level.json': named('first') });
    const { project, set, text, downloads } = await openTab(origin);
    await set('name', 'mine');
    origin.files.read = () => Promise.reject(new Error('the server does not answer.'));
    await project.save();
    expect(project.saveFailure).toBe('the server does not answer.');
    await set('name', 'mine', 'a/level.json');
    await project.download();
    const zipped = Object.entries(unzipSync(downloads[0].content));
    expect(Object.fromEntries(zipped.map(([path, bytes]) => [path, Buffer.from(bytes).toString()]))).toEqual({
      'level.json': text(),
      'a/level.json': named('mine'),
    });
  });
});
