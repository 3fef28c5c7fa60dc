import { expect, test } from 'vitest';
import { brokenLinks } from '../../src/content/edit/linking.ts';
import { inheritedValue, setField } from '../../src/content/edit/values.ts';
import { reshapedKeys, withFaceAt, writtenShapeOf } from '../../src/content/edit/written-shape.ts';
import { CHANGE_KEYS } from '../../src/content/level/trait-keys.ts';
import { defaultForForm, makeTaggedValue } from '../../src/tools/editor/forms/defaults.ts';
import { summariseValue } from '../../src/tools/editor/forms/summarise.ts';
import { taggedOf } from '../../src/tools/forms.ts';
import { entity, openWorkingCopy } from './working-copy.ts';

const workingCopyWith = (keys) => openWorkingCopy({ 'level.json': JSON.stringify({ format: 1, ...keys }) });

test('one field is set on an entity, a stock type and an entity from a group, and resetting it leaves no empty objects', async () => {
  const entities = { crate: { is: 'Crate' } };
  const places = { way: { group: 'Doorway', at: [0, 0, 0] } };
  const fixture = await workingCopyWith({ entities, places });
  const setAll = (subjects, value) =>
    fixture.edit((model) => subjects.flatMap((subject) => setField(model, subject, 'Label', 'text', value)));
  const props = { Label: { text: 'thing' } };
  await setAll([entity('crate'), entity('way.door'), { set: 'types', key: 'Barrel' }], 'thing');
  expect(fixture.errors).toEqual([]);
  expect(JSON.parse(fixture.text())).toMatchObject({
    entities: { crate: { props } },
    places: { way: { changes: { door: { props } } } },
    patches: { Barrel: { props } },
  });
  await setAll([entity('crate')], undefined);
  expect(JSON.parse(fixture.text()).entities).toEqual(entities);
});

test('a key that is left out says where its value comes from', async () => {
  const { model } = await workingCopyWith({ rooms: { hall: { min: [0, 0, 0], max: [4, 3, 4] } } });
  expect(inheritedValue(model, { set: 'rooms', key: 'hall' }, 'walls')).toEqual({ value: 'stone', origin: 'hall' });
});

test('links that lead nowhere, or have no flavor, can be found to be removed', async () => {
  const links = { Controls: ['b', { to: 'nobody' }], Tugs: ['b'] };
  const { model } = await workingCopyWith({ entities: { a: { is: 'Lever', links }, b: { is: 'Torch' } } });
  expect(brokenLinks(model, entity('a'))).toEqual([
    { flavor: 'Controls', index: 1, end: 'nobody' },
    { flavor: 'Tugs', index: 0, end: 'b' },
  ]);
});

test('a new receptron has a stimulus, and a new source has a non-zero radius', async () => {
  const { scope } = (await workingCopyWith({})).model.mission;
  const { form } = CHANGE_KEYS.receptrons;
  expect(form.is === 'list' && summariseValue(defaultForForm(scope, form.of))).toBe('Alarm → nothing');
  expect(makeTaggedValue(scope, taggedOf({ is: 'source' }), 'radius', {})).toMatchObject({ radius: 1 });
});

test('a level that is not valid JSON is kept unchanged, so that a download loses nothing', async () => {
  const fixture = await openWorkingCopy({ 'level.json': '{ "format": ' });
  expect(fixture.text()).toBe('{ "format": ');
  expect(fixture.workingCopy.unsaved.size).toBe(0);
});

test('a turned solid grows along its own axis, and its far side stays', async () => {
  const { model } = await workingCopyWith({ solids: { beam: { min: [-1, 0, -1], max: [1, 1, 1], yaw: 90 } } });
  const beam = { set: 'solids', key: 'beam' };
  // The solid is turned left, so its +x points to -z.
  const shape = writtenShapeOf(model.writtenOf(beam));
  expect(reshapedKeys(shape, withFaceAt(shape.box, 'x', 'max', 3))).toEqual({ min: [-2, 0, -2], max: [2, 1, 0] });
});
