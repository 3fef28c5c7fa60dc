// Everything in the stock library is what it looks like.
import { parse } from 'jsonc-parser';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { StockIndex } from '../../src/content/schema/stock-index.ts';
import { Model } from '../../src/game/core/presentation.ts';
import { equal, get, is, near, not, play, shoot, start, stimulate, until, use, x, y, z } from '../play.ts';

const BURNING_MATERIALS = ['Wooden', 'Cloth', 'Straw', 'Hemp', 'Paper', 'Foliage', 'Wax', 'Coal', 'HeavyTimber'];
const MATERIALS = [...BURNING_MATERIALS, 'Metal', 'Glass', 'Stony', 'Pottery', 'Leather', 'Food', 'Bone', 'Flesh'];

/** The types that have a model and no material, with their subtypes, and why. */
const WITHOUT_MATERIAL = {
  Arrow: 'It must fly through fire and water whole. Its head says what it does.',
  WatchArrow: 'It exists only in flight.',
  Flask: 'It breaks by its own rule, which lets out what it holds.',
  FlashBomb: 'It bursts by its own rule.',
  SmokeBomb: 'It bursts by its own rule.',
  HealingDraught: 'A mission counts on the draughts that it lays out.',
  RopeAnchor: 'It marks where a rope hangs, and the rope is hemp.',
  Candle: 'It is a lamp, whose wax must last the night.',
  Puddle: 'It is a liquid, and its type is its substance.',
  OilPrint: 'It is a film of oil, and burns as that.',
  WaterPrint: 'It is a mark on the floor.',
  Scorch: 'It is a mark on the floor.',
  Char: 'It is what fire has left.',
  MossPatch: 'It is damp, and part of the floor.',
  Floe: 'It is ice, and `Frozen` has the rules of ice.',
};

const { world } = await play({});
const stock = new StockIndex(disk.stock);
const isAny = (name, kinds) => kinds.some((kind) => world.is(world.type(name), world.type(kind)));
const modelled = stock
  .entries('types')
  .map(({ name }) => name)
  .filter((name) => stock.rootOf(name) === 'Object' && world.get(world.type(name), Model.asset) !== '');
const carries = (id) => ['linked', '$player', 'Carries', id];

test('each stock type that has a model has a material, or a reason for having none', () => {
  const bare = modelled.filter((name) => !isAny(name, MATERIALS));
  expect(bare.filter((name) => !isAny(name, Object.keys(WITHOUT_MATERIAL)))).toEqual([]);
  expect(Object.keys(WITHOUT_MATERIAL).filter((kind) => !bare.some((name) => isAny(name, [kind])))).toEqual([]);
});

test('fire lights each stock type that is made of something that burns', async () => {
  const types = modelled.filter((name) => isAny(name, BURNING_MATERIALS));
  const rooms = { hall: { min: [-4, 0, -4], max: [80, 9, 80] } };
  const entities = Object.fromEntries(
    types.map((type, at) => [type, { is: type, at: [7 * (at % 10), 0, 7 * Math.floor(at / 10)] }]),
  );
  const game = await play(
    { rooms, entities },
    types.map((type) => stimulate(type, 'Fire')),
  );
  expect(types.filter((type) => !game.evaluate(['any', is(type, 'Burning'), not(['exists', type])]))).toEqual([]);
});

test.each([
  ['Banner', [0, 3, -10], [0, 1.5, -10]],
  ['Tapestry', [0, 2, -10], [1, 1.2, -10]],
  ['Ivy', [0, 0, -10], [0, 2.2, -10]],
  ['HangingTapers', [0, 2.6, -9], [0.4, 2.1, -9]],
])('a fire arrow lights the far end of a %s', async (type, at, aim) => {
  const entities = { start: start([0, 0, -6]), thing: { is: type, at, yaw: 180 } };
  await play({ entities }, [...shoot('FireArrow', aim), until(is('thing', 'Burning'), 1)]);
});

test.each(['Chair', 'Stool', 'Bench', 'Pan', 'Book', 'Papers', 'Scales', 'RopeCoil'])(
  'a %s is carried, thrown, comes to rest, and can be lifted again',
  async (type) => {
    await play({ entities: { start: start([0, 0, 1]), thing: { is: type } } }, [
      ...use('thing'),
      { expect: carries('thing') },
      { lookAt: [0, 1.6, -9] },
      { wait: 0.5 },
      { press: 'attack' },
      until(not(['has', 'thing', 'Motion']), 8),
      { expect: ['all', ['<', z('thing'), -2], ['>', y('thing'), -0.05], ['<', y('thing'), 0.6]] },
      { do: 'move', target: '$player', at: [x('thing'), 0, ['+', z('thing'), 1.1]] },
      { wait: 0.2 },
      ...use('thing'),
      { expect: carries('thing') },
    ]);
  },
);

test('portable things stay exactly where they are put, even in a desk, on a shelf or in the air', async () => {
  const entities = {
    start: start([0, 0, 2]),
    desk: { is: 'Desk' },
    chair: { is: 'Chair', at: [0, 0, 0.4] },
    shelf: { is: 'Shelf', at: [3, 0, 0] },
    book: { is: 'Book', at: [3, 1, 0] },
    jug: { is: 'Jug', at: [5, 2, 0] },
  };
  await play({ entities }, [
    { hold: ['forward'], for: 1.5 },
    equal(z('chair'), 0.4),
    equal(y('book'), 1),
    equal(y('jug'), 2),
    equal(['count', { is: 'Portable', where: ['has', '$it', 'Physics'] }], 0),
  ]);
});

test('loot wins the focus from the stool and the papers that it lies on', async () => {
  const entities = {
    start: start([0, 0, 1]),
    stool: { is: 'Stool' },
    papers: { is: 'Papers', at: [0, 0.48, 0] },
    coins: { is: 'Coins', at: [0, 0.48, 0] },
  };
  await play({ entities }, [...use([0.2, 0.5, 0]), equal(get('$player', 'Takings.loot'), 15)]);
});

test("a tap keeps a level's own use of a portable thing, a hold lifts it, and a wired one is fixed", async () => {
  const entities = {
    start: start([0, 0, 1]),
    chair: { is: 'Chair', receptrons: [{ stimulus: 'Use', effects: [{ do: 'set', var: 'sat', by: 1 }] }] },
    candle: { is: 'Candle', at: [1, 1, 1] },
    lever: { is: 'Lever', at: [5, 1, 5], links: { Controls: ['candle'] } },
  };
  await play({ vars: { sat: 0 }, entities }, [
    { lookAt: 'candle' },
    { hold: ['use'], for: 0.6 },
    { expect: ['all', not(carries('candle')), not(is('candle', 'Burning'))] },
    { wait: 0.1 },
    ...use('chair'),
    { expect: not(carries('chair')) },
    { hold: ['use'], for: 0.6 },
    { expect: carries('chair') },
    equal(['var', 'sat'], 1),
    near(get('chair', 'Physics.mass'), 6),
  ]);
});

test('a vat is not lit by its own fire, boils over when it burns, and is left standing', async () => {
  const entities = { vat: { is: 'WaxVat' }, fire: { is: 'HearthFire', at: [0, 0, -0.7] } };
  await play({ entities }, [
    { wait: 2 },
    { expect: not(is('vat', 'Burning')) },
    stimulate('vat', 'Fire'),
    until(['>', ['count', { is: 'MoltenWax', where: is('$it', 'Burning') }], 0], 12),
    { do: 'set', target: 'vat', field: 'Fuel.seconds', to: 1 },
    { wait: 3 },
    { expect: ['all', is('vat', 'Charred'), not(is('vat', 'Burning'))] },
  ]);
});

test('a stool can be fixed, and a generator does not shock the hand that cranks it', async () => {
  const entities = {
    start: start([0, 0, 0.66]),
    generator: { is: 'Generator' },
    stool: { is: 'Stool', at: [1, 0, 1], props: { Portable: null } },
  };
  await play({ entities }, [
    ...use('stool'),
    ...use('generator'),
    { wait: 0.3 },
    { expect: ['all', not(carries('stool')), is('generator', 'Powered'), not(is('$player', 'Stunned'))] },
  ]);
});

test('a ladder burns, and can still be climbed', async () => {
  await play({ entities: { ladder: { is: 'Ladder', props: { Fuel: { seconds: 2 } } } } }, [
    stimulate('ladder', 'Fire'),
    { wait: 3 },
    stimulate('ladder', 'Fire'),
    { expect: ['all', is('ladder', 'Charred'), not(is('ladder', 'Burning')), ['has', 'ladder', 'Climbable']] },
  ]);
});

test.each(['chandlery', 'counting-house', 'workshop'])(
  'nothing in the released %s catches fire by itself',
  async (name) => {
    const level = parse(readFileSync(`tests/fixtures/release-0.1/${name}.json`, 'utf8'));
    await play(level, [{ wait: 1.2 }, equal(['count', { is: 'Burning', where: ['has', '$it', 'Fuel'] }], 0)]);
  },
);
