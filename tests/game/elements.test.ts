import { describe, expect, test } from 'vitest';
import { notebookLinesOf } from '../../src/game/notebook/notebook.ts';
import { nameOf } from '../../src/rules/names.ts';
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
  take,
  until,
  use,
  x,
  y,
} from '../play.ts';
import { door, thing } from './entities.ts';

/** A guard with no behaviour, who stands still. */
const dummy = (at, more = {}) => ({ is: 'Guard', at, props: { Brain: { tree: '' } }, ...more });
const yes = (who, state) => ({ expect: is(who, state) });
const no = (who, state) => ({ expect: not(is(who, state)) });
const gone = (who) => not(['exists', who]);
const count = (type) => ['count', { is: type }];
const row = (type, xs, z = 0) => Object.fromEntries(xs.map((east, at) => [`${type}${at}`, thing(type, [east, 0, z])]));
/** Two rooms with a wall 10 cm thick between them, at x = 0. */
const PARTED = { west: { min: [-8, 0, -4], max: [-0.05, 3, 4] }, east: { min: [0.05, 0, -4], max: [8, 3, 4] } };
const POOL = {
  rooms: { ...HALL, pool: { min: [-3, -3, -8], max: [3, 0, 0] } },
  water: thing('DeepWater', [0, -3, -4], { scale: [6, 2.8, 8] }),
};

describe('fire', () => {
  test.each(['Crate', 'Table', 'Curtain', 'StrawPile', 'HayBale', 'Door'])(
    'a %s burns, lights the room, chars and leaves char',
    async (type) => {
      await play({ entities: { it: thing(type, [0, 0, 0]), probe: thing('Object', [0, 1, 2]) } }, [
        stimulate('it', 'Fire'),
        { expect: ['>', ['light', 'probe'], 0.3] },
        until(is('it', 'Charred'), 20),
        until(gone('it'), 40),
        equal(count('Char'), 1),
      ]);
    },
  );

  test('anything wooden burns with no rule of its own, and stone and iron do not', async () => {
    const entities = {
      idol: thing('Furniture', [0, 0, 0], { with: ['Wooden'] }),
      block: thing('Furniture', [3, 0, 0]),
      iron: thing('IronDoor', [6, 0, 0]),
    };
    await play({ entities }, [stimulate({ is: 'Object' }, 'Fire'), equal(count('Burning'), 1), yes('idol', 'Burning')]);
  });

  test('does not pass a wall', async () => {
    await play(
      {
        rooms: PARTED,
        entities: {
          a: thing('Crate', [-0.36, 0, 0]),
          b: thing('Crate', [0.36, 0, 0]),
          ...row('OilPuddle', [-0.4, 0.4], 3),
        },
      },
      [
        stimulate('a', 'Fire'),
        stimulate('OilPuddle0', 'Fire'),
        { wait: 8 },
        no('b', 'Burning'),
        no('OilPuddle1', 'Burning'),
      ],
    );
  });

  test.each([
    ['Fire', true],
    ['Slash', true],
    ['Pierce', true],
    ['Bash', false],
  ])('%s on a rope drops its load: %s', async (stimulus, drops) => {
    const entities = {
      rope: thing('LoadRope', [0, 3, 0], { links: { Suspends: ['load'] } }),
      load: thing('Chandelier', [0, 2.4, 0]),
    };
    await play({ entities }, [
      { wait: 2 },
      equal(y('load'), 2.4),
      { expect: ['>', ['light', 'rope'], 0.5] },
      stimulate('rope', stimulus),
      { wait: 6 },
      near(y('load'), drops ? 0 : 2.4, 0.1),
      equal(['labelled', 'load', '#lit'], !drops),
    ]);
  });

  test('sets off a keg, which breaks what is near, throws what is further, and spares what is behind a wall', async () => {
    const entities = {
      keg: thing('PowderKeg', [-2, 0, 0]),
      near: thing('Crate', [-2, 0, 1]),
      far: thing('Crate', [-4.6, 0, 0]),
      glass: thing('GlassPane', [-2, 0, -3]),
      man: dummy([-4, 0, 2]),
      safe: dummy([1, 0, 0]),
    };
    await play({ rooms: PARTED, entities }, [
      stimulate('keg', 'Fire'),
      until(gone('keg'), 3),
      { wait: 2 },
      { expect: ['all', gone('near'), gone('glass'), ['<', x('far'), -5.5], ['<', health('man'), 70]] },
      equal(health('safe'), 100),
      equal(alert('man'), 3),
    ]);
  });

  test('a burnt chest leaves what it held', async () => {
    const entities = { chest: thing('Chest', [2, 0, 0], { links: { Contains: ['cup'] } }), cup: { is: 'Goblet' } };
    await play({ entities }, [stimulate('chest', 'Fire'), until(gone('chest'), 25), equal(x('cup'), 2)]);
  });

  test('does not set off a wet keg', async () => {
    await play({ entities: { keg: thing('PowderKeg', [0, 0, 0]) } }, [
      stimulate('keg', 'Water'),
      stimulate('keg', 'Fire'),
      { wait: 4 },
      no('keg', 'Wet'),
      equal(count('PowderKeg'), 1),
    ]);
  });

  test('sets a person alight for a while, unless the person is wet', async () => {
    await play({ entities: { dry: dummy([0, 0, 0]), wet: dummy([5, 0, 0]) } }, [
      stimulate('wet', 'Water'),
      stimulate({ is: 'Guard' }, 'Fire'),
      yes('dry', 'Burning'),
      { wait: 4 },
      no('dry', 'Burning'),
      near(health('dry'), 60, 5),
      equal(health('wet'), 100),
    ]);
  });
});

describe('oil', () => {
  test('a holed barrel spills; the oil spreads, and stays on its side of a wall', async () => {
    await play({ rooms: PARTED, entities: { barrel: thing('OilBarrel', [-0.8, 0, 0]) } }, [
      stimulate('barrel', 'Pierce'),
      { wait: 9 },
      near(['litres', 'OilPuddle', 'west'], 48, 0.5),
      equal(['litres', 'OilPuddle', 'east'], 0),
      stimulate('barrel', 'Pierce'),
      { wait: 1 },
      near(['litres', 'OilPuddle'], 48, 0.5),
    ]);
  });

  test('a flask drenches a person, who then catches fire at a spark', async () => {
    await play({ entities: { start: start([0, 0, 4]), man: dummy([0, 0, 0]) } }, [
      ...shoot('OilFlask', 'man'),
      yes('man', 'Oiled'),
      stimulate('man', 'Fire', 1),
      yes('man', 'Burning'),
      { wait: 9 },
      no('man', 'Oiled'),
    ]);
  });

  test('dry feet leave no prints, and wet ones leave prints that do not burn', async () => {
    await play({ entities: { start: start([-6, 0, 0]), puddle: thing('WaterPuddle', [0, 0, 0]) } }, [
      { walkTo: [-2, 0, 0] },
      equal(count('WaterPrint'), 0),
      { walkTo: [9, 0, 0] },
      near(count('WaterPrint'), 8, 1),
      stimulate({ is: 'WaterPrint' }, 'Fire'),
      equal(count('Burning'), 0),
    ]);
  });

  test.each([
    ['OilPuddle', [], true, true],
    ['OilPuddle', [], false, false],
    ['WaterPuddle', [], true, false],
    ['WaterPuddle', ['Frozen'], true, true],
  ])('on %s with %j, running %s, a guard slips: %s', async (type, metas, run, slips) => {
    let slipped = false;
    await play(
      {
        entities: { guard: thing('Guard', [-4, 0, 0], { yaw: -90 }), puddle: thing(type, [0, 0, 0], { with: metas }) },
      },
      [{ do: 'send', target: 'guard', to: [5, 0, 0], run }, { wait: 6 }],
      (game) => {
        slipped ||= game.evaluate(is('guard', 'Slipped'));
      },
    );
    expect(slipped).toBe(slips);
  });

  test('burns on under water, and goes out under frost', async () => {
    await play({ entities: row('OilPuddle', [0]) }, [
      stimulate('OilPuddle0', 'Fire'),
      stimulate('OilPuddle0', 'Water'),
      yes('OilPuddle0', 'Burning'),
      stimulate('OilPuddle0', 'Frost'),
      no('OilPuddle0', 'Burning'),
    ]);
  });
});

describe('water', () => {
  test('an arrow leaves a puddle that is loud to walk in, and dries', async () => {
    const level = { entities: { start: start([-1, 0, 4], -90), guard: thing('Guard', [0, 0, 0]) } };
    const pacing = [0.4, -0.4, 0.4, -0.4, 0.4].map((east) => ({ walkTo: [east, 0, 4] }));
    await play(level, [...pacing, equal(get('guard', 'Alert.meter'), 0)]);
    await play(level, [
      ...shoot('WaterArrow', [0, 0, 4]),
      ...pacing,
      { expect: ['>', get('guard', 'Alert.meter'), 0] },
      yes('$player', 'Wet'),
      { do: 'move', at: [9, 0, 9] },
      { wait: 61 },
      equal(count('WaterPuddle'), 0),
      no('$player', 'Wet'),
    ]);
  });

  test('a thrown bucket puts out a fire, and fills again in deep water', async () => {
    const entities = {
      start: start([0, 0, 6]),
      bucket: thing('WaterBucket', [0, 0, 5]),
      crate: thing('Crate', [0, 0, 3], { with: ['Burning'] }),
      water: POOL.water,
    };
    await play({ rooms: POOL.rooms, entities }, [
      ...use('bucket'),
      { lookAt: [0, 0.3, 3] },
      { wait: 0.5 },
      { press: 'attack' },
      { wait: 2 },
      no('crate', 'Burning'),
      no('bucket', 'Filled'),
      { do: 'move', target: 'bucket', at: [0, 0, -4] },
      until(is('bucket', 'Filled'), 2),
    ]);
  });

  test('wood floats in it and iron sinks', async () => {
    const entities = {
      water: POOL.water,
      wood: thing('Crate', [0, -2.5, -2]),
      iron: thing('Prop', [0, 0, -6], { with: ['Metal'] }),
    };
    await play({ rooms: POOL.rooms, entities }, [
      { wait: 12 },
      near(y('wood'), -0.2 - 0.33, 0.05),
      near(y('iron'), -3),
    ]);
  });
});

describe('frost', () => {
  test('freezes a puddle, and fire thaws it', async () => {
    await play({ entities: row('WaterPuddle', [0]) }, [
      stimulate('WaterPuddle0', 'Frost'),
      yes('WaterPuddle0', 'Frozen'),
      stimulate('WaterPuddle0', 'Fire'),
      no('WaterPuddle0', 'Frozen'),
    ]);
  });

  test('makes a floe that bears the player, until fire melts it', async () => {
    await play({ rooms: POOL.rooms, entities: { start: start([0, 0, 1]), water: POOL.water } }, [
      ...shoot('FrostArrow', [0, -0.2, -1.2]),
      { walkTo: [0, -0.1, -1.2] },
      near(y(), -0.12),
      stimulate({ is: 'Floe' }, 'Fire'),
      until(get('$player', 'Gait.swimming'), 2),
    ]);
  });

  test('ice is hard to stop on', async () => {
    const slide = async (metas) => {
      const rink = thing('WaterPuddle', [0, 0, 0], { scale: [12, 1, 12], with: metas });
      const game = await play({ entities: { start: start([0, 0, 6]), rink } }, [
        { hold: ['forward', 'run'], for: 2 },
        { wait: 0.5 },
      ]);
      return game.evaluate(['speed', '$player']);
    };
    expect([await slide([]), await slide(['Frozen'])]).toEqual([0, expect.closeTo(3, 0)]);
  });

  test('slows a person, and a second dose leaves the person frozen and brittle', async () => {
    const entities = { guard: thing('Guard', [-8, 0, 0], { yaw: -90 }) };
    await play({ entities }, [
      stimulate('guard', 'Bash'),
      equal(health('guard'), 90),
      { do: 'send', target: 'guard', to: [9, 0, 0], run: true },
      stimulate('guard', 'Frost'),
      { wait: 2 },
      near(['speed', 'guard'], 1.4),
      no('guard', 'Frozen'),
      stimulate('guard', 'Frost'),
      { wait: 0.5 },
      equal(['speed', 'guard'], 0),
      stimulate('guard', 'Bash'),
      equal(health('guard'), 40),
    ]);
  });
});

describe('shock', () => {
  test('runs from water through metal and a wet crate into more water, and stuns once', async () => {
    const entities = {
      first: thing('WaterPuddle', [0, 0, 0]),
      grate: thing('FloorGrate', [1.2, 0, 0]),
      crate: thing('Crate', [2.1, 0, 0]),
      second: thing('WaterPuddle', [2.9, 0, 0]),
      man: dummy([3.3, 0, 0]),
    };
    await play({ entities }, [
      { wait: 1 },
      stimulate('first', 'Shock'),
      { wait: 0.5 },
      yes('man', 'Stunned'),
      { wait: 4 },
      equal(health('man'), 80),
      equal(count('Charged'), 0),
    ]);
  });

  test.each([
    ['dry floor', HALL, {}, 1.5],
    ['a dry crate', HALL, { crate: thing('Crate', [0, 0, 0], { without: ['Absorbent'] }) }, 0.8],
    ['a wall', PARTED, {}, 0.5],
    ['ice', HALL, { ice: thing('WaterPuddle', [0, 0, 0], { with: ['Frozen'] }) }, 1],
  ])('does not cross %s', async (_, rooms, between, apart) => {
    const entities = {
      ...between,
      first: thing('WaterPuddle', [-apart, 0, 0]),
      second: thing('WaterPuddle', [apart, 0, 0]),
      man: dummy([apart + 0.4, 0, 0]),
    };
    await play({ rooms, entities }, [
      { wait: 1 },
      stimulate('first', 'Shock'),
      yes('first', 'Charged'),
      { wait: 1 },
      equal(health('man'), 100),
    ]);
  });

  test('powers a generator for a while, which opens a gate and makes a grate live', async () => {
    const entities = {
      start: start([0, 0, 5]),
      generator: thing('Generator', [0, 0, 0], { links: { Controls: ['gate'], Wire: ['grate'] } }),
      gate: thing('Portcullis', [5, 0, 5]),
      grate: thing('FloorGrate', [5, 0, 0]),
      man: dummy([5, 0.03, 0]),
    };
    const open = get('gate', 'Door.open');
    await play({ entities }, [
      { wait: 2 },
      equal(health('man'), 100),
      ...shoot('ShockArrow', 'generator'),
      until(['==', open, 1], 2),
      yes('man', 'Stunned'),
      until(['==', open, 0], 11),
    ]);
  });
});

describe('gas', () => {
  const level = (open) => ({
    rooms: TWO_ROOMS,
    entities: {
      start: start([0.5, 0, 0.5]),
      door: door({ props: { Door: { open } } }),
      near: dummy([4.5, 0, 3]),
      beyond: dummy([7.3, 0, 3]),
      dead: dummy([5, 0, 4.5], { is: 'Revenant', props: { Brain: { tree: '' }, Eyes: null } }),
    },
  });
  const releaseGas = [...shoot('GasArrow', [5.2, 0, 2.5]), { do: 'move', at: [12, 0, 0.4] }];

  test('rolls through an open doorway, puts breathers to sleep, and thins away', async () => {
    await play(level(1), [
      ...releaseGas,
      until(['all', is('near', 'Unconscious'), is('beyond', 'Unconscious')], 6),
      no('dead', 'Unconscious'),
      until(['==', count('GasCloud'), 0], 16),
    ]);
  });

  test('is held by a shut door', async () => {
    await play(level(0), [...releaseGas, { wait: 17 }, yes('near', 'Unconscious'), no('beyond', 'Unconscious')]);
  });

  test('flashes from end to end at a flame', async () => {
    const entities = {
      cloud: thing('GasCloud', [0, 0, 0], { props: { Spreads: { left: 9 } } }),
      straw: thing('StrawPile', [1, 0, 0]),
    };
    await play({ entities }, [
      { wait: 4 },
      equal(['litres', 'GasCloud'], 14_400),
      stimulate('cloud', 'Fire'),
      { expect: ['>', ['litres', 'GasCloud'], 7000] },
      until(['==', count('GasCloud'), 0], 2),
      { wait: 0.5 },
      yes('straw', 'Burning'),
    ]);
  });
});

describe('holiness', () => {
  test('water from a font, and an arrow blessed at it, destroy a revenant; plain water does nothing', async () => {
    const entities = {
      start: start([0, 0, 4]),
      font: thing('Font', [1.2, 0, 4]),
      dead: dummy([0, 0, 0], { is: 'Revenant' }),
    };
    await play({ entities }, [
      ...shoot('WaterArrow', 'dead'),
      equal(health('dead'), 150),
      ...use('font'),
      { select: 'HolyVial' },
      { wait: 1 },
      { lookAt: [0, 1.5, 0] },
      { hold: ['attack'], for: 0.5 },
      { wait: 1 },
      equal(health('dead'), 70),
      ...take('FireArrow'),
      ...use('font'),
      { select: 'HolyArrow' },
      { wait: 1 },
      { lookAt: 'dead' },
      { hold: ['attack'], for: 1 },
      until(is('dead', 'Dead'), 1),
    ]);
  });

  test('holy water and holy fire act as water and fire on everything else', async () => {
    const entities = { crate: thing('Crate', [0, 0, 0]), man: dummy([5, 0, 0]) };
    await play({ entities }, [
      stimulate('crate', 'HolyFire'),
      yes('crate', 'Burning'),
      stimulate({ is: 'Object' }, 'HolyWater'),
      no('crate', 'Burning'),
      equal(health('man'), 100),
    ]);
  });

  test('a revenant attacks the player and the watch alike', async () => {
    const entities = {
      dead: thing('Revenant', [0, 0, 0]),
      man: dummy([0, 0, -4]),
      torch: thing('Torch', [0, 2.5, -4]),
    };
    await play({ entities }, [until(['<', health('man'), 100], 8)]);
  });
});

describe('blows', () => {
  test.each([
    ['Guard', [10, 35, 10]],
    ['Captain', [4.5, 24.5, 10]],
    ['Revenant', [6, 2, 15]],
  ])('a slash, a pierce and a bash of 10 take from a %s %j', async (type, harms) => {
    const steps = ['Slash', 'Pierce', 'Bash'].flatMap((blow, at) => [
      { do: 'set', target: 'it', field: 'Health.points', to: 100 },
      stimulate('it', blow),
      near(health('it'), 100 - harms[at], 1e-9),
    ]);
    await play({ entities: { it: dummy([0, 0, 0], { is: type }) } }, steps);
  });

  test('glass resists a slash and shatters at a bash, which a guard hears', async () => {
    await play({ entities: { glass: thing('GlassPane', [0, 0, 0]), guard: thing('Guard', [8, 0, 0]) } }, [
      stimulate('glass', 'Slash'),
      { expect: not(gone('glass')) },
      stimulate('glass', 'Bash'),
      { wait: 0.1 },
      { expect: gone('glass') },
      equal(alert('guard'), 2),
    ]);
  });

  test('a prop that falls further hits harder', async () => {
    const entities = {
      a: dummy([0, 0, 0]),
      low: thing('Crate', [0, 2.6, 0]),
      b: dummy([5, 0, 0]),
      high: thing('Crate', [5, 6.8, 0]),
    };
    await play({ rooms: { hall: { ...HALL.hall, max: [10, 9, 10] } }, entities }, [
      { wait: 1.1 },
      near(health('a'), 90, 1),
      near(health('b'), 75, 1),
    ]);
  });
});

test('one arrow: a barrel spills, the oil takes fire, a curtain burns a rope, and a chandelier kills a guard, with the player to blame', async () => {
  const entities = {
    start: start([-6, 0, 6]),
    barrel: thing('OilBarrel', [-3, 0, 0]),
    candle: thing('Candle', [-3, 0, -0.9]),
    straw: thing('StrawPile', [-1.6, 0, 0]),
    curtain: thing('Curtain', [-0.5, 0, 0], { scale: [1, 2.2, 1] }),
    rope: thing('LoadRope', [0.28, 4.6, 0], { scale: [1, 1.4, 1], links: { Suspends: ['chandelier'] } }),
    chandelier: thing('Chandelier', [2, 4.6, 0]),
    guard: dummy([2, 0, 0]),
  };
  const taken = [];
  const game = await play(
    { rooms: { hall: { ...HALL.hall, max: [10, 6, 10] } }, entities },
    [
      { wait: 3 },
      equal(count('Burning'), 1),
      ...shoot('BroadheadArrow', 'barrel'),
      { lookAt: 'curtain' },
      until(is('guard', 'Dead'), 30),
      { expect: ['linked', 'guard', 'Blames', '$player'] },
    ],
    ({ record, world }) => {
      for (const { stimulus, receiver, reactions } of record.deliveries) {
        if (reactions.some(({ outcome }) => outcome === 'ran'))
          taken.push(`${nameOf(world, stimulus)} ${nameOf(world, receiver).split('#')[0]}`);
      }
    },
  );
  const chain = ['Pierce barrel', 'Fire SpiltOil', 'Fire straw', 'Fire curtain', 'Fire rope', 'Bash guard'];
  expect([...new Set(taken)].filter((each) => chain.includes(each))).toEqual(chain);
  expect(notebookLinesOf(game.world, game.player)).toEqual(
    expect.arrayContaining([
      'An oil barrel spills when it is holed or burnt.',
      'A rope that is cut or burnt drops its load.',
    ]),
  );
});

test('a fire that nobody started is blamed on nobody, and is no evidence', async () => {
  const entities = {
    start: start([9, 0, 9]),
    crate: thing('Crate', [0, 0, -5]),
    torch: thing('Torch', [0.4, 0.3, -5]),
    guard: thing('Guard', [0, 0, 0]),
  };
  await play({ entities }, [
    until(['==', alert('guard'), 3], 5),
    { expect: not(['exists', ['follow', 'crate', 'Blames']]) },
    equal(get('guard', 'Evidence.points'), 0),
  ]);
});

test('the notebook gains a line once, and only for what the player sees', async () => {
  const entities = {
    start: start([0, 0, 0]),
    ahead: thing('Torch', [0, 2, -4]),
    again: thing('Torch', [1, 2, -4]),
    behind: thing('WaterPuddle', [0, 0, 4]),
  };
  const game = await play({ entities }, [stimulate({ is: 'Torch' }, 'Water'), stimulate('behind', 'Frost')]);
  expect(notebookLinesOf(game.world, game.player)).toEqual(['Water puts out a flame.']);
});

test('a store room of 200 crates burns out, and leaves only char', async () => {
  const entities = {};
  for (let at = 0; at < 200; at++)
    entities[`crate${at}`] = thing('Crate', [-7 + (at % 20) * 0.7, 0, -3.5 + Math.floor(at / 20) * 0.7]);
  let most = 0;
  const { world } = await play(
    { entities },
    [
      stimulate({ is: 'Crate', where: ['<', ['random'], 0.3] }, 'Fire'),
      until(['==', count('Crate'), 0], 60),
      { wait: 1 },
      // The smoke would take minutes to thin out.
      { do: 'destroy', target: { is: 'Smoke' } },
      { wait: 0.1 },
      equal(count('Object'), 200),
      equal(count('Char'), 200),
    ],
    (game) => {
      if (game.tick % 60 === 0) most = Math.max(most, game.evaluate(count('Burning')));
    },
  );
  expect(most).toBe(200);
  const between = (flavor) =>
    world
      .links(flavor)
      .all()
      .filter((link) => world.links(flavor).source(link) > 0);
  const left = world.flavors.filter((flavor) => between(flavor).length > 0).map(({ name }) => name);
  expect(left).toEqual(['IsA', 'Chronicle', 'Tally']);
}, 120_000);
