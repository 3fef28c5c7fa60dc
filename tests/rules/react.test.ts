import { expect, test } from 'vitest';
import { nameOf } from '../../src/rules/names.ts';
import { Pending } from '../../src/rules/traps/properties.ts';
import { TWO_ROOMS, equal, get, is, near, not, play, start, stimulate } from '../play.ts';

const count = (stimulus) => ({
  stimulus,
  effects: [
    { do: 'set', field: 'Tally.hits', by: 1 },
    { do: 'set', field: 'Tally.total', by: ['intensity'] },
  ],
});
const withProbes = (entities, more = {}) => ({
  properties: { Tally: { hits: 0, total: 0 } },
  ...more,
  types: {
    Ping: { is: 'Stimulus' },
    Probe: { is: 'Object', receptrons: [count('Ping'), count('TurnOn')] },
    ...more.types,
  },
  entities,
});
const hits = (who) => get(who, 'Tally.hits');
const total = (who) => get(who, 'Tally.total');
const emitter = (source, at = [0, 1, 0], more = {}) => ({
  is: 'Object',
  at,
  sources: [{ stimulus: 'Ping', ...source }],
  ...more,
});
const signal = (target, state = true) => ({ do: 'signal', target, state });
const controls = (...ids) => ({ links: { Controls: ids } });

test('S3: min and max are inclusive, and see the amplified intensity', async () => {
  const receptrons = [
    { stimulus: 'Ping', max: 4, effects: [{ do: 'amplify', times: 2, plus: 1 }] },
    { ...count('Ping'), min: 9, max: 9 },
  ];
  await play(withProbes({ it: { is: 'Object', receptrons } }), [
    stimulate('it', 'Ping', 4),
    equal(total('it'), 9),
    stimulate('it', 'Ping', 5),
    stimulate('it', 'Ping', 3),
    equal(hits('it'), 1),
  ]);
});

test('S6: a radius is measured to the nearest point of a body, and a crate does not block it', async () => {
  const entities = {
    bell: emitter({ via: 'radius', radius: 4, falloff: 'square', intensity: 8 }, [0, 0.3, 0]),
    big: { is: 'Probe', at: [3, 0, 0], props: { Shape: { width: 2, height: 1, depth: 2 } } },
    crate: { is: 'Crate', at: [1, 0, 0] },
    onTheFloor: { is: 'Probe', at: [-2, 0, 0] },
  };
  await play(withProbes(entities), [near(total('big'), 2, 1e-9), equal(hits('onTheFloor'), 1)]);
});

test('S6: a solid blocks a radius unless it goes through walls, and the record says why', async () => {
  const entities = {
    a: emitter({ via: 'radius', radius: 5 }),
    b: emitter({ via: 'radius', radius: 5, throughWalls: true, intensity: 10 }),
    probe: { is: 'Probe', at: [4, 1, 0] },
  };
  const game = await play(withProbes(entities, { solids: { screen: { min: [2, 0, -1], max: [2.1, 3, 1] } } }), [
    equal(total('probe'), 10),
  ]);
  expect(game.record.deliveries.map(({ blocked }) => blocked?.reason)).toEqual(['screen is in the way', undefined]);
});

test('S6: a shut door does not block itself, as the receiver or as the bearer', async () => {
  const door = {
    is: 'Door',
    at: [6.2, 0, 3],
    yaw: 90,
    receptrons: [count('Ping')],
    sources: [{ stimulus: 'Ping', via: 'radius', radius: 3 }],
  };
  const entities = { door, bell: { ...emitter({ via: 'radius', radius: 2 }, [5, 1, 3]), is: 'Probe' } };
  await play(withProbes(entities, { rooms: TWO_ROOMS }), [equal(hits('door'), 1), equal(hits('bell'), 1)]);
});

test('S5: contact fires at each new touch, and with a period for as long as it lasts', async () => {
  const pad = (source, at) =>
    emitter({ via: 'contact', ...source }, at, { props: { Shape: { width: 1, height: 0.1, depth: 1, solid: false } } });
  const entities = { start: start([0, 0, 2]), once: pad({}, [0, 0, 0]), steady: pad({ period: 0.5 }, [5, 0, 0]) };
  await play(withProbes(entities, { patches: { Player: { receptrons: [count('Ping')] } } }), [
    { walkTo: [0, 0, 0] },
    { wait: 2 },
    equal(hits('$player'), 1),
    { walkTo: [0, 0, 2] },
    { walkTo: [0, 0, 0] },
    equal(hits('$player'), 2),
    { do: 'move', at: [5, 0, 0] },
    { wait: 3 },
    near(hits('$player'), 8, 1),
  ]);
});

test('S6: a contact can be scaled by the speed of the strike', async () => {
  const entities = {
    stone: { ...emitter({ via: 'contact', bySpeed: true, intensity: 2 }, [0, 2.5, 0]), is: 'Crate' },
    anvil: { is: 'Probe', props: { Shape: { width: 2, height: 0.5, depth: 2 } } },
  };
  await play(withProbes(entities), [
    { wait: 3 },
    equal(hits('anvil'), 1),
    near(total('anvil'), 2 * Math.sqrt(2 * 9.81 * 2), 0.4),
  ]);
});

test('S5: a source that is taken off and put on in one tick starts its count anew', async () => {
  const types = { Ringing: { is: 'Meta', sources: [{ stimulus: 'Ping', via: 'self' }] } };
  const bell = {
    is: 'Probe',
    with: ['Ringing'],
    receptrons: [
      {
        stimulus: 'Use',
        effects: [
          { do: 'remove', meta: 'Ringing' },
          { do: 'add', meta: 'Ringing' },
        ],
      },
    ],
  };
  await play(withProbes({ bell }, { types }), [
    { wait: 1 },
    equal(hits('bell'), 1),
    stimulate('bell', 'Use'),
    { wait: 1 },
    equal(hits('bell'), 2),
  ]);
});

test('each delivery records its cause, also across a delay and a new source', async () => {
  const entities = {
    lever: { is: 'Lever', ...controls('delay') },
    delay: { is: 'Delay', ...controls('torch') },
    torch: { is: 'Torch', at: [0, 0.3, 0], without: ['Burning'] },
    crate: { is: 'Crate', at: [0.4, 0, 0] },
  };
  const game = await play({ entities }, [stimulate('lever', 'Use'), { until: is('crate', 'Burning'), within: 3 }]);
  const chain = [];
  for (let step = game.record.deliveries.at(-1); step; step = game.record.find(step.parentId)) {
    chain.push(`${nameOf(game.world, step.stimulus)} ${nameOf(game.world, step.receiver)}`);
  }
  expect(chain).toEqual(['Fire crate', 'TurnOn torch', 'TurnOn delay', 'Use lever']);
});

test('S7: a loop is cut at 10,000 deliveries, with one warning that names it', async () => {
  const echo = { is: 'Probe', receptrons: [{ stimulus: 'Ping', effects: [{ do: 'stimulate', stimulus: 'Ping' }] }] };
  const game = await play(withProbes({ echo }), [
    stimulate('echo', 'Ping'),
    equal(hits('echo'), 10_000),
    stimulate('echo', 'Ping'),
    { wait: 1 },
    equal(hits('echo'), 20_000),
  ]);
  expect([...game.record.warnings]).toEqual([expect.stringContaining('echo → echo')]);
});

test('S7: a gate that feeds itself is cut once, and stays quiet', async () => {
  const game = await play({ entities: { gate: { is: 'Not', ...controls('gate') } } }, [{ wait: 0.1 }]);
  expect(game.record.warnings.size).toBe(1);
  expect(game.record.deliveries).toEqual([]);
});

test('S7: delays that double their signals are cut, and a slow clock beside them goes on', async () => {
  const delay = (seconds, ...ids) => ({ is: 'Delay', props: { Delay: { seconds } }, ...controls(...ids) });
  const entities = {
    a: delay(0.05, 'a', 'b'),
    b: delay(0.05, 'a', 'b'),
    clock: delay(0.5, 'clock', 'probe'),
    probe: { is: 'Probe' },
  };
  let most = 0;
  const game = await play(
    withProbes(entities),
    [signal('a'), signal('clock'), { wait: 5 }, equal(hits('probe'), 11)],
    ({ world }) => {
      most = Math.max(most, world.links(Pending).all().length);
    },
  );
  expect(most).toBeLessThanOrEqual(10_001);
  expect(game.world.links(Pending).all()).toHaveLength(1);
  expect(game.record.warnings.size).toBe(1);
});

test('T2: a gate is evaluated when a link is added or removed, and an And with no inputs is off', async () => {
  const entities = {
    a: { is: 'Object', ...controls('and') },
    b: { is: 'Object', ...controls('and') },
    and: { is: 'And', ...controls('probe') },
    probe: { is: 'Probe' },
  };
  const on = ['linkData', 'and', 'Controls', 'probe', 'on'];
  await play(withProbes(entities), [
    signal('a'),
    { expect: not(on) },
    { do: 'destroy', target: 'b' },
    { expect: on },
    { do: 'unlink', target: 'a', flavor: 'Controls', to: 'and' },
    { expect: not(on) },
  ]);
});

test('a metaproperty that is put on for a time comes off, and another add renews it', async () => {
  const soak = { do: 'add', target: 'it', meta: 'Wet', for: 1 };
  await play({ entities: { it: { is: 'Object' } } }, [
    soak,
    { wait: 0.5 },
    soak,
    { wait: 0.9 },
    { expect: is('it', 'Wet') },
    { wait: 0.1 },
    { expect: not(is('it', 'Wet')) },
  ]);
});

test('selectors match by type, room, distance and test, and the effect sees each match as $it', async () => {
  const probe = (at, size) => ({ is: 'Probe', at, props: { Tally: { total: size } } });
  const entities = { start: start([1, 0, 1]), a: probe([2, 0, 1], 1), b: probe([5, 0, 5], 2), c: probe([8, 0, 1], 3) };
  const matches = (selector) => ['count', { is: 'Probe', ...selector }];
  await play(withProbes(entities, { rooms: TWO_ROOMS, vars: { digits: 0 } }), [
    equal(matches({ room: 'west' }), 2),
    equal(matches({ within: 1 }), 1),
    equal(matches({ room: 'west', where: ['>', total('$it'), 1] }), 1),
    { do: 'set', target: { is: 'Probe' }, var: 'digits', to: ['+', ['*', ['var', 'digits'], 10], total('$it')] },
    equal(['var', 'digits'], 123),
  ]);
});

test('links carry data, and a number that is not finite is refused with a warning', async () => {
  const game = await play(
    {
      flavors: { Owes: { coins: 1, why: '' } },
      vars: { n: 5 },
      entities: { a: { is: 'Object' }, b: { is: 'Object' } },
    },
    [
      { do: 'link', target: 'a', flavor: 'Owes', to: 'b', data: { coins: ['+', 1, 2], why: 'dice' } },
      equal(['linkData', 'a', 'Owes', 'b', 'coins'], 3),
      equal(['linkData', 'a', 'Owes', 'b', 'why'], 'dice'),
      { do: 'set', var: 'n', to: ['/', 1, 0] },
      equal(['var', 'n'], 5),
    ],
  );
  expect(game.record.warnings.size).toBe(1);
});

test('S7: entities that spawn more of themselves and stimulate each other are bounded too', async () => {
  const spore = {
    is: 'Object',
    sources: [{ stimulus: 'Fire', via: 'radius', radius: 1, throughWalls: true }],
    receptrons: [{ stimulus: 'Fire', effects: [{ do: 'spawn', type: 'Spore' }] }],
  };
  const game = await play({ types: { Spore: spore }, entities: { a: { is: 'Spore' }, b: { is: 'Spore' } } }, [
    { wait: 0.1 },
  ]);
  expect(game.world.entities.liveCount).toBeLessThanOrEqual(50_000);
  expect([...game.record.warnings].join()).toContain('too much work in a tick');
});
