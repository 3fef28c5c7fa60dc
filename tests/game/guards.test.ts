import { expect, test } from 'vitest';
import { Journey, Tried } from '../../src/game/ai/properties.ts';
import { LONG } from '../long.ts';
import {
  HALL,
  TWO_ROOMS,
  alert,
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
import { door, guard, open, torch } from './entities.ts';

const waypoint = (at, next, more = {}) => ({ is: 'Waypoint', at, links: { Patrol: next }, ...more });
const CELL = { cell: { min: [30, 0, 0], max: [33, 3, 3] } };
const vanish = { do: 'move', at: [31, 0, 1] };
const calm = (who = 'guard') => equal(alert(who), 0);
const reaches = (who, place, metres, within) => until(['<', ['distance', who, place], metres], within);
const evidence = (who = 'guard') => get(who, 'Evidence.points');

/** Plays the steps, and returns every line that was said. */
async function overhear(level, steps) {
  const lines = [];
  await play(level, steps, ({ record }) => lines.push(...record.cues.flatMap((cue) => cue.text ?? [])));
  return lines.join(' ');
}

test.each([
  ['ahead, lit, at 12 m', [0, 0, -3], true, true],
  ['ahead, in the dark, at 2 m', [0, 0, 7], false, false],
  ['in the wide cone, lit, at 5 m', [4.3, 0, 6.5], true, true],
  ['behind the guard, lit, at 1.5 m', [1.06, 0, 9.7], true, false],
])('a still player %s', async (_, at, lit, seen) => {
  const watcher = guard({ at: [0, 0, at[2] > 9 ? 8.6 : 9], props: { Brain: { tree: '' } } });
  const entities = { start: start(at), guard: watcher, ...(lit && { torch: torch([at[0], 2.1, at[2]]) }) };
  await play({ entities }, [{ wait: 0.2 }, calm(), { wait: 6 }, equal(alert('guard'), seen ? 4 : 0)]);
});

test('the cones follow the head, not the body', async () => {
  const entities = {
    start: start([-5, 0, 1]),
    torch: torch([-5, 2.2, 1]),
    guard: guard({ props: { Brain: { tree: '' } } }),
  };
  await play({ entities }, [
    { wait: 3 },
    calm(),
    { do: 'set', target: 'guard', field: 'Head.yaw', to: 70 },
    until(['==', alert('guard'), 4], 4),
  ]);
});

test("a guard goes to the player's last known position, searches, calms down, and stays wary", async () => {
  const entities = { start: start([0, 0, -7]), torch: torch([0, 2.2, -7]), guard: guard() };
  const said = await overhear({ rooms: { ...HALL, ...CELL }, entities }, [
    until(['==', alert('guard'), 4], 4),
    { do: 'move', at: [9, 0, 9] },
    reaches('guard', [0, 0, -7], 1.5, 4),
    equal(['linkData', 'guard', 'Aware', '$player', 'z'], -7),
    vanish,
    until(is('guard', 'Searching'), 15),
    { wait: 55 },
    equal(alert('guard'), 3),
    until(['==', alert('guard'), 0], 25),
    reaches('guard', [0, 0, 0], 0.4, 20),
    { expect: get('guard', 'Alert.wary') },
  ]);
  expect(said).toMatch(/Thief|There he is/);
});

test.each([
  [1, 5],
  [2, 8],
  [3, 25],
])('alert level %d drains in %d s', async (level, seconds) => {
  await play({ entities: { guard: guard() } }, [
    { do: 'alarm', target: 'guard', level },
    { wait: seconds - 0.2 },
    equal(alert('guard'), level),
    { wait: 0.4 },
    equal(alert('guard'), level - 1),
  ]);
});

test('noise goes round by the doorway; a shut door costs 10 dB, an open one 1, and a wall everything', async () => {
  const point = (at) => ({ is: 'Object', at });
  const entities = {
    door: door(),
    ear: point([3, 1, 3]),
    ahead: point([9, 1, 3]),
    round: point([7, 1, 0.5]),
    sealed: point([31, 1, 1]),
  };
  const loss = (from) => ['noiseLoss', 'ear', from];
  await play({ rooms: { ...TWO_ROOMS, ...CELL }, entities }, [
    near(loss('ahead'), 20 * Math.log10(6) + 10),
    stimulate('door', 'TurnOn'),
    { wait: 2 },
    near(loss('ahead'), 20 * Math.log10(6) + 1),
    near(loss('round'), 20 * Math.log10(3.42 + 2.23) + 1, 0.1),
    { expect: ['>', loss('sealed'), 1000] },
  ]);
});

test.each([
  ['flagstone', [], 11],
  ['flagstone', ['run'], 19],
  ['flagstone', ['creep'], 6],
  ['tile', [], 17],
  ['carpet', ['run'], 9],
])('a step on %s, holding %j, is %d dB', async (floor, held, decibels) => {
  const notes = new Set();
  const entities = { start: start([0.7, 0, 1]), guard: guard({ props: { Brain: { tree: '' }, Eyes: null } }) };
  await play(
    { rooms: { hall: { ...HALL.hall, floor } }, entities },
    [{ hold: ['forward', ...held], for: 1.5 }],
    ({ record }) => {
      for (const { via, note } of record.deliveries) if (via === 'noise') notes.add(parseInt(note));
    },
  );
  expect([...notes]).toEqual([decibels]);
});

test('running is heard through an open door, and not through a shut one', async () => {
  const level = (shut) => ({
    rooms: TWO_ROOMS,
    entities: {
      start: start([4, 0, 1]),
      door: door({ props: { Door: { open: shut ? 0 : 1 } } }),
      guard: guard({ at: [8, 0, 3], yaw: -90 }),
    },
  });
  const dash = [
    { walkTo: [4, 0, 5], holding: ['run'] },
    { walkTo: [4, 0, 1], holding: ['run'] },
  ];
  await play(level(true), [...dash, calm()]);
  expect(await overhear(level(false), [...dash, { expect: ['>', alert('guard'), 0] }])).toMatch(/noise|heard|Rats/);
});

test('a search finds a player who hides in the one dark corner', async () => {
  const level = {
    rooms: { hall: { min: [-5, 0, -5], max: [5, 4, 5] } },
    solids: { screen: { min: [2, 0, -5], max: [2.3, 4, -2] } },
    entities: {
      start: start([3.6, 0, -3.6]),
      guard: guard({ yaw: 180 }),
      a: torch([-2, 2.3, -3]),
      b: torch([-2, 2.3, 2]),
      c: torch([2, 2.3, 4]),
    },
  };
  await play(level, [
    { wait: 10 },
    calm(),
    { do: 'alarm', target: 'guard', level: 3 },
    until(['==', alert('guard'), 4], 25),
  ]);
});

test('guards share out a search', async () => {
  const entities = { a: guard(), b: guard({ at: [1, 0, 0] }), c: guard({ at: [0, 0, 1] }) };
  const { world } = await play({ entities }, [
    { do: 'alarm', target: { is: 'Guard' }, level: 3, at: [0, 0, 0] },
    { wait: 5 },
  ]);
  const tried = world.links(Tried);
  const spots = tried.all().map((link) => [tried.get(link, Tried.x), tried.get(link, Tried.z)]);
  expect(spots.length).toBeGreaterThanOrEqual(3);
  spots.forEach(([east, south], index) => {
    for (const other of spots.slice(0, index)) expect(Math.hypot(east - other[0], south - other[1])).toBeGreaterThan(3);
  });
});

const withVictim = (more = {}) => ({
  entities: { guard: guard(), victim: guard({ at: [0, 0, -6], ...more }), torch: torch([0, 2.2, -6]) },
});

test('a guard goes to an unconscious guard and wakes that guard', async () => {
  const said = await overhear(withVictim(), [
    stimulate('victim', 'Knockout'),
    until(['>=', alert('guard'), 2], 2),
    equal(evidence(), 1),
    reaches('guard', 'victim', 1.5, 10),
    until(not(is('victim', 'Unconscious')), 4),
    equal(alert('victim'), 3),
  ]);
  expect(said).toMatch(/floor|Get up/);
});

test('a guard goes to a corpse, and then rings the alarm, which alerts distant guards', async () => {
  const level = withVictim();
  const rooms = { ...HALL, passage: { min: [10, 0, 0], max: [60, 3, 2] } };
  const entities = {
    ...level.entities,
    bell: { is: 'AlarmBell', at: [-9.8, 1.8, 0] },
    far: guard({ at: [58, 0, 1], yaw: -90 }),
  };
  await play({ rooms, entities }, [
    { do: 'damage', target: 'victim', amount: 100 },
    until(['==', evidence(), 3], 2),
    reaches('guard', 'victim', 1.5, 10),
    calm('far'),
    until(is('bell', 'Rung'), 10),
    equal(alert('far'), 3),
    { expect: is('victim', 'Corpse') },
  ]);
});

test('a body in the dark is not seen, and one that lay there from the start gets a look but is no evidence', async () => {
  await play(withVictim(), [{ do: 'destroy', target: 'torch' }, stimulate('victim', 'Knockout'), { wait: 20 }, calm()]);
  await play(withVictim({ with: ['Dead'] }), [
    until(['==', alert('guard'), 2], 2),
    reaches('guard', 'victim', 1.5, 10),
    { wait: 20 },
    calm(),
    equal(evidence(), 0),
  ]);
});

test('a guard remarks on a doused torch and relights it, but leaves one that was never lit until the evidence reaches 5', async () => {
  const entities = {
    guard: guard(),
    doused: torch([0, 2.2, -5]),
    never: torch([1, 2.2, -3], { without: ['Burning'] }),
  };
  const said = await overhear({ entities }, [
    { wait: 5 },
    calm(),
    stimulate('doused', 'Water'),
    until(['==', evidence(), 1], 2),
    until(is('doused', 'Burning'), 12),
    { wait: 20 },
    { expect: not(is('never', 'Burning')) },
    { do: 'set', target: 'guard', field: 'Evidence.points', to: 5 },
    until(is('never', 'Burning'), 15),
  ]);
  expect(said).toMatch(/light|Dark/);
});

test('a guard shuts a door that the player left open, and thinks nothing of one that a lever opened', async () => {
  const entities = {
    start: start([7.5, 0, 3]),
    door: door(),
    guard: guard({ at: [2, 0, 3], yaw: -90 }),
    lever: { is: 'Lever', links: { Controls: ['door'] } },
  };
  const level = { rooms: { ...TWO_ROOMS, ...CELL }, entities };
  expect(
    await overhear(level, [...use('door'), vanish, until(['==', evidence(), 1], 3), until(['==', open, 0], 15)]),
  ).toMatch(/door/);
  await play(level, [vanish, stimulate('lever', 'Use'), { wait: 10 }, calm(), equal(open, 1)]);
});

test('missing loot counts 1, and an arrow in the wall 2; at 3 the guard warns another', async () => {
  const entities = {
    start: start([0, 0, -8]),
    cup: { is: 'Goblet', at: [0, 1, -9] },
    torch: torch([1, 2.2, -9]),
    guard: guard({ at: [31, 0, 1] }),
    other: guard({ at: [32, 0, 2] }),
  };
  await play({ rooms: { ...HALL, ...CELL, closet: { min: [40, 0, 0], max: [42, 3, 2] } }, entities }, [
    ...use('cup'),
    ...shoot('BroadheadArrow', [1, 1.4, -10]),
    { do: 'move', at: [41, 0, 1] },
    { do: 'move', target: 'guard', at: [0, 0, -5] },
    { do: 'send', target: 'guard', to: [0, 0, -7], stay: true },
    until(['==', evidence(), 3], 5),
    { expect: not(get('other', 'Alert.wary')) },
    { do: 'move', target: 'guard', at: [31, 0, 1] },
    until(get('other', 'Alert.wary'), 3),
  ]);
});

test('a lantern lights the player as its bearer comes, and water puts it out for a while', async () => {
  const entities = {
    start: start([1.5, 0, -6]),
    guard: guard({ is: 'LanternGuard', at: [0, 0, 4], links: { Patrol: ['end'] } }),
    end: waypoint([0, 0, -9], []),
  };
  await play({ entities }, [
    { expect: ['<', ['light', '$player'], 0.1] },
    until(['>', ['light', '$player'], 0.15], 8),
    until(['>', alert('guard'), 0], 2),
    stimulate('guard', 'Water'),
    { expect: ['<', ['light', '$player'], 0.1] },
    until(get('guard', 'Light.on'), 21),
  ]);
});

test("a guard's call brings another through a door, to where the first saw the player", async () => {
  const entities = {
    start: start([1, 0, 1]),
    torch: torch([1, 2.2, 1]),
    door: door(),
    guard: guard({ at: [1, 0, 5] }),
    friend: guard({ at: [11, 0, 5], yaw: 180 }),
  };
  await play({ rooms: { ...TWO_ROOMS, ...CELL }, entities }, [
    until(['==', alert('guard'), 4], 4),
    vanish,
    equal(alert('friend'), 3),
    reaches('friend', [1, 0, 1], 2, 8),
  ]);
});

test('a servant runs to a guard and does not fight; the guard comes', async () => {
  const rooms = { ...HALL, passage: { min: [10, 0, 0], max: [70, 3, 2] } };
  const entities = {
    start: start([0, 0, -4]),
    torch: torch([0, 2.2, -4]),
    servant: guard({ is: 'Servant' }),
    guard: guard({ at: [68, 0, 1], yaw: -90 }),
  };
  await play({ rooms, entities }, [
    until(['>=', alert('servant'), 3], 4),
    { wait: 1 },
    calm(),
    { expect: is('servant', 'Fleeing') },
    until(['>=', alert('guard'), 3], 25),
    equal(health(), 100),
    until(['==', alert('guard'), 4], 25),
  ]);
});

test('an archer shoots without closing in', async () => {
  const entities = { start: start([0, 0, -9]), torch: torch([1, 2.2, -9]), guard: guard({ is: 'Archer' }) };
  await play({ entities }, [until(['<', health(), 100], 8), near(z('guard'), 0, 2.5)]);
});

test('a swordsman throws stones at a player out of reach, and closes in when the player comes down', async () => {
  const level = {
    rooms: { hall: { ...HALL.hall, max: [10, 6, 10] } },
    solids: { ledge: { min: [-2, 0, -8], max: [2, 2.5, -5] } },
    entities: { start: start([0, 2.5, -5.3]), torch: torch([0, 4.6, -5]), guard: guard() },
  };
  await play(level, [
    until(['<', health(), 100], 15),
    equal(health(), 94),
    equal(y('guard'), 0),
    { do: 'move', at: [0, 0, -2] },
    until(['<=', health(), 74], 10),
  ]);
});

test('a guard flees from fire unhurt, and patrols round it', async () => {
  const entities = { guard: guard(), crate: { is: 'Crate', at: [1.5, 0, 0] } };
  await play({ entities }, [
    stimulate('crate', 'Fire'),
    until(is('guard', 'Fleeing'), 1),
    until(['>', ['distance', 'guard', 'crate'], 3], 3),
    { wait: 18 },
    equal(health('guard'), 100),
  ]);
  let closest = Infinity;
  const blind = guard({ at: [-6, 0, 0], props: { Eyes: null }, links: { Patrol: ['end'] } });
  await play(
    { entities: { guard: blind, end: waypoint([8, 0, 0], []), crate: { ...entities.crate, with: ['Burning'] } } },
    [reaches('guard', 'end', 0.5, 16)],
    (game) => {
      closest = Math.min(closest, game.evaluate(['distance', 'guard', 'crate']));
    },
  );
  expect(closest).toBeGreaterThan(2);
});

test('at a waypoint a guard waits, faces its way and sets off its effects; at a fork both branches are taken', async () => {
  const counting = (name) => ({ receptrons: [{ stimulus: 'Arrived', effects: [{ do: 'set', var: name, by: 1 }] }] });
  const entities = {
    guard: guard({ links: { Patrol: ['fork'] } }),
    fork: waypoint([0, 0, -2], ['left', 'right'], {
      yaw: 90,
      props: { Waypoint: { wait: 3, face: true } },
      ...counting('fork'),
    }),
    left: waypoint([-2, 0, -2], ['fork'], counting('left')),
    right: waypoint([2, 0, -2], ['fork'], counting('right')),
  };
  await play({ vars: { fork: 0, left: 0, right: 0 }, entities }, [
    until(['==', ['var', 'fork'], 1], 3),
    { wait: 2.8 },
    near(get('guard', 'Head.yaw'), 90, 1),
    near(z('guard'), -2, 0.35),
    near(x('guard'), 0, 0.1),
    until(['>', ['min', ['var', 'left'], ['var', 'right']], 1], 120),
  ]);
});

test('an effect sends a guard to use an entity, or to a new post', async () => {
  const entities = { guard: guard({ at: [1, 0, 1] }), door: door(), lever: { is: 'Lever', at: [12.3, 1.3, 5] } };
  await play({ rooms: TWO_ROOMS, entities }, [
    { do: 'send', target: 'guard', use: 'lever', run: true },
    until(get('lever', 'Switch.on'), 7),
    reaches('guard', [1, 0, 1], 0.4, 15),
    { do: 'send', target: 'guard', to: [4, 0, 5], stay: true },
    { wait: 20 },
    near(['distance', 'guard', [4, 0, 5]], 0, 0.35),
    calm(),
  ]);
});

test('factions, linked as types, fight each other and not their own', async () => {
  const types = {
    Smugglers: { is: 'Meta', links: { Hostile: ['Watch'] } },
    Smuggler: { is: 'Guard', with: ['Smugglers'], without: ['Watch'] },
  };
  const entities = {
    torch: torch([0, 2.5, -2]),
    guard: guard(),
    a: guard({ is: 'Smuggler', at: [-1, 0, -4], yaw: 180 }),
    b: guard({ is: 'Smuggler', at: [1, 0, -4], yaw: 180 }),
  };
  await play({ types, entities }, [
    until(is('guard', 'Dead'), 20),
    { expect: ['<', ['+', health('a'), health('b')], 200] },
    until(['==', ['max', alert('a'), alert('b')], 0], 120),
    equal(['count', { is: 'Dead' }], 1),
  ]);
});

test('a guard passes a locked door with its key, and shuts it afterwards; without the key the guard stays', async () => {
  const entities = (links) => ({
    door: door({ with: ['Locked'] }),
    key: { is: 'Key', links: { Unlocks: ['door'] } },
    end: waypoint([11, 0, 3], []),
    guard: guard({ at: [2, 0, 3], links: { Patrol: ['end'], ...links } }),
  });
  await play({ rooms: TWO_ROOMS, entities: entities({ Wears: ['key'] }) }, [
    reaches('guard', 'end', 0.5, 12),
    equal(open, 0),
    { expect: is('door', 'Locked') },
  ]);
  await play({ rooms: TWO_ROOMS, entities: entities({}) }, [
    { wait: 15 },
    { expect: ['<', x('guard'), 6] },
    equal(open, 0),
  ]);
});

test.runIf(LONG)(
  'twenty minutes of opposing traffic through one door, and up stairs, raise no alert and leave nobody stuck',
  async () => {
    const rooms = { ...TWO_ROOMS, east: { min: [6.4, 0, 0], max: [12.4, 5, 6] } };
    const solids = {
      stairs: { min: [8.5, 0, 0], max: [11, 1.7, 1.2], shape: 'stairs', rises: '+x' },
      landing: { min: [11, 0, 0], max: [12.4, 1.7, 1.2] },
    };
    const laps = (next, wait) => ({
      links: { Patrol: [next] },
      props: { Waypoint: { wait } },
      receptrons: [
        { stimulus: 'Arrived', effects: [{ do: 'set', target: '$source', field: 'Laps.last', to: ['time'] }] },
      ],
    });
    const names = ['a', 'b', 'c', 'd', 'e'];
    const entities = {
      door: door(),
      table: { is: 'Table', at: [3, 0, 3] },
      crate: { is: 'Crate', at: [8.5, 0, 3.4] },
      one: torch([0.25, 1.8, 3]),
      two: torch([6.65, 1.8, 4]),
    };
    names.forEach((name, index) => {
      const [west, east] = [[1, 0, 0.8 + index], index === 0 ? [11.7, 1.7, 0.6] : [11, 0, 1.3 + index]];
      entities[name] = guard({
        is: ['Guard', 'Captain', 'Archer', 'Servant', 'LanternGuard'][index],
        at: index % 2 ? west : east,
        links: { Patrol: [`${name}West`] },
      });
      entities[`${name}West`] = { is: 'Waypoint', at: west, ...laps(`${name}East`, index * 0.7) };
      entities[`${name}East`] = { is: 'Waypoint', at: east, ...laps(`${name}West`, 0) };
    });
    const longestLeg = ['max', ...names.map((name) => ['-', ['time'], get(name, 'Laps.last')])];
    const worst = { leg: 0, meter: 0 };
    await play({ rooms, solids, entities, properties: { Laps: { last: 0 } } }, [{ wait: 1200 }], (game) => {
      if (game.tick % 30 !== 0) return;
      worst.leg = Math.max(worst.leg, game.evaluate(longestLeg));
      worst.meter = Math.max(worst.meter, game.evaluate(['max', ...names.map((name) => get(name, 'Alert.meter'))]));
    });
    expect(worst.meter).toBe(0);
    expect(worst.leg).toBeLessThan(25);
  },
  240_000,
);

/** Records, for each tick with any, how many walkers searched for a path into the cell. */
const countSearches =
  (searches) =>
  ({ world, tick }) => {
    const searchers = world
      .all(Journey)
      .filter((walker) => world.get(walker, Journey.planned) === tick && world.get(walker, Journey.x) === 31);
    if (searchers.length > 0) searches.push(searchers.length);
  };

test('an unreachable goal is searched for once a second, while a lower branch walks on', async () => {
  const hopeless = { act: 'goTo', to: [31, 0, 1], partway: false };
  const behaviours = { torn: { select: [hopeless, { act: 'goTo', to: [0, 0, -8] }] } };
  const entities = { guard: guard({ props: { Brain: { tree: 'torn' } } }) };
  const searches = [];
  const steps = [reaches('guard', [0, 0, -8], 0.5, 9)];
  const game = await play({ rooms: { ...HALL, ...CELL }, behaviours, entities }, steps, countSearches(searches));
  expect(searches.length).toBeLessThanOrEqual(Math.ceil(game.tick / 60));
});

test('people who all want a long search at once take turns, one to a tick', async () => {
  const behaviours = { lost: { sequence: [{ try: { act: 'goTo', to: [31, 0, 1] } }, { wait: 9 }] } };
  const entities = Object.fromEntries(
    [-6, -4, -2, 0, 2, 4, 6].map((at) => [`guard${at}`, guard({ at: [at, 0, 0], props: { Brain: { tree: 'lost' } } })]),
  );
  // The posts break the floor into many polygons, all of which a search for the cell must try.
  const solids = Object.fromEntries(
    Array.from({ length: 64 }, (_, post) => {
      const [x, z] = [post % 8, post >> 3].map((index) => 2.2 * index - 8 + (post % 3) / 5);
      return [`post${post}`, { min: [x, 0, z], max: [x + 0.2, 2, z + 0.2] }];
    }),
  );
  const searches = [];
  await play({ rooms: { ...HALL, ...CELL }, solids, behaviours, entities }, [{ wait: 0.3 }], countSearches(searches));
  expect(searches).toEqual([1, 1, 1, 1, 1, 1, 1]);
});
