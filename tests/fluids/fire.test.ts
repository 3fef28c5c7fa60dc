import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { captureState, restoreGame } from '../../src/content/save/state.ts';
import { IDLE } from '../../src/game/core/command.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { TWO_ROOMS, equal, get, is, not, play, shoot, start, stimulate, take, until } from '../play.ts';
import { anyYaw } from '../space/outlines.ts';

const kindle = (at, radius = 0.4) => ({ do: 'kindle', at, radius });
const flames = (at) => ['flames', at];
const ablaze = (room?) => ['ablaze', ...(room ? [room] : [])];
const charred = (room?) => ['charred', ...(room ? [room] : [])];
const over = (a, b) => ({ expect: ['>', a, b] });
const endsWithin = (seconds) => until(['==', ablaze(), 0], seconds);
const run = (game, seconds) => Array.from({ length: seconds * 60 }, () => game.step());

/** It burns like planks, five times as fast. The smoke is left out, because it is most of a fire's cost. */
const materials = { tinder: { footstep: 'stepWood', fuel: 5, flameSpeed: 0.5 } };
const patches = { Blaze: { props: { Fuel: { smoke: 0 } } } };
const room = (min, max, keys = {}) => ({ min, max, floor: 'tinder', ceiling: 'stone', ...keys });
const fast = (rooms, rest = {}) => ({ materials, patches, rooms, ...rest });
const LOFT = { loft: room([0, 0, 0], [6, 3, 3], { floor: 'planks' }) };
const joined = (floor) => ({
  west: room([3, 0, 2], [6, 3, 4]),
  doorway: room(TWO_ROOMS.doorway.min, TWO_ROOMS.doorway.max, { floor }),
  east: room([6.4, 0, 2], [9, 3, 4]),
});

describe('fire on surfaces', () => {
  test('crawls slower than a walk, climbs faster, and leaves char that does not burn again', async () => {
    const rooms = { loft: room([0, 0, 0], [4, 4, 2], { floor: 'planks', walls: 'planks' }) };
    await play({ rooms, patches }, [
      kindle([0.3, 0, 1], 0.5),
      until(flames([0, 3, 1]), 10),
      { expect: not(flames([2.2, 0, 1])) },
      until(flames([3.5, 0, 1]), 40),
      endsWithin(70),
      equal(charred(), 4 * 2 + 2 * 4 * (4 + 2)),
      equal(['count', { is: 'Blaze' }], 0),
      kindle([2, 0, 1], 2),
      equal(ablaze(), 0),
    ]);
  });

  test.each([
    ['goes through a wooden doorway', 'tinder', {}, true],
    ['stops at a stone threshold', 'stone', {}, false],
    ['stops at a shut iron door', 'tinder', { door: { is: 'IronDoor', at: [6.2, 0, 3], yaw: 90 } }, false],
    [
      'is carried over a stone threshold by a door that burns through',
      'stone',
      { door: { is: 'Door', at: [6.2, 0, 3], yaw: 90, props: { Fuel: { seconds: 12 } } } },
      true,
    ],
  ])('%s', async (_name, floor, entities, crosses) => {
    await play(fast(joined(floor), { entities }), [
      kindle([4, 0, 3]),
      { wait: 22 },
      over(charred('west'), 5),
      equal(['>', ['+', charred('east'), ablaze('east')], 0], crosses),
    ]);
  });

  test.each([
    ['stairs', { min: [2, 0, 0], max: [5, 2.5, 1], shape: 'stairs', rises: '+x' }, [4.9, 2.5, 0.5]],
    ['a turned ramp', { min: [2, 0, 1], max: [5, 2, 2], shape: 'ramp', rises: '+x', yaw: 17 }, [4.6, 1.9, 1.2]],
    ['a thin post', { min: [2.41, 0, 1.41], max: [2.59, 3.5, 1.59] }, [2.5, 3.3, 1.5]],
    ['a spiral stair', { centre: [3.2, 1.5], radius: 1.2, y: [0, 3], turns: 1, shape: 'spiral' }, [3.2, 2.8, 1.2]],
  ])('climbs %s', async (_name, solid, top) => {
    const level = fast({ hall: room([0, 0, 0], [6, 4, 3]) }, { solids: { it: { ...solid, material: 'tinder' } } });
    await play(level, [kindle([1, 0, 1]), until(flames(top), 20)]);
  });

  test('never crosses a thin wall or a strip of stone, at any yaw, and always ends', async () => {
    await fc.assert(
      fc.asyncProperty(anyYaw, fc.integer({ min: -20, max: 20 }), fc.boolean(), async (yaw, shift, isWall) => {
        const [half, z] = [isWall ? 0.01 : 0.05, shift / 100];
        const bar = {
          min: [-4, 0, z - half],
          max: [4, isWall ? 2 : 0.01, z + half],
          yaw,
          material: isWall ? 'tinder' : 'stone',
        };
        const across = [Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)];
        const level = fast({ hall: room([-1.7, 0, -1.7], [1.7, 2, 1.7]) }, { solids: { bar } });
        const game = await play(level, [kindle([across[0], 0, z + across[1]]), endsWithin(30), over(charred(), 3)]);
        for (const { tile } of game.space.fields.surfaces.marks())
          expect(tile.point.x * across[0] + (tile.point.z - z) * across[1]).toBeGreaterThan(0);
      }),
      { numRuns: 12, seed: 17 },
    );
  });

  test('has the same hash through saves and rewinds, and then costs no history', async () => {
    const rooms = { ...joined('tinder'), west: room([3, 0, 2], [6, 3, 4], { walls: 'tinder', ceiling: 'tinder' }) };
    const { level } = await play({ materials, rooms, entities: { crate: { is: 'Crate', at: [8, 0, 3] } } });
    const spot = fc.integer({ min: 32, max: 88 }).map((x) => [x / 10, 0.1, 3]);
    const effect = fc.oneof(
      spot.map(kindle),
      spot.map((at) => ({ do: 'spawn', type: 'Splash', at })),
    );
    const action = fc.tuple(fc.oneof(effect, fc.constantFrom('save', 'rewind')), fc.integer({ min: 1, max: 2 }));
    fc.assert(
      fc.property(fc.array(action, { minLength: 6, maxLength: 6 }), (actions) => {
        let game = new Simulation(level);
        const plain = new Simulation(level);
        for (const [what, seconds] of [[kindle([4, 0, 3]), 2], ...actions]) {
          if (what === 'save') {
            const state = captureState(game);
            restoreGame((game = new Simulation(level)), state);
          } else if (what === 'rewind') {
            const moment = game.moment();
            game.step({ ...IDLE, effects: [kindle([7, 0, 3], 1)] });
            run(game, 1);
            game.goTo(moment);
          } else for (const each of [game, plain]) each.step({ ...IDLE, effects: [what] });
          for (const each of [game, plain]) run(each, seconds);
          expect(game.hash()).toBe(plain.hash());
        }
      }),
      { numRuns: 3, seed: 17 },
    );
    const bytesOf = (game) => Array.from({ length: 60 }, () => (game.step(), game.moment().bytes)).slice(1);
    const [burnt, calm] = [[kindle([4, 0, 3]), endsWithin(30)], []];
    const games = await Promise.all(
      [burnt, calm].map((steps) => play(fast(joined('tinder')), [...steps, { wait: 1 }])),
    );
    expect(Math.max(...bytesOf(games[0]))).toBeLessThanOrEqual(Math.max(...bytesOf(games[1])));
  });
});

describe('what starts one', () => {
  test('a candle, a torch and a hearth do not', async () => {
    const entities = {
      candle: { is: 'Candle', at: [1, 0, 1] },
      torch: { is: 'Torch', at: [3, 2.5, 0.1] },
      hearth: { is: 'HearthFire', at: [5, 0, 1] },
    };
    const rooms = { loft: { min: [0, 0, 0], max: [6, 3, 3], style: 'loft' } };
    await play({ rooms, entities }, [{ wait: 10 }, equal(ablaze(), 0), equal(['litres', 'Smoke'], 0)]);
  });

  test('burning oil does, unless it floats on water', async () => {
    const oil = { is: 'OilPuddle', at: [3, 0, 1.5] };
    const steps = [{ wait: 1 }, stimulate('oil', 'Fire'), { wait: 8 }];
    await play({ rooms: LOFT, entities: { oil } }, [...steps, over(ablaze(), 0.5), over(['litres', 'Smoke'], 50)]);
    const flood = { do: 'pour', type: 'WaterPuddle', litres: 400, at: [3, 1, 1.5] };
    await play({ rooms: LOFT, entities: { oil } }, [flood, ...steps, equal(ablaze(), 0)]);
  });

  test('a fire arrow does, on wood but not on stone, and the archer is blamed for all that follows', async () => {
    const entities = { start: start([0.5, 0, 1.5]), crate: { is: 'Crate', at: [5.5, 0, 1.5] } };
    await play({ rooms: LOFT, entities }, [
      ...shoot('FireArrow', [3, 2, 0]),
      equal(ablaze(), 0),
      ...shoot('FireArrow', [3.5, 0, 1.5]),
      over(ablaze(), 0),
      until(is('crate', 'Burning'), 20),
      { expect: ['linked', 'crate', 'Blames', '$player'] },
    ]);
  });

  test('a burning ceiling drops embers on what is under it', async () => {
    const rooms = { hall: room([0, 0, 0], [3, 3, 3], { ceiling: 'tinder' }) };
    await play(fast(rooms), [
      kindle([1.5, 3, 1.5]),
      { wait: 4 },
      { expect: not(flames([1.5, 0, 1.5])) },
      endsWithin(30),
      equal(charred(), 18),
    ]);
  });

  test.each([
    ['tinder', 'stone', true],
    ['stone', 'tinder', false],
  ])('a building of %s in a yard of %s burns by its own material', async (material, walls, burns) => {
    const rooms = {
      yard: room([0, 0, 0], [12, 8, 12], { sky: true, floor: 'stone', walls }),
      shed: room([4, 0, 4], [8, 3, 8], { exterior: { material, thickness: 0.4 } }),
    };
    await play(fast(rooms), [kindle([3.5, 1.5, 6], 0.6), equal(['>', ablaze('yard'), 0], burns)]);
  });

  test('the top of a sky room is no ceiling', async () => {
    const rooms = { yard: room([0, 0, 0], [3, 3, 3], { sky: true, ceiling: 'tinder' }) };
    await play(fast(rooms), [kindle([1.5, 2.9, 1.5], 1), equal(ablaze(), 0)]);
  });
});

describe('what stops one', () => {
  test.each(['Splash', 'FrostBurst'])('a %s puts out only what it reaches, which then does not catch', async (type) => {
    await play({ rooms: LOFT, patches }, [
      kindle([3, 0, 1.5], 3),
      { wait: 2 },
      { do: 'spawn', type, at: [1.5, 0.1, 1.5] },
      { wait: 10 },
      { expect: ['all', not(flames([1.5, 0, 1.5])), flames([4.5, 0, 1.5])] },
    ]);
  });

  test('a floor that is soaked beforehand is a firebreak until it has dried', async () => {
    const soak = { do: 'soak', at: [3, 0, 0.5], radius: 0.9, for: 15 };
    await play(fast({ hall: room([0, 0, 0], [6, 3, 1]) }), [
      soak,
      kindle([0.5, 0, 0.5]),
      endsWithin(14),
      { expect: ['<', charred(), 2.6] },
      { wait: 8 },
      kindle([3, 0, 0.5]),
      until(flames([5.8, 0, 0.5]), 10),
    ]);
  });

  test('running water puts it out, and rain keeps all dry but what is under a roof', async () => {
    await play({ rooms: LOFT, patches }, [
      kindle([3, 0, 1.5], 1),
      { do: 'pour', type: 'WaterPuddle', litres: 100, at: [1, 1, 1.5] },
      endsWithin(8),
    ]);
    const rooms = { yard: room([0, 0, 0], [6, 4, 2], { sky: true, rain: 0.5 }) };
    const solids = { roof: { min: [0, 2.5, 0], max: [2, 2.6, 2], material: 'slate' } };
    await play(fast(rooms, { solids }), [kindle([1, 0, 1]), endsWithin(15), equal(charred(), 4)]);
  });

  test('a rule can put a blaze out, and mend a room', async () => {
    await play({ rooms: LOFT }, [
      kindle([3, 0, 1.5], 1),
      { wait: 1 },
      { do: 'remove', target: { is: 'Blaze' }, meta: 'Burning' },
      endsWithin(1),
      over(charred('loft'), 2),
      { do: 'mend', room: 'loft' },
      equal(charred(), 0),
    ]);
  });
});

test('a burning room fills with smoke from the ceiling down, and one crate does not black it out', async () => {
  const density = (y) => ['density', 'Smoke', [5, y, 1.5]];
  await play({ rooms: LOFT }, [
    kindle([2, 0, 1.5], 2),
    { wait: 14 },
    over(density(2.7), 0.3),
    over(density(2.7), ['*', 2, density(0.4)]),
  ]);
  const rooms = { hall: room([0, 0, 0], [6, 3, 6], { floor: 'stone' }) };
  await play({ rooms, entities: { crate: { is: 'Crate', at: [2, 0, 1.5] } } }, [
    stimulate('crate', 'Fire'),
    { wait: 15 },
    over(['litres', 'Smoke'], 100),
    { expect: ['<', density(1.6), 0.05] },
  ]);
});

describe('planking', () => {
  const hack = [{ hold: ['attack'], for: 1 }, { wait: 0.8 }];
  const swings = (count) => Array.from({ length: count }, () => hack).flat();

  test.each([
    ['PlankWall', 4],
    ['Door', 8],
  ])('a %s holds water until %i full swings have hacked it through', async (type, count) => {
    const entities = { start: start([5.2, 0, 3], -90), it: { is: type, at: [6.2, 0, 3], yaw: 90 } };
    await play({ rooms: TWO_ROOMS, entities }, [
      { do: 'pour', type: 'WaterPuddle', litres: 30, at: [5.8, 1, 3] },
      ...take('Sword'),
      { lookAt: 'it' },
      ...swings(count - 1),
      equal(['litres', 'WaterPuddle', 'east'], 0),
      { expect: ['exists', 'it'] },
      ...swings(1),
      { expect: not(['exists', 'it']) },
      { walkTo: [8, 0, 3] },
    ]);
  });

  test('an iron door cannot be hacked, and a guard comes to the noise of a wooden one', async () => {
    const entities = {
      iron: { is: 'IronDoor', at: [3, 0, 1] },
      door: { is: 'Door', at: [6.2, 0, 3], yaw: 90 },
      guard: { is: 'Guard', at: [10, 0, 3], yaw: -90 },
    };
    await play({ rooms: TWO_ROOMS, entities }, [
      stimulate('iron', 'Slash', 500),
      { expect: ['exists', 'iron'] },
      stimulate('door', 'Slash', 30),
      until(['>', ['alert', 'guard'], 0], 2),
    ]);
  });

  test.each([
    ['PlankFloor', stimulate('it', 'Fire')],
    ['PlankFloor', stimulate('it', 'Slash', 120)],
    ['Trapdoor', stimulate('it', 'Slash', 180)],
  ])('what stands on a %s falls when it is gone', async (type, attack) => {
    const rooms = {
      top: room([0, 0, 0], [4, 3, 4], { floor: 'stone' }),
      hole: { min: [1.5, -3, 1.5], max: [2.5, 0, 2.5] },
    };
    const entities = {
      it: { is: type, at: [2, 0, 2], props: { Fuel: { seconds: 3 } } },
      load: { is: 'Crate', at: [2, 0.06, 2], without: ['Wooden'] },
    };
    await play({ rooms, entities }, [
      { wait: 1 },
      over(get('load', 'Position.y'), 0),
      attack,
      until(['<', get('load', 'Position.y'), -2], 6),
    ]);
  });
});
