import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUTTONS, maskOf } from '../../src/game/core/command.ts';
import { eyesOf } from '../../src/game/core/eyes.ts';
import { moverFor } from '../../src/game/locomotion/walker-collision.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { positionOf } from '../../src/space/placement.ts';
import {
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
  take,
  until,
  use,
  x,
  y,
  z,
} from '../play.ts';
import { door, guard, open } from './entities.ts';

const TALL = { hall: { min: [-10, 0, -10], max: [10, 14, 10] } };
const ledge = (height) => ({ ledge: { min: [-10, 0, -10], max: [10, height, 0] } });
const lockedDoor = door({ with: ['Locked'] });
const carried = (type) => ['carried', '$player', type];

test('leaning puts the eyes round a corner, and never into a wall', async () => {
  const lean = get('$player', 'Lean.right');
  await play({ entities: { start: start([9.7, 0, 0]) } }, [
    { hold: ['leanLeft'], for: 0.5 },
    near(lean, -0.45),
    equal(x(), 9.7),
    { hold: ['leanRight'], for: 1 },
    near(lean, 0.14),
    { wait: 0.5 },
    equal(lean, 0),
  ]);
});

test('a head that leans out of cover can be seen', async () => {
  const level = {
    solids: { screen: { min: [-5, 0, -3.3], max: [0, 4, -3] } },
    entities: { start: start([-0.3, 0, -3.7], 180), guard: guard(), torch: { is: 'Torch', at: [0, 2.5, -4.5] } },
  };
  await play(level, [
    { wait: 3 },
    equal(alert('guard'), 0),
    { hold: ['leanLeft'], for: 1 },
    { expect: ['>', alert('guard'), 0] },
  ]);
});

test.each([
  [0.8, 0.8],
  [2.1, 2.1],
  [2.3, 0],
])('mantling at a ledge of %d m, the player ends at %d', async (height, end) => {
  await play({ rooms: TALL, solids: ledge(height), entities: { start: start([0, 0, 0.4]) } }, [
    { hold: ['forward', 'jump'], for: 1.5 },
    { wait: 1 },
    near(y(), end, 1e-4),
  ]);
});

test('the player mantles into a low window crouched, and not into a slit', async () => {
  const level = (top) => ({
    rooms: { ...TWO_ROOMS, doorway: { min: [6, 1.4, 2.5], max: [6.4, top, 3.5] } },
    entities: { start: start([5.6, 0, 3], -90) },
  });
  await play(level(2.5), [
    { press: 'jump' },
    { wait: 1.5 },
    near(y(), 1.4),
    { expect: get('$player', 'Gait.crouched') },
    { hold: ['forward'], for: 2 },
    near(y(), 0),
    { expect: ['>', x(), 6.6] },
  ]);
  await play(level(2.2), [{ hold: ['jump', 'forward'], for: 3 }, near(y(), 0), near(x(), 5.7)]);
});

test('the player climbs a ladder, hangs on it, gets off at the top, and comes down it again unhurt', async () => {
  const entities = {
    start: start([0, 0, 1.5]),
    ladder: { is: 'Ladder', at: [0, 0, 0.06], yaw: 180, scale: [1, 2, 1] },
  };
  await play({ rooms: TALL, solids: ledge(6), entities }, [
    { hold: ['forward'], for: 2.5 },
    { wait: 1 },
    near(y(), 3, 0.4),
    { hold: ['forward'], for: 2.5 },
    { wait: 0.5 },
    near(y(), 6),
    { hold: ['back', 'creep'], for: 1.6 },
    { hold: ['back'], for: 5 },
    near(y(), 0),
    equal(health(), 100),
  ]);
});

test('walking forwards off the top of a ladder climbs down it', async () => {
  const entities = {
    start: start([0, 6, -0.6], 180),
    ladder: { is: 'Ladder', at: [0, 0, 0.06], yaw: 180, scale: [1, 2, 1] },
  };
  await play({ rooms: TALL, solids: ledge(6), entities }, [
    { hold: ['forward', 'creep'], for: 2 },
    { hold: ['forward'], for: 5 },
    near(y(), 0),
    equal(health(), 100),
  ]);
});

test('a rope arrow holds in wood and not in stone; the player climbs the rope and leaps off it', async () => {
  const level = (ceiling) => ({
    rooms: { hall: { min: [-10, 0, -10], max: [10, 7, 10], ceiling } },
    solids: { ledge: { min: [-10, 0, -10], max: [10, 4, -1.2] } },
    entities: { start: start([0, 0, 2]) },
  });
  await play(level('stone'), [
    ...shoot('RopeArrow', [0, 7, 0]),
    equal(['count', { is: 'Rope' }], 0),
    equal(['count', { is: 'RopeArrow' }], 1),
  ]);
  await play(level('planks'), [
    ...shoot('RopeArrow', [0, 7, 0]),
    equal(['count', { is: 'Rope' }], 1),
    { lookAt: [0, 1.66, -5] },
    { hold: ['forward'], for: 4 },
    { expect: ['all', ['>', y(), 4.2], ['>', z(), 0]] },
    { press: 'jump', holding: ['forward'] },
    { hold: ['forward'], for: 1 },
    near(y(), 4),
  ]);
});

const POOL = {
  rooms: { ...TALL, pool: { min: [-3, -4, -8], max: [3, 0, 0] } },
  entities: { start: start([0, 0, 1]), water: { is: 'DeepWater', at: [0, -4, -4], scale: [6, 3.7, 8] } },
};

test('the player floats, swims across, and mantles out', async () => {
  await play(POOL, [
    { hold: ['forward'], for: 1.5 },
    { wait: 4 },
    { expect: ['all', get('$player', 'Gait.swimming'), not(get('$player', 'Breath.under'))] },
    near(y(), -0.3 - 1.44, 0.05),
    { hold: ['forward'], for: 6 },
    { hold: ['forward', 'jump'], for: 1.2 },
    { wait: 0.5 },
    near(y(), 0),
    { expect: ['<', z(), -7.7] },
  ]);
});

test('breath lasts 20 s under water and recovers in air, and without it the player drowns', async () => {
  await play(POOL, [
    { do: 'move', at: [0, -4, -4] },
    { hold: ['crouch'], for: 19 },
    equal(health(), 100),
    { hold: ['jump'], for: 2 },
    { wait: 6 },
    equal(get('$player', 'Breath.spent'), 0),
    { hold: ['crouch'], for: 32 },
    equal(['outcome'], 'lost'),
  ]);
});

test.each([
  [3, [0, 0, 5], 100],
  [6, [0, 0, 5], 59],
  [12.2, [0, 0, 5], 0],
  [12.2, [0, 0, -4], 100],
])('a fall of %d m onto %j leaves %d health', async (height, [east, , south], left) => {
  await play(POOL, [{ do: 'move', at: [east, height, south] }, { wait: 4 }, near(health(), left, 2)]);
});

test('a key opens its own lock, from the pocket or from the hand', async () => {
  const entities = {
    start: start([5, 0, 3]),
    door: lockedDoor,
    key: { is: 'Key', at: [5, 1, 2], links: { Unlocks: ['door'] } },
  };
  const level = { rooms: TWO_ROOMS, entities };
  await play(level, [
    ...take('Key'),
    ...use('door'),
    { wait: 1 },
    equal(open, 0),
    ...use('key'),
    ...use('door'),
    until(['==', open, 1], 2),
  ]);
  await play(level, [
    ...use('key'),
    { select: 'Key' },
    ...use('door'),
    { expect: not(is('door', 'Locked')) },
    { press: 'use' },
    until(['==', open, 1], 2),
  ]);
});

test('a lock is picked by three well-timed presses; hammering gets nowhere, and is heard', async () => {
  const level = {
    rooms: TWO_ROOMS,
    entities: { start: start([5, 0, 3]), door: lockedDoor, guard: guard({ at: [3, 0, 3], yaw: 90 }) },
  };
  const pin = [until(['linkData', '$player', 'Picks', 'door', 'ready'], 3), { press: 'use' }];
  const begin = [...take('Lockpicks'), ...use('door')];
  await play(level, [
    ...begin,
    ...pin,
    ...pin,
    { expect: is('door', 'Locked') },
    ...pin,
    { expect: not(is('door', 'Locked')) },
    equal(alert('guard'), 0),
  ]);
  await play(level, [
    ...begin,
    ...Array.from({ length: 30 }, () => ({ press: 'use' })),
    { expect: ['all', is('door', 'Locked'), ['>', alert('guard'), 0]] },
  ]);
});

test("a purse is taken from a guard's belt from behind, unnoticed, and not through the guard", async () => {
  const entities = { guard: guard({ links: { Wears: ['purse'] } }), purse: { is: 'Purse' } };
  await play({ entities: { ...entities, start: start([0.3, 0, 4]) } }, [
    { walkTo: [0.3, 0, 1.4], holding: ['creep'] },
    ...use('purse'),
    equal(carried('Purse'), 1),
    { wait: 5 },
    equal(alert('guard'), 0),
  ]);
  await play({ entities: { ...entities, start: start([-0.6, 0, -0.9]) } }, [
    ...use('purse'),
    equal(carried('Purse'), 0),
  ]);
});

test('a candle is pinched out, and a torch is not', async () => {
  const entities = {
    start: start([0, 0, 0]),
    candle: { is: 'Candle', at: [1, 1, 0] },
    torch: { is: 'Torch', at: [-1, 1.7, 0] },
  };
  await play({ entities }, [
    ...use('candle'),
    ...use('torch'),
    { expect: ['all', not(is('candle', 'Burning')), is('torch', 'Burning')] },
  ]);
});

test('an ear pressed to a shut door hears through it', async () => {
  const entities = { start: start([5, 0, 3], -90), door: lockedDoor, talker: { is: 'Object', at: [10, 1.66, 3] } };
  const loss = ['noiseLoss', '$player', 'talker'];
  await play({ rooms: TWO_ROOMS, entities }, [
    near(loss, 20 * Math.log10(5) + 10),
    { hold: ['forward'], for: 1 },
    near(loss, 20 * Math.log10(4.14) + 2),
  ]);
});

test('the player shoulders a body, walks slowly with it, and lays it down on the near side of a wall', async () => {
  await play(
    {
      rooms: TWO_ROOMS,
      entities: { start: start([2, 0, 1], -90), guard: guard({ at: [3, 0, 1], with: ['Unconscious'] }) },
    },
    [
      ...use('guard'),
      { expect: ['linked', '$player', 'Carries', 'guard'] },
      { lookAt: [12, 1.66, 1] },
      { hold: ['forward', 'run'], for: 1 },
      near(get('$player', 'Gait.x'), 1.5),
      { hold: ['forward'], for: 3 },
      { press: 'use' },
      { wait: 1 },
      near(x('guard'), 5.7),
      near(y('guard'), 0),
    ],
  );
});

test('a chest gives up what it holds, unless it is locked', async () => {
  const chest = { is: 'Chest', at: [0, 0, -1], with: ['Locked'], links: { Contains: ['cup', 'arrows'] } };
  const entities = {
    start: start([0, 0, 0]),
    chest,
    cup: { is: 'Goblet' },
    arrows: { is: 'MossArrow', props: { Stack: { count: 2 } } },
  };
  await play({ entities }, [
    ...use('chest'),
    equal(carried('Item'), 0),
    { do: 'remove', target: 'chest', meta: 'Locked' },
    { press: 'use' },
    equal(carried('MossArrow'), 2),
    equal(get('$player', 'Takings.loot'), 60),
    until(['==', get('chest', 'Door.open'), 1], 1),
  ]);
});

test('a letter stays open until the player uses again or walks off', async () => {
  const reading = ['linked', '$player', 'Reads', 'letter'];
  const entities = {
    start: start([0, 0, 0]),
    letter: { is: 'Letter', at: [0, 1, -1], props: { Writing: { text: 'Come at midnight.' } } },
  };
  await play({ entities }, [
    ...use('letter'),
    { wait: 1 },
    { expect: reading },
    { press: 'use' },
    { expect: not(reading) },
    { press: 'use' },
    { expect: reading },
    { hold: ['back'], for: 1.5 },
    { expect: not(reading) },
  ]);
});

test('a draught heals, and is not wasted on the healthy', async () => {
  await play({ entities: { start: start([0, 0, 0]) } }, [
    ...take('HealingDraught'),
    { press: 'attack' },
    equal(carried('HealingDraught'), 1),
    { do: 'damage', amount: 30 },
    { wait: 1 },
    { press: 'attack' },
    equal(health(), 100),
    equal(carried('HealingDraught'), 0),
  ]);
});

test('any item can be used on an entity, which gets it as $source; an item that it does not take gives a plain Use', async () => {
  const receptrons = [
    {
      stimulus: 'UseWith',
      if: is('$source', 'Goblet'),
      effects: [
        { do: 'set', var: 'offered', by: 1 },
        { do: 'destroy', target: '$source' },
      ],
    },
    { stimulus: 'Use', effects: [{ do: 'set', var: 'touched', by: 1 }] },
  ];
  const level = {
    vars: { offered: 0, touched: 0 },
    entities: { start: start([0, 0, 0]), altar: { is: 'Furniture', at: [0, 1, -1.2], receptrons } },
  };
  await play(level, [
    ...take('Coins'),
    ...use('altar'),
    ...take('Goblet'),
    ...use('altar'),
    equal(['var', 'offered'], 1),
    equal(['var', 'touched'], 1),
    equal(carried('Goblet'), 0),
  ]);
});

test('Grip.sure predicts exactly whether the blackjack then knocks out', async () => {
  const thickSkull = {
    is: 'Meta',
    receptrons: [{ stimulus: 'Knockout', effects: [{ do: 'abort', if: ['>', ['time'], 0] }] }],
  };
  const seen = new Set();
  const situation = fc.record({
    kind: fc.constantFrom({}, {}, {}, { is: 'Captain' }, { is: 'Servant' }, { with: ['Thick'] }),
    level: fc.constantFrom(0, 0, 1, 2, 3),
    distance: fc.integer({ min: 7, max: 20 }),
    facing: fc.integer({ min: -180, max: 180 }),
    aside: fc.integer({ min: -12, max: 12 }),
    screened: fc.nat(5),
  });
  await fc.assert(
    fc.asyncProperty(situation, async ({ kind, level, distance, facing, aside, screened }) => {
      const solids = screened === 0 ? { pane: { min: [-2, 0, 0.32], max: [2, 4, 0.36] } } : {};
      const game = await play(
        {
          types: { Thick: thickSkull },
          solids,
          entities: { start: start([0, 0, distance / 10]), guard: guard({ yaw: facing, ...kind }) },
        },
        [
          ...take('Blackjack'),
          { do: 'alarm', target: 'guard', level },
          { lookAt: [aside / 10, 1.6, 0] },
          { hold: ['attack'], for: 0.2 },
        ],
      );
      const sure = game.evaluate(get('$player', 'Grip.sure'));
      game.step();
      expect(game.evaluate(is('guard', 'Unconscious'))).toBe(sure);
      seen.add(sure);
    }),
    { seed: 3, numRuns: 40 },
  );
  expect(seen.size).toBe(2);
});

test('a helm or a high alert stops the blackjack; a guard with a custom tree and speed is still knocked out', async () => {
  const knock = stimulate('guard', 'Knockout');
  const awake = { expect: not(is('guard', 'Unconscious')) };
  await play({ entities: { guard: guard({ is: 'Captain' }) } }, [knock, awake, equal(alert('guard'), 3)]);
  await play({ entities: { guard: guard() } }, [{ do: 'alarm', target: 'guard', level: 3 }, knock, awake]);
  const own = guard({ props: { Brain: { tree: 'pace' }, Walker: { walk: 3 } } });
  await play({ behaviours: { pace: { act: 'goTo', to: [0, 0, -9] } }, entities: { guard: own } }, [
    { wait: 1 },
    knock,
    { wait: 3 },
    { expect: is('guard', 'Unconscious') },
    near(z('guard'), -3, 0.2),
  ]);
});

const duel = (entities) => ({
  entities: { start: start([0, 0, -4], 180), torch: { is: 'Torch', at: [0, 3, -3] }, ...entities },
});

test('a parry in time blocks a blow and staggers the guard; one with the back turned does not', async () => {
  const swinging = until(['==', get('guard', 'Pose.action'), 'strike'], 10);
  const parry = [{ wait: 0.3 }, { press: 'use' }, { wait: 0.5 }];
  await play(duel({ guard: guard() }), [
    ...take('Sword'),
    swinging,
    ...parry,
    equal(health(), 100),
    { expect: is('guard', 'Reeling') },
  ]);
  await play(duel({ guard: guard() }), [
    ...take('Sword'),
    swinging,
    { lookAt: [0, 1.6, -9] },
    ...parry,
    equal(health(), 80),
  ]);
});

test('trading blows, the player beats one guard at a cost, and loses to three', async () => {
  const fight = async (entities) => {
    const swings = Array.from({ length: 5 }, () => [
      { lookAt: 'guard' },
      { hold: ['attack'], for: 0.5 },
      { wait: 0.6 },
    ]).flat();
    const game = await play(duel(entities), [
      ...take('Sword'),
      until(['<', ['distance', 'guard', '$player'], 1.6], 10),
      ...swings,
    ]);
    return [game.evaluate(is('guard', 'Dead')), game.evaluate(health())];
  };
  const [won, left] = await fight({ guard: guard() });
  expect(won).toBe(true);
  expect(left).toBeGreaterThan(0);
  expect(left).toBeLessThan(70);
  expect((await fight({ guard: guard(), second: guard({ at: [2, 0, 0] }), third: guard({ at: [-2, 0, 0] }) }))[1]).toBe(
    0,
  );
});

test('a flash bomb blinds a guard who faces it, long enough for the blackjack, and spares one who faces away', async () => {
  await play(
    duel({
      guard: guard({ props: { Walker: { run: 0.01 } } }),
      back: guard({ at: [3, 0, 2], yaw: 180, props: { Brain: { tree: '' } } }),
    }),
    [
      ...take('FlashBomb'),
      until(['==', alert('guard'), 4], 5),
      { lookAt: [0, 0, -2] },
      { press: 'attack' },
      until(is('guard', 'Dazzled'), 1),
      { wait: 0.2 },
      { expect: ['all', not(is('back', 'Dazzled')), not(['sees', 'guard', '$player'])] },
      stimulate('guard', 'Knockout'),
      { expect: is('guard', 'Unconscious') },
    ],
  );
});

test('moss makes a tiled floor quiet', async () => {
  const level = {
    rooms: { hall: { ...TALL.hall, floor: 'tile' } },
    entities: { start: start([-1, 0, 3], -90), guard: guard() },
  };
  const pacing = [1, -1, 1, -1].map((east) => ({ walkTo: [east * 0.9, 0, 3] }));
  await play(level, [...pacing, { expect: ['>', alert('guard'), 0] }]);
  await play(level, [...shoot('MossArrow', [0, 0, 3]), ...pacing, equal(get('guard', 'Alert.meter'), 0)]);
});

test('a noise arrow draws a guard to where it fell', async () => {
  await play({ entities: { start: start([-8, 0, 8]), guard: guard() } }, [
    ...shoot('NoiseArrow', [10, 2, 8]),
    until(['>=', alert('guard'), 2], 2),
    until(['<', ['distance', 'guard', [10, 0, 8]], 2], 15),
    equal(['count', { is: 'Rattle' }], 0),
  ]);
});

test("under any input, the player's body and eyes never end a tick inside a wall", async () => {
  const rooms = {
    ...TWO_ROOMS,
    west: { min: [0, 0, 0], max: [6, 5, 6] },
    window: { min: [6, 1.5, 0.5], max: [6.4, 2.6, 1.5] },
    pit: { min: [8, -3, 1], max: [11, 0, 5] },
  };
  const solids = {
    ramp: { min: [0, 0, 0], max: [1.5, 2, 3], shape: 'ramp' },
    stairs: { min: [3, 0, 4], max: [5, 1.2, 5], shape: 'stairs', rises: '+x', yaw: 20 },
    pillar: { min: [3, 0, 1], max: [3.8, 1.7, 1.8], shape: 'cylinder' },
    beam: { min: [1, 2.2, 3], max: [5, 2.5, 3.4], roll: 15 },
  };
  const entities = {
    start: start([2.5, 0, 3]),
    door: { is: 'Door', at: [6.2, 0, 3], yaw: 90 },
    ladder: { is: 'Ladder', at: [2, 0, 5.9] },
    water: { is: 'DeepWater', at: [9.5, -3, 3], scale: [3, 2.8, 4] },
    crate: { is: 'Crate', at: [4.5, 0, 2.5] },
  };
  const { level } = await play({ rooms, solids, entities });
  const inputRun = fc.record({
    buttons: fc.subarray(BUTTONS.filter((each) => each !== 'back')),
    yaw: fc.integer({ min: -18_000, max: 17_999 }),
    pitch: fc.integer({ min: -6000, max: 6000 }),
    ticks: fc.integer({ min: 1, max: 70 }),
  });
  fc.assert(
    fc.property(fc.array(inputRun, { minLength: 40, maxLength: 40 }), (inputRuns) => {
      const game = new Simulation(level);
      const { world, space, player } = game;
      for (const { buttons, yaw, pitch, ticks } of inputRuns) {
        for (let tick = 0; tick < ticks; tick++) {
          game.step({ buttons: maskOf(['forward', ...buttons]), look: { yaw, pitch } });
          const feet = positionOf(world, player);
          const build = { radius: 0.299, height: game.evaluate(get('$player', 'Shape.height')) - 0.001 };
          const inside = space.terrain
            .blocksWithin(space.bodies.of(player).bounds)
            .some(({ hull }) => hull.bevels.penetrates(build, { ...feet, y: feet.y + 0.0005 }));
          if (inside || space.ray(space.bodies.of(player).middle, eyesOf(world, player)))
            throw new Error(`Inside at ${JSON.stringify(feet)}`);
        }
      }
      expect(moverFor(space, player, 0).depenetrate(positionOf(world, player), 0.1)).toBeDefined();
    }),
    { seed: 11, numRuns: 20, endOnFailure: true },
  );
});
