import { expect, test, vi } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { filesFrom } from '../../src/content/level/bundle.ts';
import { Project } from '../../src/tools/editor/desk/project.ts';
import { HALL } from '../play.ts';

// Node has no IndexedDB and no Worker.
vi.mock('idb-keyval', () => ({ createStore() {}, async get() {}, async set() {}, async del() {} }));
vi.mock('../../src/tools/editor/desk/checker.ts', () => ({
  Checker: class {
    check() {}
  },
}));

const levelNamed = (name) => JSON.stringify({ format: 1, name, rooms: HALL });

async function savedProject() {
  const file = { text: levelNamed('First') };
  const files = filesFrom(disk.stock, async () => new TextEncoder().encode(file.text));
  const write = async (_, { text }) => Boolean((file.text = text));
  const project = new Project({ origin: { key: '', main: 'level.json', files, write }, plugins: [] }, () => {});
  await project.open();
  await project.edit('Rename', () => [{ file: 'level.json', path: ['name'], value: 'Second' }]);
  await project.save();
  expect([file.text, project.notice]).toEqual([levelNamed('Second'), { text: 'Saved.' }]);
  return { project, file };
}

test("a notice outlasts the watcher's report of the editor's own save", async () => {
  const { project } = await savedProject();
  await project.followDisk();
  expect(project.notice).toEqual({ text: 'Saved.' });
});

test('a notice goes when another program changes the level', async () => {
  const { project, file } = await savedProject();
  file.text = levelNamed('Third');
  await project.followDisk();
  expect([project.desk.draft.texts.get('level.json'), project.notice]).toEqual([file.text, undefined]);
});

test('a notice goes at the next step', async () => {
  const { project } = await savedProject();
  await project.undo();
  expect(project.notice).toBeUndefined();
});
