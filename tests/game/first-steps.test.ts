import { parse } from 'jsonc-parser';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { equal, is, not, play, start, stimulate, until, use } from '../play.ts';

const FIRES = ['count', { is: 'Burning', where: ['has', '$it', 'Fuel'] }];

test('no lamp sets fire to what it stands on, is sunk in, or stands inside of', async () => {
  const pairs = [
    ['Candle', 'Table', 0.8],
    ['Candle', 'Table', 0.7],
    ['Candle', 'Table', 0.82],
    ['Candle', 'Table', 0],
    ['Candle', 'Shelf', 1],
    ['Candle', 'Crate', 0.8],
    ['Torch', 'Desk', 1.05],
    ['Brazier', 'Table', 0.8],
  ];
  const entities = Object.fromEntries(
    pairs.flatMap(([lamp, support, height], at) => [
      [`support${at}`, { is: support, at: [2.3 * at - 8, 0, 0] }],
      [`lamp${at}`, { is: lamp, at: [2.3 * at - 8, height, 0] }],
    ]),
  );
  await play({ entities }, [{ wait: 3 }, equal(FIRES, 0), equal(['count', { is: 'Burning' }], pairs.length)]);
});

test.each([
  ['oil on the floor', { is: 'OilPuddle', at: [0, 0, 0] }],
  ['a curtain beside it', { is: 'Curtain', at: [0, 0, 0.05] }],
  ['a crate that is set down over it', { is: 'Crate', at: [0, 0, 0] }],
  ['a table that it leans against', { is: 'Table', at: [0.85, 0, 0] }],
])('a candle still lights %s', async (_, fuel) => {
  await play({ entities: { candle: { is: 'Candle', at: [0, 0, 0] }, fuel } }, [until(is('fuel', 'Burning'), 2)]);
});

test.each([
  'src/cli/starter/level.json',
  'levels/chandlery.json',
  'levels/counting-house.json',
  'levels/workshop.json',
])('nothing in %s catches fire by itself', async (file) => {
  const counts = new Set();
  await play(parse(readFileSync(file, 'utf8')), [{ wait: 3 }], (game) => counts.add(game.evaluate(FIRES)));
  expect([...counts]).toEqual([0]);
});

const guardWith = (item, at, yaw = 0) => ({
  entities: {
    start: start(at),
    man: { is: 'Dummy', at: [0, 0, 0], yaw, links: { Wears: ['item'] } },
    item: { is: item, at: [0, 0, 0] },
  },
  types: { Dummy: { is: 'Guard', props: { Brain: null } } },
});
const SIDES = [
  [0.7, 0, 0.3],
  [-0.8, 0, 0],
  [0, 0, -0.9],
];

test.each(SIDES)('from [%d, %d, %d], what a fallen guard wears is taken, and so is the guard', async (...at) => {
  for (const [item, blow] of [
    ['Key', stimulate('man', 'Knockout')],
    ['Key', stimulate('man', 'Slash', 500)],
    ['Purse', stimulate('man', 'Knockout')],
  ]) {
    const fell = [blow, until(is('man', 'Fallen'), 1), { wait: 0.5 }];
    const carried = ['linked', '$player', 'Carries', 'man'];
    const worn = ['linked', 'man', 'Wears', 'item'];
    await play(guardWith(item, at, 40), [...fell, ...use('item'), { expect: ['all', not(worn), not(carried)] }]);
    await play(guardWith(item, at), [...fell, ...use([-0.15, 0.3, -0.5]), { expect: ['all', worn, carried] }]);
  }
});

test('a goblet that a guard has fallen on can be taken', async () => {
  const level = guardWith('Key', [0.7, 0, 0.3]);
  const entities = { ...level.entities, goblet: { is: 'Goblet', at: [0, 0, -0.5] } };
  await play({ ...level, entities }, [
    stimulate('man', 'Knockout'),
    { wait: 0.5 },
    ...use('goblet'),
    { expect: ['>', ['get', '$player', 'Takings.loot'], 0] },
  ]);
});
