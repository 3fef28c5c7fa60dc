import { expect, test } from 'vitest';
import { lintLevel } from '../../src/content/lint/lint-level.ts';
import { openWorkingCopy } from '../editor/working-copy.ts';

async function warningsOf({ entities = {}, ...keys }) {
  const level = { format: 1, ...keys, entities: { start: { is: 'PlayerStart', at: [0, 0, 0] }, ...entities } };
  const { model, errors } = await openWorkingCopy({ 'level.json': JSON.stringify(level) });
  expect(errors).toEqual([]);
  return lintLevel(model.mission).map(({ message }) => message);
}

const TOWER = { centre: [0, 0], radius: 3, y: [0, 3] };
const withDoorway = (tower, x) => ({
  rooms: { tower, hall: { min: [x + 0.2, 0, -2], max: [9, 3, 2] } },
  places: { way: { group: 'Doorway', at: [x, 0, 0], yaw: 90 } },
});

test.each([
  ['touches a round room at one corner', TOWER, 3.2, /"way.way" stops just short of "tower".* 0\.08 m further/],
  ['overlaps it by a sliver', TOWER, 3.18, /meets "tower" along only a sliver/],
  ['stops short of a flat side', { ...TOWER, sides: 6 }, 2.9, /stops just short/],
  ['meets a turned room askew', { min: [-3, 0, -3], max: [3, 3, 3], yaw: 10 }, 3.25, /"tower"/],
])('a doorway that %s gets a warning', async (_, tower, x, message) => {
  expect(await warningsOf(withDoorway(tower, x))).toEqual([expect.stringMatching(message)]);
});

test('a doorway that reaches in, and a niche with a thin back, get none', async () => {
  expect(await warningsOf(withDoorway(TOWER, 3.12))).toEqual([]);
  const rooms = {
    a: { min: [-3, 0, -3], max: [3, 3, 3] },
    niche: { min: [3, 0, -0.5], max: [3.3, 2, 0.5] },
    b: { min: [3.4, 0, -3], max: [9, 3, 3] },
  };
  expect(
    await warningsOf({ groups: { Wing: { rooms } }, places: { wing: { group: 'Wing', at: [0, 0, 0], yaw: 33 } } }),
  ).toEqual([]);
});

const house = (opening) => ({
  rooms: {
    field: { min: [-20, 0, -20], max: [20, 20, 20], sky: true },
    house: { min: [-3, 0, -3], max: [3, 3, 3], exterior: { thickness: 0.8 } },
    opening,
  },
});

test.each([
  [
    'a doorway from inside',
    { min: [3, 0, 0], max: [3.3, 2.1, 1] },
    /"opening" ends inside .* "house".* 0\.55 m .* "field"/,
  ],
  ['a doorway from outside', { min: [3.4, 0, 0], max: [4, 2.1, 1] }, /0\.45 m further towards "house"/],
  ['a window', { min: [3, 1, 0], max: [3.6, 2, 1] }, /0\.25 m further/],
])('%s that ends in an outer wall gets a warning', async (_, opening, message) => {
  expect(await warningsOf(house(opening))).toEqual([expect.stringMatching(message)]);
});

test('a doorway that pierces an outer wall, and a shallow niche in one, get none', async () => {
  expect(await warningsOf(house({ min: [3, 0, 0], max: [3.8, 2.1, 1] }))).toEqual([]);
  expect(await warningsOf(house({ min: [3, 1, 0], max: [3.3, 2, 1] }))).toEqual([]);
});

const ferry = (links, more = {}) => ({
  rooms: { canal: { outline: JSON.parse('[[-2,-2],[12,-2],[12,12],[8,12],[8,2],[-2,2]]'), y: [0, 3] } },
  entities: {
    ferry: { is: 'Platform', at: [0, 0, 0], props: { Mover: { on: true } }, links },
    bend: { is: 'Waypoint', at: [10, 0, 0], links: { Track: ['quay'] } },
    quay: { is: 'Waypoint', at: [10, 0, 10], ...more },
  },
});

test.each([
  ['follows the canal', ferry({ Track: ['bend'] }), []],
  ['cuts the corner', ferry({ Track: ['quay'] }), [/runs through solid rock between "ferry" and "quay"/]],
  [
    'loops back through rock',
    ferry({ Track: ['bend'] }, { links: { Track: ['ferry'] } }),
    [/between "quay" and "ferry"/],
  ],
  ['is missing', ferry({}), [/"ferry" is turned on, but has nowhere to go/]],
])('a track that %s', async (_, level, messages) => {
  expect(await warningsOf(level)).toEqual(messages.map((message) => expect.stringMatching(message)));
});
