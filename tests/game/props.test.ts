import { expect, test } from 'vitest';
import { maskOf } from '../../src/game/core/command.ts';
import { Simulation } from '../../src/game/simulation.ts';
import {
  TWO_ROOMS,
  equal,
  get,
  health,
  is,
  near,
  not,
  play,
  shoot,
  start,
  stimulate,
  until,
  use,
  x,
  y,
  z,
} from '../play.ts';
import { crate } from './entities.ts';

const asleep = equal(['count', { where: ['has', '$it', 'Motion'] }], 0);
const carrying = (prop) => ['linked', '$player', 'Carries', prop];

test('a stack of three stands, sleeps, and falls when its foot is taken away', async () => {
  await play({ entities: { a: crate([0, 0, 0]), b: crate([0.05, 0.62, 0], { yaw: 20 }), c: crate([0, 1.25, 0.05]) } }, [
    { wait: 3 },
    asleep,
    near(y('c'), 1.2, 0.01),
    near(x('c'), 0, 0.01),
    near(z('c'), 0.05, 0.01),
    { do: 'destroy', target: 'a' },
    { wait: 3 },
    near(y('b'), 0, 0.01),
    near(y('c'), 0.6, 0.01),
    asleep,
  ]);
});

test('a crate slides as far as its friction says', async () => {
  const distance = (4 * 4) / (2 * 0.6 * 9.81);
  await play({ entities: { a: crate([0, 0, 0]) } }, [
    { do: 'set', target: 'a', field: 'Motion.x', to: 4 },
    { wait: 3 },
    near(x('a'), distance, 0.25),
    asleep,
  ]);
});

test.each(['Crate', 'Barrel', 'Bucket'])('a %s that is dropped askew comes to rest', async (type) => {
  await play({ entities: { a: { is: type, at: [0, 2, 0], pitch: 50, roll: 20 } } }, [
    { wait: 12 },
    asleep,
    { expect: ['>', y('a'), -0.01] },
  ]);
});

test.each([5, 12, 25])('a small prop at %d m/s passes neither a wall nor a door', async (speed) => {
  const pebble = (at) => ({
    is: 'Prop',
    at,
    props: { Shape: { width: 0.08, height: 0.08, depth: 0.08 }, Physics: { mass: 0.2 }, Motion: { x: speed } },
  });
  const entities = { door: { is: 'Door', at: [6.2, 0, 3], yaw: 90 }, a: pebble([5, 1.5, 3]), b: pebble([5, 1.5, 1]) };
  await play({ rooms: TWO_ROOMS, entities }, [
    { wait: 3 },
    { expect: ['all', ['<', x('a'), 6.2], ['<', x('b'), 6]] },
    near(y('a'), 0, 0.09),
  ]);
});

test('the player carries a crate, stacks it on another, and climbs the stack by a third', async () => {
  await play(
    {
      entities: {
        start: start([0, 0, 3]),
        load: crate([0, 0, 1.8], { yaw: 25 }),
        base: crate([4, 0, 0]),
        step: crate([4, 0, -0.62]),
      },
    },
    [
      ...use('load'),
      { expect: carrying('load') },
      { lookAt: [4, 1.66, 3] },
      { walkTo: [4, 0, 3] },
      { walkTo: [4, 0, 1.02], holding: ['creep'] },
      { lookAt: [4, 1.3, 0] },
      { wait: 1 },
      { press: 'use' },
      { wait: 2 },
      near(y('load'), 0.6),
      { walkTo: [4, 0, -1.4] },
      { lookAt: [4, 1.66, 5] },
      { press: 'jump', holding: ['forward'] },
      { hold: ['forward'], for: 1 },
      near(y(), 0.6),
      { press: 'jump', holding: ['forward'] },
      { hold: ['forward', 'creep'], for: 0.6 },
      { wait: 0.5 },
      near(y(), 1.2),
      { lookAt: 'load' },
      { press: 'use' },
      { expect: not(carrying('load')) },
    ],
  );
});

test('a load is not pushed through a wall', async () => {
  await play({ rooms: TWO_ROOMS, entities: { start: start([3, 0, 1], -90), load: crate([4, 0, 1]) } }, [
    ...use('load'),
    { lookAt: [12, 1.5, 1] },
    { hold: ['forward', 'run'], for: 2 },
    { press: 'attack' },
    { wait: 3 },
    { expect: ['<', x('load'), 6] },
    { expect: ['<', x(), 5.71] },
  ]);
});

test('a thrown crate flies, and its bash hurts', async () => {
  const guard = { is: 'Guard', at: [0, 0, 0], props: { Brain: { tree: '' } } };
  await play({ entities: { start: start([0, 0, 3]), load: crate([0, 0, 2]), guard } }, [
    ...use('load'),
    { lookAt: [0, 1.8, 0] },
    { wait: 1 },
    equal(health('guard'), 100),
    { press: 'attack' },
    { wait: 2 },
    near(health('guard'), 87, 4),
    equal(health(), 100),
  ]);
});

test('a restored snapshot, with crates in mid-air, plays on to the same hash', async () => {
  const entities = {
    start: start([0, 0, 4]),
    guard: { is: 'Guard', at: [5, 0, -3], yaw: 140 },
    torch: { is: 'Torch', at: [1, 2, 3] },
  };
  for (let at = 0; at < 12; at++)
    entities[`crate${at}`] = crate([(at % 3) * 0.5, 0.5 + Math.floor(at / 3) * 0.85, (at % 2) * 0.9], {
      yaw: at * 17,
      pitch: at * 3,
    });
  const commandAt = (tick) => ({
    buttons: maskOf(tick % 90 < 60 ? ['forward'] : ['left', 'jump']),
    look: { yaw: tick * 40, pitch: -2000 },
  });
  const game = await play({ entities }, [stimulate('crate4', 'Fire'), { wait: 0.2 }]);
  expect(game.evaluate(get('crate11', 'Motion.y'))).toBeLessThan(-1);

  const moments = [];
  for (let tick = 0; tick < 300; tick++) {
    if (tick % 37 === 0) moments.push([tick, game.snapshot(), game.hash()]);
    game.step(commandAt(tick));
  }
  const end = game.hash();
  expect(new Set(moments.map(([, , hash]) => hash)).size).toBe(moments.length);
  for (const [from, snapshot] of moments) {
    for (const other of [game, new Simulation(game.level)]) {
      other.restore(snapshot);
      for (let tick = from; tick < 300; tick++) other.step(commandAt(tick));
      expect(other.hash()).toBe(end);
    }
  }
});

test('wood burns, lights the room, spreads to its neighbour and not further, and leaves char', async () => {
  await play(
    { entities: { start: start([0, 0, 4]), a: crate([0, 0, 0]), b: crate([0.8, 0, 0]), far: crate([3, 0, 0]) } },
    [
      { expect: ['<', ['light', '$player'], 0.1] },
      ...shoot('FireArrow', [-0.25, 0.4, 0.3]),
      { expect: is('a', 'Burning') },
      { expect: ['>', ['light', '$player'], 0.15] },
      until(is('b', 'Burning'), 5),
      until(['==', ['count', { is: 'Crate' }], 1], 30),
      equal(['count', { is: 'Char' }], 2),
      { expect: ['all', not(is('far', 'Burning')), ['==', ['count', { is: 'Burst' }], 0]] },
    ],
  );
});

test('a torch lights only what touches it, and a fire arrow lights it again', async () => {
  const entities = {
    start: start([0, 0, 4]),
    torch: { is: 'Torch', at: [0, 0.3, 0] },
    touching: crate([0.4, 0, 0]),
    beside: crate([5.5, 0, 0]),
    other: { is: 'Torch', at: [5, 0.3, 0] },
  };
  await play({ entities }, [{ wait: 3 }, { expect: ['all', is('touching', 'Burning'), not(is('beside', 'Burning'))] }]);
  await play({ entities: { start: start([0, 0, 4]), torch: { is: 'Torch', at: [0, 1.8, 0] } } }, [
    ...shoot('WaterArrow', 'torch'),
    { expect: not(is('torch', 'Burning')) },
    ...shoot('FireArrow', 'torch'),
    { expect: is('torch', 'Burning') },
    equal(['carried', '$player', 'Arrow'], 0),
  ]);
});

test('a broadhead wounds, and one that sticks in a wall can be taken back', async () => {
  const guard = { is: 'Guard', at: [-4, 0, -9], props: { Brain: { tree: '' }, Eyes: null } };
  await play({ entities: { start: start([0, 0, -8.5]), guard } }, [
    ...shoot('BroadheadArrow', 'guard'),
    near(health('guard'), 65, 0.01),
    ...shoot('BroadheadArrow', [0, 1.5, -10]),
    equal(['carried', '$player', 'BroadheadArrow'], 0),
    { press: 'use' },
    equal(['carried', '$player', 'BroadheadArrow'], 1),
  ]);
});

test('a torch gives three times its falloff, and no light passes a wall or a shut door', async () => {
  const probe = (at) => ({ is: 'Object', at });
  const entities = {
    torch: { is: 'Torch', at: [4, 1.5, 3] },
    door: { is: 'Door', at: [6.2, 0, 3], yaw: 90 },
    open: probe([1, 1.5, 3]),
    wall: probe([7, 1.5, 0.5]),
    behind: probe([7, 1.5, 3]),
  };
  const atThreeMetres = (3 * (1 - (3 / 7) ** 4) ** 2) / 10;
  await play({ rooms: TWO_ROOMS, entities }, [
    near(['light', 'open'], atThreeMetres, 1e-9),
    { expect: ['<', ['max', ['light', 'wall'], ['light', 'behind']], 0.1] },
    stimulate('door', 'TurnOn'),
    { wait: 2 },
    near(['light', 'behind'], atThreeMetres, 1e-9),
  ]);
});
