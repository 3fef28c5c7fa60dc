import { describe, expect, test } from 'vitest';
import { hazardBoxes } from '../../src/game/ai/hazards.ts';
import { containsPoint } from '../../src/space/math/box.ts';
import { equal, get, health, is, near, not, play, shoot, start, stimulate, until, use, x, y } from '../play.ts';

const pour = (litres, at, type = 'WaterPuddle') => ({ do: 'pour', type, litres, at });
const litres = (type = 'WaterPuddle', room?) => ['litres', type, ...(room ? [room] : [])];
const depth = (at, type = 'WaterPuddle') => ['depth', type, at];
const above = (a, b) => ({ expect: ['>', a, b] });
const yes = (who, type) => ({ expect: is(who, type) });
const no = (who, type) => ({ expect: not(is(who, type)) });
const thing = (type, at, more = {}) => ({ is: type, at, ...more });
const dummy = (at, type = 'Guard') => thing(type, at, { props: { Brain: null } });
/** A room of 9 m², and a channel of 12 m². */
const TANK = { tank: { min: [0, 0, 0], max: [3, 4, 3] } };
const CHANNEL = { channel: { min: [0, 0, 0], max: [12, 4, 1] } };
const flood = (metres) => pour(9000 * metres, [1.5, 3, 1.5]);

describe('depth', () => {
  test('wading is as slow in a pool as in deep water, and a puddle slows nobody', async () => {
    const walked = async (entities, steps) => {
      const game = await play({ rooms: CHANNEL, entities: { start: start([1, 0, 0.5], -90), ...entities } }, [
        ...steps,
        { hold: ['forward'], for: 1.5 },
      ]);
      return game.evaluate(x()) - 1;
    };
    const cover = (metres) => Array.from({ length: 12 }, (_, at) => pour(1000 * metres, [at + 0.5, 1, 0.5]));
    const dry = await walked({}, []);
    const deep = await walked({ water: thing('DeepWater', [6, 0, 0.5], { scale: [12, 0.6, 1] }) }, []);
    expect(deep).toBeLessThan(0.8 * dry);
    expect(await walked({}, cover(0.02))).toBe(dry);
    expect(await walked({}, [pour(7200, [6, 1, 0.5]), { wait: 1 }])).toBeCloseTo(deep, 1);
  });

  test('the player swims in a flood, and drowns in a room that is full', async () => {
    await play({ rooms: TANK, entities: { start: start([1, 0, 1]) } }, [
      flood(2.5),
      { wait: 5 },
      equal(get('$player', 'Gait.swimming'), true),
      near(y(), 2.5 - 1.44, 0.1),
      equal(get('$player', 'Breath.under'), false),
      flood(1.5),
      until(['<', health(), 100], 30),
    ]);
  });

  test('props and loose things rise with a flood, rest on it, and sink with it', async () => {
    const types = {
      Cork: {
        is: 'Decor',
        props: { Shape: { width: 0.1, height: 0.1, depth: 0.1, solid: false }, Buoyancy: { density: 0.5 } },
      },
    };
    const entities = {
      start: start([2.5, 0, 2.5]),
      crate: thing('Crate', [1, 0, 1]),
      iron: thing('Prop', [2, 0, 0.5], { with: ['Metal'] }),
      cork: thing('Cork', [0.5, 0, 2.5]),
      drain: thing('Drain', [2, 0, 1.5], { props: { Drain: { on: false, rate: 1500 } } }),
    };
    await play({ types, rooms: TANK, entities }, [
      { wait: 1 },
      flood(0.8),
      { wait: 6 },
      near(y('crate'), 0.8 - 0.33, 0.05),
      near(y('cork'), 0.75),
      near(y('iron'), 0),
      { expect: not(['has', 'crate', 'Motion']) },
      stimulate('drain', 'TurnOn'),
      until(['<', litres(), 150], 40),
      { wait: 1 },
      ...['crate', 'cork'].map((id) => near(y(id), 0, 0.03)),
    ]);
  });

  test('a current carries a crate, a boat and a body, and none goes through a wall', async () => {
    const entities = {
      start: start([0.4, 0, 0.5]),
      crate: thing('Crate', [3, 0, 0.5]),
      body: thing('Guard', [4.5, 0, 0.5], { with: ['Unconscious'] }),
      boat: thing('Platform', [8, 0, 0.5], { scale: [0.4, 1, 0.4], props: { Afloat: {} } }),
      spring: thing('Spring', [1, 0, 0.5], { props: { Spring: { rate: 500, depth: 2 } } }),
      drain: thing('Drain', [11.8, 0, 0.5], { props: { Drain: { rate: 400 } } }),
    };
    await play({ rooms: CHANNEL, entities }, [
      pour(7000, [6, 1, 0.5]),
      { wait: 10 },
      above(x('crate'), 5),
      above(x('body'), 6),
      near(x('boat'), 11.6, 0.1),
      above(y('boat'), 0.2),
    ]);
  });

  test('an arrow stops at the surface of a flood', async () => {
    const game = await play({ rooms: TANK, entities: { start: start([0.5, 0, 0.5]) } }, [
      flood(0.5),
      ...shoot('FrostArrow', [2, 0, 2]),
      { wait: 0.5 },
    ]);
    const [floe] = game.instances(game.world.type('Floe'));
    expect(game.space.bodies.of(floe).bounds.max.y).toBeCloseTo(0.58, 2);
    expect(game.evaluate(litres())).toBe(4500);
  });

  test('a puddle leaves a standing candle alight, and a flood puts it out', async () => {
    await play({ rooms: TANK, entities: { candle: thing('Candle', [1, 0, 1]) } }, [
      flood(0.005),
      { wait: 3 },
      above(depth([1, 0.1, 1]), 0.002),
      yes('candle', 'Burning'),
      flood(0.6),
      until(not(is('candle', 'Burning')), 1),
    ]);
  });
});

describe('waterworks', () => {
  test('a spring fills to its depth, and then writes nothing', async () => {
    const spring = thing('Spring', [1, 0, 1], { props: { Spring: { rate: 300, depth: 0.2 } } });
    const game = await play({ rooms: TANK, entities: { spring } }, [
      { wait: 30 },
      near(depth([2.5, 0.1, 2.5]), 0.21, 0.02),
    ]);
    const { version } = game.world.cells(0);
    for (let tick = 0; tick < 60; tick++) game.step();
    expect(game.world.cells(0).version).toBe(version);
  });

  test.each([2, 2.125])('a sluice at %s holds water, overflows, opens by hand and traps none', async (at) => {
    const rooms = { lock: { min: [0, 0, 0], max: [4, 4, 1] } };
    const entities = { start: start([3, 0, 0.5], 90), gate: thing('Sluice', [at, 0, 0.5], { yaw: 90 }) };
    await play({ rooms, entities }, [
      pour(2000, [1, 2, 0.5]),
      { wait: 2 },
      equal(depth([3.5, 0.1, 0.5]), 0),
      pour(800, [1, 2, 0.5]),
      { wait: 6 },
      near(depth([1, 0.1, 0.5]), 1.2, 0.05),
      above(depth([3.5, 0.1, 0.5]), 0.1),
      ...use('gate'),
      { wait: 15 },
      near(depth([3.5, 0.1, 0.5]), 0.7, 0.05),
      stimulate('gate', 'TurnOff'),
      { wait: 6 },
      { do: 'drain', litres: 5000, at: [1, 0.1, 0.5] },
      { do: 'drain', litres: 5000, at: [3, 0.1, 0.5] },
      { wait: 1 },
      near(litres(), 0, 5),
    ]);
  });

  test('water stays on a shut hatch, and falls through an open one and a grate', async () => {
    const rooms = {
      ...TANK,
      hole: { min: [0.9, -0.3, 0.9], max: [2.1, 0, 2.1] },
      cellar: { min: [0, -3, 0], max: [3, -0.3, 3] },
    };
    const level = (type) => ({
      rooms,
      entities: { start: start([0.4, 0, 0.4]), cover: thing(type, [1.5, -0.03, 1.5]) },
    });
    const fallen = until(['>', litres('WaterPuddle', 'cellar'), 700], 8);
    await play(level('Trapdoor'), [
      flood(0.1),
      { wait: 2 },
      equal(litres('WaterPuddle', 'cellar'), 0),
      stimulate('cover', 'TurnOn'),
      fallen,
    ]);
    await play(level('FloorGrate'), [flood(0.1), fallen]);
  });
});

describe('vessels', () => {
  test('a bucket takes its litres from a deep pool and none from a puddle, and spills them when it is tipped', async () => {
    const entities = { bucket: thing('Bucket', [1, 0, 1]), tipped: thing('WaterBucket', [2, 0.3, 2], { roll: 90 }) };
    await play({ rooms: TANK, entities }, [
      flood(0.01),
      { wait: 2 },
      no('bucket', 'Filled'),
      no('tipped', 'Filled'),
      equal(litres('SpiltWater'), 12),
      { do: 'destroy', target: 'tipped' },
      flood(0.14),
      { wait: 2 },
      yes('bucket', 'Filled'),
      equal(litres(), 1350),
    ]);
  });

  test.each(['Well', 'Fountain', 'Trough', 'WaterBarrel'])('a bucket that is carried to a %s fills', async (type) => {
    const entities = { start: start([0, 0, 5]), bucket: thing('Bucket', [0, 0, 4]), supply: thing(type, [0, 0, 0]) };
    await play({ entities }, [
      ...use('bucket'),
      { lookAt: [0, 1.4, 0] },
      { wait: 0.5 },
      no('bucket', 'Filled'),
      { hold: ['forward'], for: 2 },
      yes('bucket', 'Filled'),
    ]);
  });

  test('a holed barrel leaks over time, wherever it is taken', async () => {
    const barrel = thing('WaterBarrel', [0, 0, 3], { props: { Vessel: { litres: 30 } } });
    await play({ entities: { barrel } }, [
      stimulate('barrel', 'Pierce'),
      { wait: 2 },
      near(litres(), 20, 1.3),
      { do: 'move', target: 'barrel', at: [6, 0, 6] },
      { wait: 3 },
      above(depth([6, 0.1, 6]), 0),
      equal(litres(), 30),
    ]);
  });
});

describe('what is connected', () => {
  // From the west: deep water, a pool, spilt water, a dry strip and another pool.
  const level = (type) => ({
    rooms: { ...CHANNEL, pit: { min: [0, -1, 0], max: [2, 0, 1] } },
    entities: {
      start: start([11.6, 0, 0.5]),
      deep: thing('DeepWater', [1, -1, 0.5], { scale: [2, 1, 1] }),
      pool: thing('WaterPuddle', [3.2, 0, 0.5], { scale: [2.4, 1, 3] }),
      spilt: thing('SpiltWater', [5.5, 0, 0.5], { scale: [2, 1, 3] }),
      apart: thing('WaterPuddle', [9, 0, 0.5]),
      joined: dummy([6, 0, 0.5], type),
      spared: dummy([9, 0, 0.5], type),
    },
  });

  test('a shock crosses deep water and two types of water, but not dry floor or ice', async () => {
    const shock = [stimulate('deep', 'Shock'), { wait: 0.3 }, no('spared', 'Stunned')];
    await play(level('Guard'), [{ wait: 0.2 }, ...shock, yes('joined', 'Stunned')]);
    await play(level('Guard'), [
      { wait: 0.2 },
      { do: 'add', target: 'pool', meta: 'Frozen' },
      ...shock,
      no('joined', 'Stunned'),
    ]);
  });

  test('holiness spreads as far, harms the undead, and fades', async () => {
    await play(level('Revenant'), [
      { wait: 0.2 },
      stimulate('deep', 'HolyWater'),
      until(is('joined', 'Dead'), 12),
      equal(health('spared'), 150),
      until(not(is('spilt', 'Hallowed')), 12),
    ]);
  });

  test('ice thaws to the water that it was', async () => {
    await play({ rooms: TANK, entities: { start: start([0.3, 0, 0.3]) } }, [
      flood(0.05),
      { wait: 2 },
      { do: 'spawn', type: 'FrostBurst', at: [2, 0.1, 2] },
      until(['==', litres('Frozen'), 450], 3),
      { wait: 3 },
      { do: 'spawn', type: 'Fireball', at: [2, 0.1, 2] },
      until(['<', litres('Frozen'), 450], 1),
      equal(litres(), 450),
    ]);
  });
});

describe('a pool is its region', () => {
  test('to a sensor', async () => {
    const props = { Sensor: { notices: 'WaterPuddle' }, Shape: { width: 0.3, height: 0.1, depth: 0.3, solid: false } };
    const entities = { low: thing('Object', [11, 0, 0.5], { props }), high: thing('Object', [6, 0.4, 0.5], { props }) };
    const senses = (id, on) => equal(get(id, 'Sensor.on'), on);
    const fill = [pour(3000, [6, 1, 0.5]), { wait: 1 }];
    await play({ rooms: CHANNEL, entities }, [
      ...fill,
      senses('low', true),
      senses('high', false),
      ...fill,
      senses('high', true),
    ]);
  });

  test('to a path, when it burns or is too deep to wade', async () => {
    const avoids = (game, at) => hazardBoxes(game).some((box) => containsPoint(box, { x: at, y: 0, z: 0.5 }));
    const oil = thing('OilPuddle', [4, 0, 0.5], { scale: [6, 1, 1], with: ['Burning'] });
    const burning = await play({ rooms: CHANNEL, entities: { start: start([11, 0, 0.5]), oil } }, [{ wait: 1 }]);
    expect([0.5, 4, 7.5, 10].map((at) => avoids(burning, at))).toEqual([true, true, true, false]);
    for (const metres of [0.7, 1.3]) {
      const game = await play({ rooms: CHANNEL }, [pour(12_000 * metres, [6, 2, 0.5]), { wait: 0.5 }]);
      expect(hazardBoxes(game).length).toBe(metres > 1 ? 1 : 0);
    }
  });
});
