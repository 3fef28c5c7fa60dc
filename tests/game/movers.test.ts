import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { maskOf, quantiseLook } from '../../src/game/core/command.ts';
import { TICKS_AHEAD } from '../../src/game/prediction/prediction.ts';
import { TrackRecorder } from '../../src/game/prediction/track-recorder.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { TWO_ROOMS, equal, get, health, is, near, not, play, start, stimulate, until, use, x, y, z } from '../play.ts';

const rooms = { hall: { min: [-15, -4, -15], max: [15, 12, 15] } };
const on = (mover) => stimulate(mover, 'TurnOn');
const off = (mover) => stimulate(mover, 'TurnOff');
const at = (who, [east, up, south], tolerance = 0.03) => [
  near(x(who), east, tolerance),
  near(y(who), up, tolerance),
  near(z(who), south, tolerance),
];
const stopped = (mover = 'ferry', within = 20) => until(not(get(mover, 'Mover.on')), within);
const standsOn = (ground, who = '$player') => ({ expect: ['linked', who, 'StandsOn', ground] });

/** A platform at the origin, with a track through the points. */
function ferry(points, Mover = {}, keys = {}) {
  const link = (index) => (index < points.length ? { Track: [`stop${index}`] } : {});
  const stops = points.map((point, index) => [`stop${index}`, { is: 'Waypoint', at: point, links: link(index + 1) }]);
  return {
    ferry: { is: 'Platform', props: { Mover: { speed: 2, ...Mover } }, links: link(0), ...keys },
    ...Object.fromEntries(stops),
  };
}

describe('a track', () => {
  test('is travelled at its speed round corners, with a stop and a fresh start on the way', async () => {
    await play(
      {
        rooms,
        entities: ferry([
          [3, 0, 0],
          [3, 4, 0],
        ]),
      },
      [
        on('ferry'),
        { wait: 2 },
        ...at('ferry', [3, 1, 0], 0.04),
        off('ferry'),
        { wait: 1 },
        ...at('ferry', [3, 1, 0], 0.04),
        equal(get('ferry', 'Hum.on'), false),
        on('ferry'),
        stopped(),
        ...at('ferry', [3, 4, 0], 0),
        on('ferry'),
        { wait: 1 },
        ...at('ferry', [3, 4, 0], 0),
        equal(get('ferry', 'Hum.on'), false),
      ],
    );
  });

  test('is retraced by a mover that returns, which signals at each stop and at both ends', async () => {
    const entities = {
      ...ferry(
        [
          [2, 0, 0],
          [2, 0, 2],
        ],
        { atEnd: 'return' },
      ),
      lamp: { is: 'Torch', at: [9, 2, 9], without: ['Burning'] },
      passes: { is: 'Counter', props: { Counter: { count: 9 } } },
    };
    entities.ferry.links.Controls = ['lamp'];
    entities.stop0.links.Controls = ['passes'];
    await play({ rooms, entities }, [
      on('ferry'),
      stopped(),
      { expect: is('lamp', 'Burning') },
      on('ferry'),
      { wait: 1.5 },
      ...at('ferry', [1, 0, 0], 0.04),
      stopped(),
      ...at('ferry', [0, 0, 0], 0),
      { expect: not(is('lamp', 'Burning')) },
      equal(get('passes', 'Counter.seen'), 2),
    ]);
  });

  test('may loop through its start, with a wait at a waypoint', async () => {
    const entities = ferry([[2, 0, 0]], { on: true });
    entities.stop0 = { ...entities.stop0, props: { Waypoint: { wait: 1 } }, links: { Track: ['ferry'] } };
    await play({ rooms, entities }, [
      { wait: 1.9 },
      near(x('ferry'), 2),
      equal(get('ferry', 'Hum.on'), true),
      { wait: 1.1 },
      near(x('ferry'), 0, 0.04),
      { wait: 0.5 },
      near(x('ferry'), 1, 0.04),
    ]);
  });

  test('is safe when it is missing, has no length, or loses a waypoint', async () => {
    const entities = {
      ...ferry(
        [
          [4, 0, 0],
          [4, 0, 4],
        ],
        { atEnd: 'shuttle' },
      ),
      idle: { is: 'Platform', at: [-6, 0, 0], props: { Mover: { atEnd: 'shuttle' } } },
      knot: { is: 'Platform', at: [-6, 0, 6], links: { Track: ['knot'] } },
    };
    await play({ rooms, entities }, [
      on('idle'),
      on('knot'),
      on('ferry'),
      { wait: 3 },
      { do: 'destroy', target: 'stop0' },
      stopped(),
      equal(get('idle', 'Mover.on'), false),
      ...at('knot', [-6, 0, 6], 0),
    ]);
  });
});

describe('riders', () => {
  const cargo = {
    start: start([-0.6, 0.2, 0.6]),
    low: { is: 'Crate', at: [0.6, 0.2, -0.6] },
    high: { is: 'Crate', at: [0.6, 0.8, -0.6] },
    cup: { is: 'Goblet', at: [0.6, 1.4, -0.6] },
    stool: { is: 'Stool', at: [0.6, 0.2, 0.6] },
    candle: { is: 'Candle', at: [0.6, 0.68, 0.6] },
    guard: { is: 'Guard', at: [-0.6, 0.2, -0.6], props: { Eyes: null } },
  };
  const aboard = (move) =>
    Object.entries(cargo).flatMap(([id, entity]) => at(id === 'start' ? '$player' : id, move(entity.at), 0.06));

  test('go sideways, up and fast down, with their own riders', async () => {
    const entities = {
      ...ferry(
        [
          [6, 0, 0],
          [6, 9, 3],
          [6, -2, 3],
        ],
        { speed: 7 },
      ),
      ...cargo,
    };
    await play({ rooms, entities }, [
      { wait: 0.5 },
      on('ferry'),
      stopped(),
      { wait: 1 },
      ...aboard(([a, b, c]) => [a + 6, b - 2, c + 3]),
      equal(health(), 100),
    ]);
  });

  test('turn with a turntable, and so does their gaze', async () => {
    const entities = { table: { is: 'Platform', props: { Spin: { yaw: 45, on: false } } }, ...cargo };
    await play({ rooms, entities }, [
      { wait: 0.5 },
      { do: 'set', target: 'table', field: 'Spin.on', to: true },
      { wait: 2 },
      ...aboard(([a, b, c]) => [c, b, -a]),
      near(get('$player', 'Head.yaw'), 90, 1.5),
      near(get('guard', 'Post.yaw'), 90, 1.5),
    ]);
  });

  test('include a fallen body, and what is mounted on the mover', async () => {
    const entities = {
      ...ferry([[5, 2, 0]]),
      man: { is: 'Guard', at: [0, 0.2, 0], with: ['Unconscious'] },
      lamp: { is: 'WallLantern', at: [0, 2, 1] },
    };
    entities.ferry.links.Mounts = ['lamp'];
    await play({ rooms, entities }, [
      { wait: 0.5 },
      on('ferry'),
      stopped(),
      ...at('man', [5, 2.2, 0]),
      ...at('lamp', [5, 4, 1]),
    ]);
  });

  test.each([[[12, 0, 0]], [[0, 9, 0]]])('land where they jumped, on the way to %j', async (goal) => {
    const entities = { ...ferry([goal], { speed: 4 }), start: start([0, 0.2, 0]) };
    await play({ rooms, entities }, [
      { wait: 0.2 },
      on('ferry'),
      { wait: 0.3 },
      { press: 'jump' },
      { wait: 0.3 },
      near(['-', y(), y('ferry')], 0.79, 0.05),
      { wait: 0.6 },
      standsOn('ferry'),
      near(['-', x(), x('ferry')], 0, 0.1),
    ]);
  });

  test('are not hurt by a jump on a lift that drops fast', async () => {
    const entities = {
      lift: { is: 'Lift', at: [0, 9, 0], props: { Lift: { rise: -12, speed: 7 } } },
      start: start([0, 9.15, 0]),
    };
    await play({ rooms, entities }, [
      { wait: 0.2 },
      on('lift'),
      { wait: 0.2 },
      { press: 'jump' },
      { wait: 2 },
      standsOn('lift'),
      equal(health(), 100),
    ]);
  });

  test('keep their speed when they walk off, and lose it on landing', async () => {
    const entities = { ...ferry([[14, 0, 0]], { speed: 3 }), start: start([0, 0.2, -0.5]) };
    const solids = { quay: { min: [-15, -4, -15], max: [15, -1, -1.1] } };
    await play({ rooms, solids, entities }, [
      { wait: 0.2 },
      on('ferry'),
      { hold: ['forward'], for: 1.2 },
      { wait: 1 },
      near(y(), -1),
      near(x(), 2.8, 0.5),
      equal(['speed', '$player'], 0),
    ]);
  });

  test('can put a crate down at their feet', async () => {
    const entities = {
      ...ferry([[12, 0, 0]], { speed: 3 }, { scale: [1, 1, 2] }),
      start: start([0, 0.2, 0.6]),
      crate: { is: 'Crate', at: [0, 0.2, -0.6] },
    };
    await play({ rooms, entities }, [
      { wait: 0.5 },
      ...use('crate'),
      { lookAt: [0, 1.8, -9] },
      on('ferry'),
      { wait: 1 },
      { press: 'use' },
      stopped(),
      near(x('crate'), 12, 0.25),
      near(y('crate'), 0.2),
    ]);
  });

  test('are scraped off by a wall, and never pushed into it', async () => {
    const solids = { lintel: { min: [3, 0.25, -3], max: [3.1, 5, 3] } };
    const entities = { ...ferry([[8, 0, 0]]), ...cargo };
    delete entities.guard;
    const ids = ['$player', 'low', 'high', 'cup', 'stool', 'candle'];
    await play({ rooms, solids, entities }, [
      { wait: 0.5 },
      on('ferry'),
      { wait: 2.2 },
      ...ids.map((id) => ({ expect: ['<', x(id), 3] })),
      stopped(),
      { wait: 1 },
      ...ids.map((id) => ({ expect: ['<', y(id), -2.5] })),
    ]);
  });

  test('play on to the same hash from a snapshot in mid-journey', async () => {
    const entities = {
      ...ferry(
        [
          [3, 1, 0],
          [3, 0, 3],
        ],
        { turn: 90, atEnd: 'shuttle' },
      ),
      ...cargo,
    };
    const game = await play({ rooms, entities }, [{ wait: 0.2 }, on('ferry'), { wait: 1.5 }, { press: 'jump' }]);
    const copy = new Simulation(game.level);
    copy.restore(game.snapshot());
    for (let tick = 0; tick < 200; tick++) for (const each of [game, copy]) each.step();
    expect(copy.hash()).toBe(game.hash());
  });
});

describe('what is in the way', () => {
  const doorway = (thing) => ({
    rooms: TWO_ROOMS,
    entities: { door: { is: 'Door', at: [6.2, 0, 3], yaw: -90 }, ...thing },
  });
  const open = get('door', 'Door.open');

  test.each(['Bottle', 'Bucket'])('a door sweeps a %s aside', async (type) => {
    await play(doorway({ a: { is: type, at: [6.7, 0, 3.1] }, b: { is: 'Bottle', at: [6.95, 0, 2.85] } }), [
      { wait: 1 },
      on('door'),
      until(['==', open, 1], 2),
      { expect: ['exists', 'b'] },
    ]);
  });

  test('a crate bars a door, and is not moved', async () => {
    await play(doorway({ crate: { is: 'Crate', at: [7, 0, 3] } }), [
      { wait: 1 },
      on('door'),
      { wait: 3 },
      near(open, 0.3, 0.2),
      ...at('crate', [7, 0, 3]),
    ]);
  });

  test('a bottle slips out from under a lift', async () => {
    const entities = { lift: { is: 'Lift', props: { Lift: { at: 0.3 } } }, bottle: { is: 'Bottle', at: [0.1, 0, 0] } };
    await play({ entities }, [
      off('lift'),
      until(['==', get('lift', 'Lift.at'), 0], 3),
      { expect: ['>', x('bottle'), 0.8] },
    ]);
  });

  test.each([
    [20, 9.4],
    [400, 3],
  ])('a platform meets a crate of %d kg, which ends at %d', async (mass, end) => {
    const entities = { ...ferry([[9.5, 0, 0]]), crate: { is: 'Crate', at: [3, 0, 0], props: { Physics: { mass } } } };
    const long = { hall: { min: [-3, 0, -3], max: [9.7, 3, 3] } };
    await play({ rooms: long, entities }, [
      on('ferry'),
      { wait: 6 },
      near(x('crate'), end, 0.05),
      near(x('ferry'), end - 1.3, 0.08),
      { do: 'destroy', target: 'crate' },
      stopped(),
    ]);
  });

  test('a person is pushed as far as the wall, and no further', async () => {
    const entities = { ...ferry([[9.9, 0.5, 0]], { speed: 9 }, { at: [0, 0.5, 0] }), start: start([3, 0, 0]) };
    await play({ entities }, [
      on('ferry'),
      { wait: 3 },
      near(x(), 9.65, 0.1),
      near(y(), 0),
      { expect: ['<', x('ferry'), 8.5] },
    ]);
  });

  test.each([17, 45, 200])('a door in a wing that is turned by %d° opens away from the hand', async (yaw) => {
    const wing = {
      rooms: TWO_ROOMS,
      entities: {
        start: start([5.4, 0, 3]),
        door: { is: 'Door', at: [6.2, 0, 3], yaw: 90 },
        bottle: { is: 'Bottle', at: [6.7, 0, 3] },
        goal: { is: 'Waypoint', at: [9, 0, 3] },
      },
    };
    await play({ rooms: {}, groups: { Wing: wing }, places: { w: { group: 'Wing', yaw } } }, [
      ...use('w.door'),
      until(['==', get('w.door', 'Door.open'), 1], 2),
      { walkTo: 'w.goal' },
    ]);
  });
});

describe('hinges and wheels', () => {
  const moat = { near: { min: [-15, -4, 0], max: [15, 0, 15] }, far: { min: [-15, -4, -15], max: [15, 0, -4.5] } };

  test('a drawbridge spans a moat, and tips off what is left on it', async () => {
    const entities = {
      bridge: { is: 'Drawbridge', props: { Door: { open: 1 } } },
      gate: { is: 'Portcullis', at: [1, 0, 0.05] },
      start: start([0, 0, 2]),
      cup: { is: 'Goblet', at: [-1, 0.05, -3] },
      crate: { is: 'Crate', at: [-0.8, 0.05, -2] },
    };
    await play({ rooms, solids: moat, entities }, [
      { walkTo: [0, 0, -7] },
      { walkTo: [0, 0, -3] },
      off('bridge'),
      { wait: 1.7 },
      { expect: ['all', ['>', y(), 0.8], ['>', y('cup'), 0.8], ['>', y('crate'), 0.5]] },
      until(['==', get('bridge', 'Door.open'), 0], 8),
      { wait: 2 },
      ...['$player', 'cup', 'crate'].flatMap((id) => [
        near(y(id), 0, id === 'crate' ? 0.61 : 0.01),
        { expect: ['>', z(id), 0] },
      ]),
      ...at('gate', [1, 0, 0.05], 0),
    ]);
  });

  test('a trapdoor drops all that is on it', async () => {
    const cellar = {
      up: { min: [-3, 0, -3], max: [3, 3, 3] },
      hole: { min: [-0.6, -0.3, -0.6], max: [0.6, 0, 0.6] },
      down: { min: [-3, -2.8, -3], max: [3, -0.3, 3] },
    };
    const entities = {
      trap: { is: 'Trapdoor' },
      start: start([0.2, 0.06, 0]),
      cup: { is: 'Goblet', at: [-0.4, 0.06, 0.3] },
      bottle: { is: 'Bucket', at: [-0.4, 0.06, -0.3] },
    };
    await play({ rooms: cellar, entities }, [
      { wait: 1 },
      on('trap'),
      { wait: 3 },
      equal(get('trap', 'Door.open'), 1),
      ...['$player', 'cup', 'bottle'].map((id) => near(y(id), -2.8, 0.16)),
    ]);
  });

  test('a mill wheel carries a thief over its top, until it is stopped', async () => {
    const entities = { wheel: { is: 'MillWheel', at: [0, -1.5, 0] }, start: start([0, 0.5, 0]) };
    await play({ rooms, entities }, [
      { wait: 1 },
      near(z(), 0.68, 0.1),
      off('wheel'),
      { wait: 1 },
      near(z(), 0.68, 0.1),
      on('wheel'),
      { wait: 4 },
      near(y(), -4),
    ]);
  });

  test('a boat floats, faces along its track, and follows the water down to the bed', async () => {
    const entities = {
      ...ferry(
        [
          [0, 0, -3],
          [5, 0, -3],
        ],
        {},
        { is: 'Boat' },
      ),
      water: { is: 'DeepWater', at: [0, -4, 0], scale: [30, 4, 30] },
      start: start([0, 0.4, 1]),
    };
    await play({ rooms, entities }, [
      { wait: 0.5 },
      near(y('ferry'), -0.22),
      ...use('ferry'),
      { wait: 0.1 },
      stopped(),
      ...at('ferry', [5, -0.22, -3]),
      ...at('$player', [4, 0.18, -3], 0.05),
      { do: 'destroy', target: 'water' },
      { wait: 2 },
      near(y('ferry'), -4),
      near(y(), -3.6),
      equal(health(), 100),
    ]);
  });
});

describe('holds', () => {
  const shaft = { shaft: { min: [-3, 0, -3], max: [3, 30, 3] } };

  test.each([
    ['Ladder', 25, false],
    ['Rope', 25, false],
    ['Ladder', 8, true],
  ])('a %s under a fall from %d m: caught is %s', async (type, height, caught) => {
    const entities = {
      hold: { is: type, at: [0, 0, -0.35], scale: [1, type === 'Rope' ? 6 : 2, 1] },
      start: start([0, height, 0]),
    };
    await play({ rooms: shaft, entities }, [
      { wait: 3 },
      equal(['==', health(), 100], caught),
      equal(['>', y(), 5], caught),
    ]);
  });

  test('a mantle onto a passing platform ends on it', async () => {
    const entities = { ...ferry([[8, 1, 0]], { speed: 3 }, { at: [0, 1, 0] }), start: start([1, 0, 1.4]) };
    await play({ entities }, [on('ferry'), { wait: 0.2 }, { hold: ['jump'], for: 0.5 }, stopped(), standsOn('ferry')]);
  });

  test('a ladder that is mounted on a mover carries its climber', async () => {
    const entities = {
      ...ferry([[6, 5, 0]], {}, { at: [0, 3, -1.5] }),
      ladder: { is: 'Ladder', at: [0, 0, -0.45] },
      start: start([0, 0, 0]),
    };
    entities.stop0.at = [6, 5, -1.5];
    entities.ferry.links.Mounts = ['ladder'];
    const tall = { hall: { min: [-9, 0, -9], max: [9, 9, 9] } };
    await play({ rooms: tall, entities }, [
      { hold: ['forward'], for: 0.6 },
      on('ferry'),
      stopped(),
      near(x(), 6),
      near(y(), 2.9, 0.4),
    ]);
  });
});

test.each([
  [true, 100],
  [false, 0],
])("with bars between them (%s), a guard's sword leaves the thief at %d or more", async (barred, least) => {
  const gate = barred ? { gate: { is: 'Portcullis', at: [6.2, 0, 3], yaw: 90 } } : {};
  const behaviours = { hack: { act: 'strike', at: '$player', stimulus: 'Slash', intensity: 5 } };
  const entities = {
    ...gate,
    start: start([5.8, 0, 3], -90),
    man: { is: 'Guard', at: [6.7, 0, 3], yaw: 90, props: { Brain: { tree: 'hack' } } },
  };
  await play({ rooms: TWO_ROOMS, behaviours, entities }, [{ wait: 1.5 }, equal(['==', health(), 100], least === 100)]);
});

test('a guard crosses a drawbridge once it is down', async () => {
  const solids = { near: { min: [-15, -4, 0], max: [15, 0, 15] }, far: { min: [-15, -4, -15], max: [15, 0, -4.5] } };
  const entities = {
    bridge: { is: 'Drawbridge', props: { Door: { seconds: 1 } } },
    man: { is: 'Guard', at: [0, 0, 3], links: { Patrol: ['beyond'] } },
    beyond: { is: 'Waypoint', at: [0, 0, -7] },
  };
  await play({ rooms, solids, entities }, [
    { wait: 1 },
    on('bridge'),
    until(['<', ['distance', 'man', 'beyond'], 0.6], 25),
  ]);
});

test('the glass shows where a mover and its cargo will be', async () => {
  const entities = {
    ...ferry([[6, 0, 0]], { on: true }),
    cup: { is: 'Goblet', at: [0.5, 0.2, 0] },
    wheel: { is: 'MillWheel', at: [-8, 0, 0] },
  };
  const game = await play({ rooms, entities }, [{ wait: 0.1 }]);
  const recorder = new TrackRecorder(game);
  for (let after = 1; after <= TICKS_AHEAD; after++) {
    game.step();
    recorder.afterTick(after);
  }
  const ends = recorder.tracks.map(({ model, keyframes }) => [model, +keyframes.at(-1).origin.x.toFixed(3)]);
  expect(Object.fromEntries(ends)).toMatchObject({ platform: 6, goblet: 6.5, millWheel: -8 });
});

test.each([1, 2, 3])('under any input, movers never put the player or a prop inside a wall (seed %d)', async (seed) => {
  const cell = { cell: { min: [-3, 0, -3], max: [3, 3, 3] } };
  const entities = {
    ...ferry(
      [
        [3.5, 0, 2],
        [-2, 2.6, 3.5],
        [-3, 0, -3],
      ],
      { speed: 2 * seed, atEnd: 'shuttle', turn: 120, on: true },
    ),
    paddle: { is: 'Door', at: [-2, 0, 2], scale: [3, 1, 1], props: { Spin: { yaw: 100 * seed } } },
    start: start([0, 0.2, 0]),
    crate: { is: 'Crate', at: [0.65, 0.2, 0.65] },
    bucket: { is: 'Bucket', at: [2, 0, 1.5] },
  };
  const game = await play({ rooms: cell, entities });
  const inputs = fc.sample(
    fc.record({
      buttons: fc.subarray(['forward', 'left', 'run', 'jump', 'crouch']),
      yaw: fc.integer({ min: -180, max: 180 }),
    }),
    { seed, numRuns: 30 },
  );
  const slackOf = (id, margin) => {
    const { x, y, z } = game.space.bodies.of(game.world.named(id)).middle;
    return Math.min(3 - Math.abs(x) - margin, 3 - Math.abs(z) - margin, y, 3 - y);
  };
  for (const { buttons, yaw } of inputs) {
    for (let tick = 0; tick < 20; tick++) {
      game.step({ buttons: maskOf(buttons), look: quantiseLook(yaw, 0) });
      expect(Math.min(slackOf('$player', 0.29), slackOf('crate', 0.2), slackOf('bucket', 0.08))).toBeGreaterThan(0);
    }
  }
});
