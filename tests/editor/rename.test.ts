import { expect, test } from 'vitest';
import { checkFile } from '../../src/content/check.ts';
import { HALL } from '../play.ts';
import { folderOrigin, levelOf, openTab } from './project.ts';

const LEVEL = levelOf({
  use: ['lib/types.json'],
  rooms: HALL,
  entities: { start: { is: 'PlayerStart' }, cup: { is: 'Relic', at: [1, 0, 1] } },
  places: { way: { group: 'Doorway', at: [5, 0, 5] } },
});
const LIBRARY = levelOf({ types: { Relic: { is: 'Crate' } } });
const scenario = (level, ...steps) => levelOf({ level, steps });
const modWith = (files) => ({ 'level.json': LEVEL, 'lib/types.json': LIBRARY, ...files });

async function renamed(files, set, key, name) {
  const tab = await openTab(folderOrigin(files));
  await tab.rename(set, key, name);
  const { notice } = tab.project;
  await tab.project.save();
  return { ...tab, notice };
}

test('a rename reaches every scenario of the level, and only where the name refers to that entity', async () => {
  const written = (name) =>
    `\uFEFF// The cup.\r\n${scenario(
      '..\\level.json',
      { walkTo: name },
      { expect: ['is', name, 'Relic'] },
      { do: 'destroy', target: name },
      { replay: [[1, 0, { effects: [{ do: 'destroy', target: name }] }]] },
      { command: 'cup' },
    )}`;
  const untouched = {
    'other.json': levelOf({ rooms: HALL, entities: { cup: { is: 'Crate' } } }),
    'other.test.json': scenario('other.json', { walkTo: 'cup' }),
    'recording.json': levelOf({ level: 'level.json', files: { 'level.json': LEVEL }, steps: [{ walkTo: 'cup' }] }),
  };
  const files = modWith({ 'tests/win.json': written('cup'), ...untouched });
  const { project, notice } = await renamed(files, 'entities', 'cup', 'grail');
  expect(files).toMatchObject({ 'tests/win.json': written('grail'), ...untouched });
  expect(notice.text).toBe('Also renamed in tests/win.json.');
  await project.undo();
  await project.save();
  expect(files).toMatchObject({ 'level.json': LEVEL, 'tests/win.json': written('cup') });
});

test('renaming a place twice without a save updates its entities in a scenario written after the editor opened', async () => {
  const files = modWith({});
  const tab = await openTab(folderOrigin(files));
  files['win.json'] = scenario('./Level.json', { lookAt: 'way.door' });
  await tab.rename('places', 'way', 'gate');
  await tab.rename('places', 'gate', 'porch');
  await tab.project.save();
  expect(files['win.json']).toBe(scenario('./Level.json', { lookAt: 'porch.door' }));
});

test("a library's type is renamed in every level and scenario that uses the library", async () => {
  const user = (path) => ({ format: 1, use: [path], rooms: HALL, entities: { a: { is: 'Relic' } } });
  const step = { expect: ['is', 'a', 'Relic'] };
  const ownType = levelOf({ use: [], types: { Relic: { is: 'Crate' } }, entities: { a: { is: 'Relic' } } });
  const files = modWith({
    'second.json': JSON.stringify(user('lib/types.json')),
    'tests/second.json': scenario('../second.json', step),
    'inline.json': scenario(user('lib/types.json'), step),
    'unrelated.json': ownType,
  });
  await renamed(files, 'types', 'level:Relic', 'Idol');
  expect(Object.keys(files).filter((file) => files[file].includes('Relic'))).toEqual(['unrelated.json']);
  for (const file of ['inline.json', 'tests/second.json'])
    expect(await checkFile(folderOrigin(files).files, file)).toEqual([]);
});

test('a scenario that cannot be edited safely is named, and left as it is', async () => {
  const untouched = {
    'latin.json': Buffer.from(scenario('level.json', { walkTo: 'cup' }, { command: 'é' }), 'latin1'),
    'comma.json': scenario('level.json', { walkTo: 'cup' }).replace(',', ' '),
  };
  const files = modWith(untouched);
  const { notice } = await renamed(files, 'entities', 'cup', 'grail');
  expect(files).toMatchObject({ ...untouched, 'level.json': expect.stringContaining('grail') });
  expect(notice.text).toMatch(/latin.json was not updated: it is not UTF-8.*comma.json was not updated/);
});

test('a rename that is committed as the page closes needs no network', async () => {
  const origin = folderOrigin(modWith({ 'win.json': scenario('level.json', { walkTo: 'cup' }) }));
  const { project, rename, text } = await openTab(origin);
  origin.listJson = () => Promise.reject(new Error('The page is gone.'));
  project.isClosing = true;
  await rename('entities', 'cup', 'grail');
  expect(text('win.json')).toBe(scenario('level.json', { walkTo: 'grail' }));
});
