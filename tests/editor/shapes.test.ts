import { expect, test } from 'vitest';
import { groundPoints, sculpted, setHeights, writtenGroundOf } from '../../src/content/edit/ground-edits.ts';
import { addItem, duplicateItems } from '../../src/content/edit/item-edits.ts';
import { NEW_SHAPES } from '../../src/content/edit/new-shapes.ts';
import { itemsInRooms } from '../../src/content/edit/room-contents.ts';
import { extendTrack } from '../../src/content/edit/track-edits.ts';
import { moveItems, rotateItems, setKeys, transformPoint } from '../../src/content/edit/transform-items.ts';
import { foreignShapeKeys, inheritedValue } from '../../src/content/edit/values.ts';
import { openingSizeOf, snapCorner, snapOpening } from '../../src/content/edit/wall-snapping.ts';
import {
  asOutline,
  outlineFault,
  planPairOf,
  pointInShape,
  repointedKeys,
  tripleOf,
  writtenShapeOf,
} from '../../src/content/edit/written-shape.ts';
import { formatText } from '../../src/content/format/format.ts';
import { lintLevel } from '../../src/content/lint/lint-level.ts';
import { distance, heading, scale, vec } from '../../src/space/math/vector.ts';
import { entity, openWorkingCopy } from './working-copy.ts';

const open = (keys) => openWorkingCopy({ 'level.json': JSON.stringify({ format: 1, ...keys }) });
const room = (key) => ({ set: 'rooms', key });
const solid = (key) => ({ set: 'solids', key });
const L = JSON.parse('[[0, 0], [8, 0], [8, 3], [3, 3], [3, 8], [0, 8]]');
const FIELD = { min: [-30, 0, -30], max: [30, 12, 30] };

/** Every point that the level builds for an item. */
const pointsOf = (model, item) =>
  model.roomOf(item)?.outline ?? [
    ...model.piecesOf(item).flatMap(({ vertices }) => vertices),
    ...model.mission.terrain.grounds.flatMap((field) =>
      field.solid.id === item.key ? [field.pointAt(0, 0), field.pointAt(1, 2)] : [],
    ),
  ];
const farthest = (wanted, found) =>
  Math.max(...wanted.map((point) => Math.min(...found.map((each) => distance(point, each)))));

test.each([37, 90, 180])('every shape that is turned by %d° and moved is built where it should be', async (degrees) => {
  const drag = { from: vec(1, 0, 2), to: vec(5, 0, 5), height: 3, grid: 0.2 };
  const drawn = Object.entries(NEW_SHAPES).flatMap(([name, { make }]) => (make ? [[name, make(drag)]] : []));
  const post = { min: [3, 0, 0], max: [3.4, 1, 0.2] };
  const fixture = await open({
    rooms: {
      field: FIELD,
      ell: { outline: L, y: [0, 3], yaw: 10 },
      tower: { centre: [12, 1], radius: 3, sides: 7, y: [0, 3] },
    },
    solids: {
      ...Object.fromEntries(drawn),
      slab: { outline: L, y: [0, 1], pitch: 20 },
      row: { ...post, repeat: { count: 3, step: [1, 0, 0.5] } },
      ring: { ...post, repeat: { count: 3, turn: 40 } },
    },
  });
  expect(fixture.errors).toEqual([]);
  const [before, text] = [fixture.model, fixture.text()];
  const items = [...before.all('rooms'), ...before.all('solids')];
  const transform = { by: vec(1, 0, -2), degrees, pivot: vec(3, 0, 1) };
  await fixture.edit((model) => moveItems(model, items, transform));
  expect(fixture.errors).toEqual([]);
  for (const item of items) {
    const wanted = pointsOf(before, item).map((point) => transformPoint(transform, point));
    expect(wanted.length, item.key).toBeGreaterThan(1);
    expect(farthest(wanted, pointsOf(fixture.model, item)), item.key).toBeLessThan(0.001);
  }
  expect(fixture.text()).not.toMatch(/\.\d{5}/);
  fixture.workingCopy.draft.undo();
  expect(fixture.text()).toBe(text);
  await fixture.rebuild();
  await fixture.edit((model) => duplicateItems(model, model.all('solids'), vec(1, 0, 0)));
  expect(fixture.errors).toEqual([]);
});

test('a room that is turned alone gets a yaw and keeps its numbers', async () => {
  const fixture = await open({ rooms: { ell: { outline: L, y: [0, 3] } } });
  await fixture.edit((model) => rotateItems(model, [room('ell')], 15, 2));
  expect(fixture.model.writtenOf(room('ell'))).toEqual({ outline: L, y: [0, 3], yaw: 15 });
});

test('inserting a corner changes only that text, and moving one of a turned room leaves the others in place', async () => {
  const text = '{ "format": 1, "rooms": { "a": { "outline": [[0, 0.0], /* north */ [8, 0], [4, 6]], "y": [0, 3] } } }';
  const fixture = await openWorkingCopy({ 'level.json': text });
  const reshape = (change) =>
    fixture.edit((model) => {
      const shape = writtenShapeOf(model.writtenOf(room('a')));
      return setKeys(model, room('a'), repointedKeys(shape, change(shape)));
    });
  await reshape(({ points }) => points.toSpliced(2, 0, vec(0.1 + 8.2, 0, 4)));
  expect(fixture.text()).toBe(text.replace('[4, 6]', '[8.3, 4], [4, 6]'));
  await fixture.edit((model) => setKeys(model, room('a'), { yaw: 30 }));
  const kept = fixture.model
    .roomOf(room('a'))
    .outline.toSorted((a, b) => a.z - b.z)
    .slice(0, -1);
  await reshape((shape) => shape.points.with(3, pointInShape(shape, vec(6, 0, 12))));
  expect(farthest([...kept, vec(6, 0, 12)], fixture.model.roomOf(room('a')).outline)).toBeLessThan(0.0005);
});

test('a box or a round room becomes an outline of the same plan, and a crossed outline is refused', async () => {
  const rooms = {
    box: { min: [0, 0, 0], max: [4, 3, 2], yaw: 20, name: 'Box' },
    round: { centre: [9, 0], radius: 2, sides: 5, y: [0, 3], yaw: 20 },
  };
  const [before, after] = await Promise.all([
    open({ rooms }),
    open({ rooms: { box: asOutline(rooms.box), round: asOutline(rooms.round) } }),
  ]);
  expect(after.errors).toEqual([]);
  expect(after.model.roomOf(room('box')).name).toBe('Box');
  for (const item of before.model.all('rooms'))
    expect(farthest(pointsOf(before.model, item), pointsOf(after.model, item))).toBeLessThan(0.0005);
  const corners = L.map(([x, z]) => vec(x, 0, z));
  expect([corners, corners.with(3, vec(-1, 0, 3)), corners.slice(0, 2)].map(outlineFault)).toEqual([
    undefined,
    'cross itself',
    'have fewer than 3 corners',
  ]);
  expect(inheritedValue(before.model, room('box'), 'outline')).toBeUndefined();
  expect(foreignShapeKeys(before.model, room('round'))).toEqual(['min', 'max', 'outline']);
});

test("a room's contents are what lies in its outline, without its doorways", async () => {
  const { model } = await open({
    rooms: {
      ell: { outline: L, y: [0, 3] },
      booth: { min: [0, 0, 6], max: [2, 2, 8] },
      next: { min: [3.4, 0, 3.4], max: [8, 3, 8] },
    },
    solids: { step: { min: [1, -1, 1], max: [2, 0.2, 2] } },
    places: { way: { group: 'Doorway', at: [6, 0, 3.2] } },
    entities: {
      cup: { is: 'Goblet', at: [1, 0, 7] },
      torch: { is: 'Torch', at: [0.05, 2, 3] },
      other: { is: 'Crate', at: [6, 0, 6] },
    },
  });
  expect(
    itemsInRooms(model, [room('ell')])
      .map(({ key }) => key)
      .toSorted(),
  ).toEqual(['booth', 'cup', 'step', 'torch']);
});

test.each([0, 20, 97, 200])(
  'a doorway and a corner snap to a round wall at a bearing of %d°, and join it',
  async (bearing) => {
    const fixture = await open({
      rooms: { tower: { centre: [0, 0], radius: 2.5, y: [0, 3] } },
      entities: { start: { is: 'PlayerStart', at: [0, 0, 0] } },
    });
    const { model } = fixture;
    const size = openingSizeOf(model, { set: 'groups', key: model.mission.scope.keys('groups').get('Doorway') });
    const { at, yaw } = snapOpening(model, size, scale(heading(bearing), 2.7), 0.2, 0);
    const ends = [187.5 - 4, 187.5 + 4].map((turn) =>
      snapCorner(model, scale(heading(15 * Math.round(bearing / 15) + turn), 2.55), 0.05),
    );
    const outline = [...ends, scale(heading(bearing + 187), 5)].map(planPairOf);
    await fixture.edit((now) => [
      ...addItem(now, 'places', 'way', { group: 'Doorway', at: tripleOf(at), yaw }).edits,
      ...addItem(now, 'rooms', 'wedge', { outline, y: [0, 3] }).edits,
    ]);
    const { rooms } = fixture.model.mission.terrain;
    const tower = fixture.model.roomOf(room('tower'));
    expect(new Set(rooms.portalsOf(tower).flatMap((portal) => portal.rooms.map(({ id }) => id)))).toEqual(
      new Set(['tower', 'way.way', 'wedge']),
    );
    for (const across of [-0.49, 0, 0.49]) {
      const through = (depth) => transformPoint({ by: at, degrees: yaw }, vec(across, 1, depth));
      expect([-0.22, 0.22].some((depth) => rooms.at(through(depth)) === tower)).toBe(true);
    }
    expect(lintLevel(fixture.model.mission)).toEqual([]);
  },
);

test('sculpting raises the ground under the brush, with its box and what stands on it', async () => {
  const fixture = await open({
    rooms: { field: FIELD },
    solids: { land: NEW_SHAPES.ground.make({ from: vec(0, 0, 0), to: vec(8, 0, 8), height: 1, grid: 1 }) },
    entities: { crate: { is: 'Crate', at: [4, 1, 4] }, lamp: { is: 'Torch', at: [4, 3, 5] } },
  });
  const ground = () => writtenGroundOf(fixture.model, solid('land'));
  const stroke = (mode, depth, at = vec(4, 1, 4)) =>
    fixture.edit((model) => setHeights(model, solid('land'), sculpted(ground(), [at], { mode, radius: 4, depth })));
  const placeOf = (key) => fixture.model.writtenOf(entity(key)).at;
  await stroke('raise', 2);
  expect(fixture.errors).toEqual([]);
  expect(ground().heights[2]).toEqual([1, 2, 3, 2, 1]);
  expect(groundPoints(ground())[2][2]).toEqual(vec(4, 3, 4));
  expect([placeOf('crate'), placeOf('lamp')]).toEqual([
    [4, 3, 4],
    [4, 3, 5],
  ]);
  await fixture.edit((model) => moveItems(model, [entity('crate')], { by: vec(1, 0, 0) }));
  expect(placeOf('crate')).toEqual([5, 2.5, 4]);
  await stroke('smooth', 1);
  expect(ground().heights[2][2]).toBeLessThan(2);
  await stroke('flatten', 1);
  expect(ground().heights[2]).toEqual([1, 1, 1, 1, 1]);
  await stroke('lower', 9);
  expect(ground().heights[2]).toEqual([1, 0, 0, 0, 1]);
  expect(fixture.errors).toEqual([]);
});

test('fmt keeps a small shape on one line, fills lines with points, and gives each row of heights its own', () => {
  const outline = Array.from({ length: 16 }, (_, index) => [index + 0.25, index * index]);
  const heights = Array.from({ length: 3 }, () => Array.from({ length: 12 }, () => 1.25));
  const level = {
    rooms: {
      a: { style: 'yard', y: [0, 3], radius: 2, centre: [1, 1] },
      b: { y: [0, 3], outline: L },
      c: { y: [0, 3], outline },
    },
    solids: { land: { heights, material: 'earth', shape: 'ground', max: [9, 2, 9], min: [0, 0, 0] } },
  };
  const { value } = formatText(JSON.stringify(level), 'level.json');
  const lines = value.split('\n').map((line) => line.trim());
  expect(lines).toContain('"a": { "centre": [1, 1], "radius": 2, "y": [0, 3], "style": "yard" },');
  expect(lines).toContain('"b": { "outline": [[0, 0], [8, 0], [8, 3], [3, 3], [3, 8], [0, 8]], "y": [0, 3] },');
  expect(lines.filter((line) => line.includes('.25, ') && !line.includes('[1.25, 1.25'))).toHaveLength(2);
  expect(lines.filter((line) => line.startsWith('[1.25, 1.25'))).toHaveLength(3);
  expect(value).toMatch(/"shape".*"material".*"heights"/s);
  expect(formatText(value, 'level.json').value).toBe(value);
});

test('a sky room takes its buildings along, and a building takes its doorways', async () => {
  const { model } = await open({
    rooms: { field: { ...FIELD, sky: true }, hut: { min: [0, 0, 0], max: [4, 3, 4], roof: 'gable' } },
    solids: { land: { min: [-20, 0, -20], max: [24, 1, 24] } },
    places: { way: { group: 'Doorway', at: [2, 0, 4.2] } },
    entities: { inside: { is: 'Crate', at: [2, 0, 2] }, outside: { is: 'Crate', at: [9, 0, 2] } },
  });
  const carried = (key) =>
    itemsInRooms(model, [room(key)])
      .map((item) => item.key)
      .toSorted();
  expect(carried('field')).toEqual(['hut', 'inside', 'land', 'outside', 'way']);
  expect(carried('hut')).toEqual(['inside', 'way']);
  expect(inheritedValue(model, room('hut'), 'exterior')).toBeUndefined();
});

test('a stop is added at the end of a track, or inserted into it', async () => {
  const fixture = await open({ rooms: { field: FIELD }, entities: { ferry: { is: 'Platform', at: [0, 0, 0] } } });
  await fixture.edit((model) => extendTrack(model, entity('ferry'), vec(8, 0, 0)));
  await fixture.edit((model) => extendTrack(model, entity('ferry'), vec(4, 0, 2)));
  expect(fixture.errors).toEqual([]);
  expect(JSON.parse(fixture.text()).entities).toEqual({
    ferry: { is: 'Platform', at: [0, 0, 0], links: { Track: ['stop2'] } },
    stop2: { is: 'Waypoint', at: [4, 0, 2], links: { Track: ['stop'] } },
    stop: { is: 'Waypoint', at: [8, 0, 0] },
  });
});
