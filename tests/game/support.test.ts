import { expect, test } from 'vitest';
import { captureState, restoreGame } from '../../src/content/save/state.ts';
import { RestsOn } from '../../src/game/core/support.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { equal, get, near, not, play, start, stimulate, use, x, y, z } from '../play.ts';

const destroy = (target) => ({ do: 'destroy', target });
const table = { table: { is: 'Table' } };
const pool = { hall: { min: [-4, 0, -4], max: [4, 8, 4] } };
const water = { is: 'DeepWater', scale: [8, 3, 8] };
const fill = (to) => ({ do: 'set', target: 'water', field: 'Scale.y', to });

test.each(['Goblet', 'Key', 'Letter', 'Candle', 'Sword', 'Scales', 'Stool', 'Chest'])(
  'a %s falls when its table is gone',
  async (type) => {
    await play({ entities: { ...table, thing: { is: type, at: [0.2, 0.8, 0] } } }, [
      destroy('table'),
      { wait: 1 },
      near(y('thing'), 0, 0.001),
      equal(x('thing'), 0.2),
      { expect: not(['has', 'thing', 'Falling']) },
    ]);
  },
);

test('a fire arrow falls without bursting, and a guard hears it land', async () => {
  const entities = { ...table, arrow: { is: 'FireArrow', at: [0, 0.86, 0] }, guard: { is: 'Guard', at: [0, 0, -2] } };
  await play({ entities }, [
    { wait: 0.5 },
    destroy('table'),
    { wait: 1 },
    near(y('arrow'), 0.06),
    { expect: ['>', get('guard', 'Alert.meter'), 0] },
  ]);
});

test('what is on a shelf falls, and what hangs in the air or on the wall stays', async () => {
  const entities = {
    shelf: { is: 'Shelf', at: [0, 0, 9.8] },
    cup: { is: 'Goblet', at: [0, 1.1, 9.8] },
    hung: { is: 'Key', at: [0.5, 2.4, 9.8] },
    torch: { is: 'Torch', at: [-0.5, 2.25, 9.8], without: ['Burning'] },
    painting: { is: 'Painting', at: [0, 1.6, 10] },
  };
  await play({ entities }, [
    destroy('shelf'),
    { wait: 1 },
    near(y('cup'), 0),
    equal(y('hung'), 2.4),
    equal(y('torch'), 2.25),
    equal(y('painting'), 1.6),
  ]);
});

test('a lift does not collect what hangs in its shaft', async () => {
  const entities = { lift: { is: 'Lift' }, key: { is: 'Key', at: [0, 1, 0] }, torch: { is: 'Torch', at: [0.5, 2, 0] } };
  await play({ entities }, [stimulate('lift', 'TurnOn'), { wait: 3.5 }, equal(y('key'), 1), equal(y('torch'), 2)]);
});

test('a pile falls together, and lands on what is under it', async () => {
  const entities = {
    ledge: { is: 'Table', at: [0, 2, 0] },
    stool: { is: 'Stool', at: [0, 2.8, 0] },
    cup: { is: 'Goblet', at: [0, 3.28, 0] },
    ...table,
  };
  await play({ entities }, [
    destroy('ledge'),
    { wait: 1 },
    near(y('stool'), 0.8),
    near(y('cup'), 1.28),
    destroy('table'),
    { wait: 1 },
    near(y('cup'), 0.48),
  ]);
});

test('a cup falls off a crate that is carried away or thrown, and rides one that drops', async () => {
  const entities = (east) => ({
    [`crate${east}`]: { is: 'Crate', at: [east, east === 6 ? 2 : 0, 0] },
    [`cup${east}`]: { is: 'Goblet', at: [east, east === 6 ? 2.6 : 0.6, 0] },
  });
  await play({ entities: { start: start([0, 0, 1.2]), ...entities(0), ...entities(3), ...entities(6) } }, [
    { wait: 1 },
    ...use('crate0'),
    { do: 'push', target: 'crate3', speed: 6, from: [3, 0.3, 2] },
    { wait: 2 },
    near(y('cup0'), 0),
    near(y('cup3'), 0),
    near(z('cup3'), 0, 0.2),
    near(y('cup6'), 0.6),
  ]);
});

test('a cup falls when its table is moved away, and one that is itself moved stays where it is put', async () => {
  const entities = { ...table, cup: { is: 'Goblet', at: [0, 0.8, 0] }, key: { is: 'Key', at: [0.4, 0.8, 0] } };
  await play({ entities }, [
    { do: 'move', target: 'key', at: [3, 2, 0] },
    { wait: 0.1 },
    { do: 'move', target: 'table', at: [0, 0, 5] },
    { wait: 1 },
    near(y('cup'), 0),
    equal(y('key'), 2),
  ]);
});

test('what is spawned on a lift rides it, and what is taken from it does not', async () => {
  const entities = { lift: { is: 'Lift' }, start: start([0, 0, 1.3]), cup: { is: 'Goblet', at: [0, 0.15, 0.4] } };
  await play({ entities }, [
    { do: 'spawn', type: 'Key', at: [0.5, 0.15, -0.5] },
    ...use('cup'),
    stimulate('lift', 'TurnOn'),
    { wait: 3.5 },
    equal(['count', { is: 'Key', where: ['near', y('$it'), 3.15, 0.01] }], 1),
    { expect: not(['has', 'cup', 'Position']) },
  ]);
});

test('floating things follow the water down and up, with their loads', async () => {
  const entities = {
    water,
    floe: { is: 'Floe', at: [-2, 2.88, -2] },
    cup: { is: 'Goblet', at: [-2, 3.08, -2] },
    letter: { is: 'Letter', at: [2, 3, -2] },
    coins: { is: 'Coins', at: [2, 3, 2] },
    crate: { is: 'Crate', at: [-2, 2.67, 2] },
    key: { is: 'Key', at: [-2, 3.27, 2] },
  };
  const afloatAt = (level) => [
    near(y('floe'), level - 0.12),
    near(y('cup'), level + 0.08),
    near(y('letter'), level),
    near(y('crate'), level - 0.33, 0.08),
    near(y('key'), level + 0.27, 0.08),
  ];
  await play({ rooms: pool, entities }, [
    { wait: 2 },
    fill(1.5),
    { wait: 5 },
    ...afloatAt(1.5),
    near(y('coins'), 0),
    fill(4),
    { wait: 7 },
    ...afloatAt(4),
    destroy('water'),
    { wait: 3 },
    ...['floe', 'letter', 'crate'].map((id) => near(y(id), 0)),
  ]);
});

test('things at rest add no work to a tick, and nothing to the history', async () => {
  const costOf = async (count) => {
    const cups = Array.from({ length: count }, (_, index) => [
      `cup${index}`,
      { is: 'Goblet', at: [index / 100 - 0.5, 0.8, 0] },
    ]);
    const game = await play({ entities: { start: start([8, 0, 8]), ...table, ...Object.fromEntries(cups) } }, [
      { wait: 1 },
    ]);
    expect(game.world.links(RestsOn).count).toBe(count);
    const [before, changes] = [game.space.budget.meter.units, game.world.valueChanges.end];
    game.step();
    return [game.space.budget.meter.units - before, game.world.valueChanges.end - changes];
  };
  expect(await costOf(100)).toEqual(await costOf(0));
});

test('a save from release 0.1 learns what each thing rests on', async () => {
  const game = await play({ entities: { ...table, cup: { is: 'Goblet', at: [0, 0.8, 0] } } });
  game.world.links(RestsOn).removeFrom(game.world.named('cup'));
  const loaded = new Simulation(game.level);
  restoreGame(loaded, { ...captureState(game), release: '0.1.0' });
  expect(loaded.evaluate(['linked', 'cup', 'RestsOn', 'table'])).toBe(true);
});
