import { expect, test } from 'vitest';
import { deskOver } from './desk.ts';

const named = (name) => `\uFEFF{"format":1,\r\n"name":"${name}"}`;
const call = (bench, name) => bench.edit(() => [{ file: 'level.json', path: ['name'], value: name }]);

test('a change on disk is taken on as a step of the history, if nothing is unsaved', async () => {
  const files = { 'level.json': named('first') };
  const { desk, text } = await deskOver(files);
  files['level.json'] = named('theirs');
  await desk.followDisk();
  expect([text(), desk.clashes, desk.unsaved.size]).toEqual([named('theirs'), [], 0]);
  desk.draft.undo();
  expect(text()).toBe(named('first'));
});

test('a change on disk under unsaved work is overwritten only when asked, whether or not it was noticed', async () => {
  const files = { 'level.json': named('first') };
  const bench = await deskOver(files);
  await call(bench, 'mine');
  files['level.json'] = named('theirs');
  await bench.save(true);
  expect([files['level.json'], bench.desk.clashes]).toEqual([named('theirs'), ['level.json']]);
  await bench.desk.followDisk();
  await bench.save();
  expect([files['level.json'], bench.text()]).toEqual([named('theirs'), named('mine')]);
  await bench.save(true);
  expect([files['level.json'], bench.desk.clashes]).toEqual([named('mine'), []]);
});

test('unsaved work that gives way to the disk can be had back', async () => {
  const files = { 'level.json': named('first') };
  const bench = await deskOver(files);
  await call(bench, 'mine');
  files['level.json'] = named('theirs');
  await bench.desk.followDisk(true);
  expect(bench.text()).toBe(named('theirs'));
  bench.desk.draft.undo();
  expect(bench.text()).toBe(named('mine'));
});

test.each([
  ['first', []],
  ['theirs', ['level.json']],
])('work from a closed page comes back, over a file that is now "%s"', async (name, clashes) => {
  const closed = await deskOver({ 'level.json': named('first') });
  await call(closed, 'mine');
  const { desk, text } = await deskOver({ 'level.json': named(name) });
  expect(await desk.restore(closed.desk.unsaved)).toBe(true);
  expect([text(), desk.clashes]).toEqual([named('mine'), clashes]);
});

test('a level that is not there begins empty, and is made by saving it', async () => {
  const files = {};
  const bench = await deskOver(files);
  await call(bench, 'new');
  await bench.save();
  expect(files).toEqual({ 'level.json': '{\n  "format": 1,\n  "name": "new",\n}\n' });
});
