import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { nameOfItem } from '../../src/content/edit/editor-model.ts';
import { addItem, duplicateItems, removeItems, renameItem, validateName } from '../../src/content/edit/item-edits.ts';
import { addLink, removeLink } from '../../src/content/edit/linking.ts';
import { moveItems, rotateItems, setKeys } from '../../src/content/edit/transform-items.ts';
import { wiresOf } from '../../src/content/edit/wiring.ts';
import { cornersOf } from '../../src/content/edit/written-shape.ts';
import { vec } from '../../src/space/math/vector.ts';
import { folderWith, removeFolders } from '../cli/folders.ts';
import { entity, openWorkingCopy } from './working-copy.ts';

afterAll(removeFolders);

const shipped = (name) => readFileSync(`levels/${name}`);

describe.each(readdirSync('levels'))('%s', (name) => {
  test('is opened and saved with no byte changed, even after an edit and its undoing', async () => {
    const files = { [name]: shipped(name) };
    const fixture = await openWorkingCopy(files, name);
    expect(fixture.workingCopy.unsaved.size).toBe(0);
    await fixture.edit((model) => removeItems(model, [entity('start')]));
    await fixture.save();
    expect(Buffer.from(files[name]).equals(shipped(name))).toBe(false);
    fixture.workingCopy.draft.undo();
    await fixture.save();
    expect(Buffer.from(files[name]).equals(shipped(name))).toBe(true);
  });

  test('changes in one line when an entity moves', async () => {
    const { workingCopy, model, text } = await openWorkingCopy({ [name]: shipped(name) }, name);
    const before = text().split('\n');
    const placed = model.all('entities').filter((each) => model.owns(each) && model.boundsOf(each));
    for (const subject of placed.filter((_, index) => index % 25 === 0)) {
      workingCopy.draft.edit('move', moveItems(model, [subject], { by: vec(-100.25, 0.1, 0.2) }));
      const after = text().split('\n');
      expect(after).toHaveLength(before.length);
      expect(after.filter((line, index) => line !== before[index])).toHaveLength(1);
      workingCopy.draft.undo();
    }
  });

  test('has no error after everything that is referred to has been renamed', async () => {
    const fixture = await openWorkingCopy({ [name]: shipped(name) }, name);
    for (const set of ['entities', 'rooms', 'places', 'types', 'events', 'objectives']) {
      const named = new Set(fixture.model.catalogue.references.map((mention) => fixture.model.anchorOf(mention).key));
      const subjects = fixture.model.all(set).filter((each) => fixture.model.owns(each) && named.has(each.key));
      await fixture.edit((model) =>
        subjects
          .flatMap((subject) => renameItem(model, subject, `new ${nameOfItem(subject)}`).edits)
          .toSorted((a, b) => b.path.length - a.path.length),
      );
      expect(fixture.errors).toEqual([]);
    }
    expect(fixture.text()).toContain('"new ');
  });
});

test.each([
  ['levels/chandlery.json', ['Anvil', 'Wherry']],
  ['levels/counting-house.json', ['Anvil', 'Wherry']],
  ['src/cli/starter/level.json', ['Anvil', 'Wherry']],
])('two branches of %s that each add a type and an entity merge in git', async (file, names) => {
  const base = readFileSync(file, 'utf8');
  const folder = folderWith({ base });
  for (const name of names) {
    const fixture = await openWorkingCopy({ 'level.json': base });
    await fixture.edit((model) => addItem(model, 'types', name, { is: 'Crate' }));
    await fixture.edit((model) =>
      addItem(model, 'entities', name.toLowerCase(), { is: name, at: [2, 0, 2] }, vec(2, 0, 2)),
    );
    writeFileSync(join(folder, name), fixture.text());
  }
  const merged = execFileSync('git', ['merge-file', '-p', names[0], 'base', names[1]], { cwd: folder }).toString();
  const { errors, model } = await openWorkingCopy({ 'level.json': merged });
  expect(errors).toEqual([]);
  expect(names.map((name) => model.writtenOf(entity(name.toLowerCase())).is)).toEqual(names);
});

const HOUSE = JSON.stringify({
  format: 1,
  use: ['kit/types.json'],
  rooms: { hall: { min: [0, 0, 0], max: [8, 3, 4] } },
  solids: { stair: { min: [0, 0, 0], max: [1, 1, 2], shape: 'stairs' } },
  places: { way: { group: 'Doorway', at: [4, 0, 4.2] } },
  entities: {
    key: { is: 'Key' },
    guard: { is: 'Sentry', at: [2, 0, 2], links: { Contains: ['key'], Patrol: ['post'] } },
    post: { is: 'Waypoint', at: [6, 0, 2] },
    lever: { is: 'Lever', at: [3, 1, 0.1], links: { Controls: [{ to: 'way.door' }] } },
  },
  events: {
    greet: {
      when: [{ trigger: 'entered', room: 'hall' }],
      if: ['exists', 'key'],
      effects: [{ do: 'say', target: 'guard', text: 'guard' }],
    },
  },
});
const house = () =>
  openWorkingCopy({ 'level.json': HOUSE, 'kit/types.json': '{"format":1,"types":{"Sentry":{"is":"Guard"}}}' });
const written = (fixture, set, key) => JSON.parse(fixture.text())[set][key];

test('a name is followed into links, events and other files, but not into a text that only looks like it', async () => {
  const fixture = await house();
  await fixture.edit((model) => renameItem(model, entity('guard'), 'Hobb'));
  await fixture.edit((model) => renameItem(model, { set: 'places', key: 'way' }, 'gate'));
  await fixture.edit((model) => renameItem(model, { set: 'types', key: 'level:Sentry' }, 'Picket'));
  expect(fixture.errors).toEqual([]);
  expect(written(fixture, 'events', 'greet').effects).toEqual([{ do: 'say', target: 'Hobb', text: 'guard' }]);
  expect(written(fixture, 'entities', 'lever').links).toEqual({ Controls: [{ to: 'gate.door' }] });
  expect(fixture.text('kit/types.json')).toBe('{"format":1,"types":{"Picket":{"is":"Guard"}}}');
  expect(['hall', '$x', 'free'].map((name) => validateName(fixture.model, 'entities', name) !== undefined)).toEqual([
    true,
    true,
    false,
  ]);
});

test('copies are linked to each other, and do not share carried items', async () => {
  const fixture = await house();
  await fixture.edit((model) => duplicateItems(model, [entity('guard'), entity('post')], vec(0, 0, 1)));
  expect(fixture.errors).toEqual([]);
  expect(written(fixture, 'entities', 'guard2')).toEqual({
    is: 'Sentry',
    at: [2, 0, 3],
    links: { Contains: [], Patrol: ['post2'] },
  });
});

test('deleting an entity removes links to it, and reports other references as problems of the items that have them', async () => {
  const fixture = await house();
  await fixture.edit((model) => removeItems(model, [entity('key'), entity('post'), entity('way.door')]));
  expect(written(fixture, 'entities', 'guard')).toEqual({ is: 'Sentry', at: [2, 0, 2] });
  expect(written(fixture, 'entities', 'lever').links).toBeUndefined();
  const { problems } = await fixture.workingCopy.load();
  expect(problems.map((problem) => fixture.model.itemAtProblem(problem))).toEqual([
    { set: 'events', key: 'level:greet' },
  ]);
});

test('a quarter turn rotates rooms, stairs, places and entities together, and four of them change nothing', async () => {
  const fixture = await house();
  const all = ['rooms', 'solids', 'places', 'entities'].flatMap((set) => fixture.model.all(set));
  await fixture.edit((model) => rotateItems(model, all, 90, 1));
  expect(written(fixture, 'rooms', 'hall')).toEqual({ min: [2, 0, -2], max: [6, 3, 6] });
  expect(written(fixture, 'solids', 'stair')).toMatchObject({ min: [2, 0, 5], max: [4, 1, 6], rises: '-x' });
  expect(written(fixture, 'places', 'way')).toMatchObject({ at: [6.2, 0, 2], yaw: 90 });
  for (let count = 0; count < 3; count++) await fixture.edit((model) => rotateItems(model, all, 90, 1));
  expect(JSON.parse(fixture.text())).toMatchObject(JSON.parse(HOUSE));
  await fixture.edit((model) => setKeys(model, all[0], cornersOf({ min: vec(0, 0, 0), max: vec(0.1 + 0.2, 3, 4) })));
  expect(written(fixture, 'rooms', 'hall').max).toEqual([0.3, 3, 4]);
});

test("a link from a group's entity is written in the place's changes, and a key moves to its new holder", async () => {
  const fixture = await house();
  await fixture.edit((model) => addLink(model, 'Controls', entity('way.door'), entity('lever')));
  await fixture.edit((model) => addLink(model, 'Contains', entity('lever'), entity('key')));
  await fixture.edit((model) => removeLink(model, 'Patrol', entity('guard'), entity('post')));
  expect(fixture.errors).toEqual([]);
  expect(written(fixture, 'places', 'way').changes).toEqual({ door: { links: { Controls: ['lever'] } } });
  expect(written(fixture, 'entities', 'guard').links).toBeUndefined();
  expect(
    wiresOf(fixture.model)
      .map(({ from, to, kind }) => `${nameOfItem(from)} ${kind} ${nameOfItem(to)}`)
      .toSorted(),
  ).toEqual([
    'greet does guard',
    'hall when greet',
    'key if greet',
    'lever controls way.door',
    'way.door controls lever',
  ]);
});
