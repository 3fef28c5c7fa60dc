import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { captureState, restoreGame } from '../../src/content/save/state.ts';
import { IDLE } from '../../src/game/core/command.ts';
import { solversOf } from '../../src/game/fluids/flow.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { momentumOf, packMomentum } from '../../src/space/fields/momentum.ts';
import { GAS_LAYER, LIQUID_LAYER } from '../../src/space/fields/properties.ts';
import { TWO_ROOMS, equal, near, play, stimulate } from '../play.ts';
import { anyOutline, anyYaw, turned } from '../space/outlines.ts';

const pour = (type, litres, at) => ({ do: 'pour', type, litres, at });
const litres = (type, room?) => ['litres', type, ...(room ? [room] : [])];
const depth = (type, at) => ['depth', type, at];
const run = (game, seconds) => Array.from({ length: seconds * 60 }, () => game.step());

/** A gas that lasts, so that it can be counted. */
const types = { Fume: { is: 'Smoke', props: { Fluid: { halfLife: 0 } } } };
const HOUSE = {
  types,
  rooms: { ...TWO_ROOMS, pit: { min: [8, -1, 1], max: [9.3, 0, 2.2] } },
  solids: {
    stair: { min: [0, 0, 0], max: [1.5, 1.2, 2.2], shape: 'stairs' },
    ramp: { min: [10, 0, 3], max: [12, 0.6, 5], shape: 'ramp', yaw: 20 },
  },
  entities: { door: { is: 'IronDoor', at: [6.2, 0, 3], yaw: 90 } },
};

const whole = (min, max) => fc.integer({ min, max });
const spot = fc.tuple(fc.oneof(whole(3, 57), whole(67, 120)), whole(3, 57)).map(([x, z]) => [x / 10, 2, z / 10]);
const action = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.tuple(
      fc.constantFrom('WaterPuddle', 'OilPuddle', 'Fume'),
      fc.oneof(whole(1, 60), whole(200, 4000)),
      spot,
    ),
  },
  { weight: 2, arbitrary: fc.constantFrom('TurnOn', 'TurnOff') },
  { weight: 2, arbitrary: fc.constantFrom('save', 'rewind') },
);

test('volume is exact under random pours, doors, saves and rewinds, and skipping still cells changes nothing', async () => {
  const { level } = await play(HOUSE);
  fc.assert(
    fc.property(fc.array(fc.tuple(action, whole(1, 70)), { minLength: 8, maxLength: 8 }), (actions) => {
      // `game` is saved and rewound. `plain` is not, and looks at every cell in every step.
      let game = new Simulation(level);
      const plain = new Simulation(level);
      const poured = { WaterPuddle: 0, OilPuddle: 0, Fume: 0 };
      for (const [what, ticks] of actions) {
        if (what === 'save') {
          const state = captureState(game);
          restoreGame((game = new Simulation(level)), state);
        } else if (what === 'rewind') {
          const moment = game.moment();
          game.step({ ...IDLE, effects: [pour('OilPuddle', 50, [3, 1, 3]), stimulate('door', 'TurnOn')] });
          run(game, 0.5);
          game.goTo(moment);
        }
        if (Array.isArray(what)) poured[what[0]] += what[1];
        const effects = Array.isArray(what)
          ? [pour(...what)]
          : what.startsWith('Turn')
            ? [stimulate('door', what)]
            : [];
        for (let tick = 0; tick < ticks; tick++) {
          for (const solver of Object.values(solversOf(plain))) solver.wakeAll();
          for (const each of [game, plain]) each.step({ ...IDLE, effects: tick === 0 ? effects : [] });
        }
        for (const [type, total] of Object.entries(poured)) expect(game.evaluate(litres(type))).toBe(total);
        expect(game.hash()).toBe(plain.hash());
      }
    }),
    { seed: 17, numRuns: 8 },
  );
});

test('nothing crosses a wall of 3 mm or a shut door, at any yaw', async () => {
  await fc.assert(
    fc.asyncProperty(anyYaw, async (yaw) => {
      const rooms = {
        ...TWO_ROOMS,
        north: { min: [0, 0, -3], max: [6, 3, -0.003] },
        under: { min: [0, -2, 0], max: [6, -0.003, 6] },
      };
      const effects = [pour('WaterPuddle', 9000, [3, 1, 0.01]), pour('Fume', 90_000, [5.99, 1, 3])];
      const events = { go: { when: [{ trigger: 'start' }], effects } };
      const game = await play({ types, ...turned({ rooms, entities: HOUSE.entities, events }, yaw) }, [{ wait: 2 }]);
      for (const [type, total] of [
        ['WaterPuddle', 9000],
        ['Fume', 90_000],
      ])
        expect(game.evaluate(['+', litres(type, 'all.west'), litres(type, 'all.doorway')])).toBeCloseTo(total, 6);
    }),
    { seed: 18, numRuns: 8 },
  );
});

test('every flow comes to rest, and then no cell is looked at or written', async () => {
  await fc.assert(
    fc.asyncProperty(anyOutline, whole(5, 9000), whole(0, 300), async (outline, water, oil) => {
      const solids = { bank: { min: [-1, 0, -1], max: [1, 0.5, 1], shape: 'ramp', yaw: 30 } };
      const game = await play({ types, rooms: { room: { outline, y: [0, 3] } }, solids }, [
        pour('WaterPuddle', water, [0, 2, 0]),
        pour('OilPuddle', oil, [0.5, 2, 0]),
        pour('Fume', water, [0, 1, 0]),
      ]);
      const versions = () => [LIQUID_LAYER, GAS_LAYER].map((layer) => game.world.cells(layer).version).join();
      let before;
      while (before !== versions()) {
        expect(game.tick).toBeLessThan(240 * 60);
        before = versions();
        run(game, 1);
      }
      for (const solver of Object.values(solversOf(game))) {
        solver.wakeAll();
        expect(solver.step()).toBe(0);
      }
    }),
    { seed: 19, numRuns: 4 },
  );
});

describe('liquids', () => {
  test('a thin kerb holds water until it is full, and then overflows', async () => {
    const rooms = { hall: { min: [0, 0, 0], max: [4, 3, 1] } };
    const solids = { kerb: { min: [1.98, 0, 0], max: [2.02, 0.3, 1] } };
    await play({ rooms, solids }, [
      pour('WaterPuddle', 400, [1, 1, 0.5]),
      { wait: 5 },
      equal(depth('WaterPuddle', [3, 0.1, 0.5]), 0),
      pour('WaterPuddle', 400, [1, 1, 0.5]),
      { wait: 20 },
      near(depth('WaterPuddle', [1, 0.1, 0.5]), 0.3, 0.03),
      near(depth('WaterPuddle', [3, 0.1, 0.5]), 0.1, 0.03),
    ]);
  });

  test('water finds its level through a drowned culvert', async () => {
    const rooms = {
      a: { min: [0, 0, 0], max: [2, 4, 2] },
      culvert: { min: [2, 0, 0.5], max: [4, 0.5, 1.5] },
      b: { min: [4, 0, 0], max: [6, 4, 2] },
    };
    await play({ rooms }, [
      pour('WaterPuddle', 13_000, [1, 3, 1]),
      { wait: 90 },
      near(depth('WaterPuddle', [1, 0.1, 1]), 1.5, 0.05),
      near(depth('WaterPuddle', [5, 0.1, 1]), 1.5, 0.05),
    ]);
  });

  test('oil runs down a long stair', async () => {
    const rooms = { well: { min: [0, 0, 0], max: [1.2, 6, 9] } };
    const solids = { flight: { min: [0, 0, 0], max: [1.2, 3.4, 5.6], shape: 'stairs' } };
    await play({ rooms, solids }, [
      pour('OilPuddle', 20, [0.6, 4, 0.2]),
      { wait: 10 },
      { expect: ['>', depth('OilPuddle', [0.6, 0.1, 5.9]), 0.002] },
    ]);
  });

  test('a placed puddle keeps its id, its outline and its place', async () => {
    const game = await play({ entities: { puddle: { is: 'OilPuddle', at: [1, 0, 1], scale: [2, 1, 1] } } }, [
      { wait: 5 },
    ]);
    expect(game.evaluate(['distance', 'puddle', [1, 0, 1]])).toBe(0);
    expect(
      [
        [2, 0, 1],
        [2.4, 0, 1],
        [1, 0, 1.4],
        [1, 0, 1.8],
      ].map((at) => game.evaluate(depth('OilPuddle', at))),
    ).toEqual([0.003, 0, 0.003, 0]);
  });
});

test('momentum survives packing, to its unit', () => {
  fc.assert(
    fc.property(whole(-32_767, 32_767), whole(-32_767, 32_767), (x, z) => {
      const packed = packMomentum(32 * x, 32 * z);
      expect([momentumOf(packed, 'x') + 0, momentumOf(packed, 'z') + 0]).toEqual([32 * x, 32 * z]);
    }),
    { seed: 20 },
  );
});
