import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diff } from '../../src/ecs/index.ts';
import { BUTTONS, maskOf, quantiseLook } from '../../src/game/core/command.ts';
import { matterOf } from '../../src/game/fluids/matter.ts';
import { Health } from '../../src/game/health/health.ts';
import { Light } from '../../src/game/light/properties.ts';
import { assumeAction, commandsForAction } from '../../src/game/prediction/assumed-action.ts';
import { FIELD_SAMPLE_TICKS } from '../../src/game/prediction/field-recorder.ts';
import { SAMPLE_TICKS, TICKS_AHEAD } from '../../src/game/prediction/prediction.ts';
import { Predictor } from '../../src/game/prediction/predictor.ts';
import { Alert } from '../../src/game/senses/properties.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { happeningsOf } from '../../src/rules/chronicle/read.ts';
import { faceOfCell } from '../../src/space/fields/cell-face.ts';
import { Pooled } from '../../src/space/fields/properties.ts';
import { HALL, play, start, stimulate } from '../play.ts';

const ARROWS = ['FireArrow', 'WaterArrow', 'BroadheadArrow'];
const YARD = {
  rooms: { yard: { min: [-5, 0, -7], max: [5, 4, 4] } },
  entities: {
    start: start([0, 0, 2]),
    near: { is: 'Crate', at: [0.6, 0, 0.8] },
    torch: { is: 'Torch', at: [0, 1.7, -6.7] },
    barrel: { is: 'OilBarrel', at: [-1, 0, -3] },
    keg: { is: 'PowderKeg', at: [0.2, 0, -3] },
    crate: { is: 'Crate', at: [1, 0, -3] },
    guard: { is: 'Guard', at: [2, 0, -5], yaw: 160 },
    lamp: { is: 'Torch', at: [-2, 1.7, 3] },
  },
};

const inputRun = fc.record({
  buttons: fc.subarray([...BUTTONS], { maxLength: 3 }).map(maskOf),
  look: fc
    .tuple(fc.integer({ min: -25, max: 25 }), fc.integer({ min: -35, max: 5 }))
    .map(([a, b]) => quantiseLook(a, b)),
  select: fc.constantFrom(...ARROWS, ''),
  ticks: fc.integer({ min: 1, max: 45 }),
});

/** Random input seldom hits the barrel, so one run aims at it. */
const FIRE_AT_THE_BARREL = [[{ buttons: 0, look: quantiseLook(11, -12), select: 'FireArrow', ticks: 30 }]];

/** For each kind of predicted event, whether it has happened to an entity since the previous sample. */
const CHECKS = {
  burns: (game, it) => game.world.get(it, Light.on),
  shines: (game, it) => game.world.get(it, Light.on),
  darkens: (game, it, was) =>
    was.world.get(it, Light.on) && !(game.space.bodies.of(it) && game.world.get(it, Light.on)),
  appears: (game, it, was) => !!game.space.bodies.of(it) && !was.space.bodies.of(it),
  vanishes: (game, it, was) => !game.space.bodies.of(it) && !!was.space.bodies.of(it),
  hurt: (game, it, was) => game.world.get(it, Health.points) < was.world.get(it, Health.points),
  notices: (game, it) => game.world.get(it, Alert.meter) >= 1,
};

test('under random play, the prediction is exactly what then happens', async () => {
  const { level } = await play(YARD);
  const seen = new Set();
  const property = fc.property(
    fc.array(fc.array(inputRun, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 2 }),
    (rounds) => {
      const [live, earlier, predictor] = [new Simulation(level), new Simulation(level), new Predictor(level)];
      live.step({ buttons: 0, effects: ARROWS.flatMap((type) => [type, type]).map((type) => ({ do: 'give', type })) });
      let sent = level.origin;
      for (const inputRuns of rounds) {
        for (const { ticks, ...command } of inputRuns) for (let tick = 0; tick < ticks; tick++) live.step(command);
        const { buttons, look } = inputRuns.at(-1);
        const [now, hash] = [live.moment(), live.hash()];
        const request = structuredClone({ delta: diff(sent, now), input: { buttons, look }, shotOnly: false });
        const prediction = structuredClone(predictor.answer(request));
        sent = now;
        expect(live.hash()).toBe(hash);
        expect(prediction).toMatchObject({ tick: live.tick, ticks: TICKS_AHEAD });
        seen.add(prediction.action);

        const commands = commandsForAction(live, assumeAction(live), { buttons, look });
        let lastSample = now;
        for (let after = 1; after <= TICKS_AHEAD; after++) {
          live.step(commands.next().value);
          for (const { entity, keyframes } of prediction.tracks) {
            const keyframe = keyframes.find((each) => each.after === after);
            if (keyframe) expect(live.space.bodies.of(entity).origin).toEqual(keyframe.origin);
          }
          const due = prediction.events.filter((event) => event.after === after && event.kind in CHECKS);
          if (due.length > 0) earlier.goTo(lastSample);
          for (const { kind, entity } of due) {
            expect(CHECKS[kind](live, entity, earlier), kind).toBe(true);
            seen.add(kind);
          }
          if (after % SAMPLE_TICKS === 0) lastSample = live.moment();
        }
        expect(predictor.game.hash()).toBe(live.hash());
        const happened = happeningsOf(live.world).filter(({ tick }) => tick > prediction.tick);
        expect(prediction.happenings.map(({ text, after }) => [text, prediction.tick + after])).toEqual(
          happened.map(({ text, tick }) => [text, tick]),
        );
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 9, examples: [[FIRE_AT_THE_BARREL]] });
  // Check that the runs covered these actions and events.
  expect([...seen]).toEqual(expect.arrayContaining(['loose', 'wait', 'burns', 'hurt', 'appears', 'notices']));
});

test('the predicted cells are where liquid, gas and fire then go, and their pools are never made or lost', async () => {
  const entities = { start: start([8, 0, 8]), slick: { is: 'OilPuddle', at: [-4, 0, 0], scale: [6, 1, 2] } };
  const live = await play({ rooms: { hall: { ...HALL.hall, walls: 'planks' } }, entities }, [
    { do: 'kindle', at: [-9.9, 0.5, 6] },
    { do: 'pour', type: 'WaterPuddle', litres: 150, at: [4, 0, 0] },
    { do: 'pour', type: 'Smoke', litres: 4000, at: [4, 0, -6] },
    stimulate('slick', 'Fire'),
  ]);
  const delta = structuredClone(diff(live.level.origin, live.moment()));
  const { cells, events, tracks } = structuredClone(
    new Predictor(live.level).answer({ delta, input: { buttons: 0 }, shotOnly: false }),
  );
  const keyOf = (matter, { centre, size }) => [matter, centre.x, centre.z, size > 0.25 ? centre.y : ''].join();
  const present = () =>
    new Set(
      live.space.fields.all.flatMap((field) =>
        field.layer.groups.flatMap(({ owner }) =>
          (live.space.fields.regionOf(owner)?.shapes ?? []).map((shape) =>
            keyOf(matterOf(live, field, owner), faceOfCell(live.space.fields, field, shape)),
          ),
        ),
      ),
    );
  const known = present();
  const pools = new Set(live.world.all(Pooled));
  const poolsAtFirst = pools.size;
  for (let after = 1; after <= TICKS_AHEAD; after++) {
    live.step();
    for (const pool of live.world.all(Pooled)) pools.add(pool);
    if (after % FIELD_SAMPLE_TICKS !== 0) continue;
    const now = present();
    const due = cells.filter((cell) => cell.after === after).map((cell) => keyOf(cell.matter, cell));
    expect(due.filter((key) => !now.has(key))).toEqual([]);
    for (const key of due) known.add(key);
    expect([...now].filter((key) => !known.has(key))).toEqual([]);
  }
  expect(new Set(cells.map(({ matter }) => matter))).toEqual(new Set(['liquid', 'gas', 'fire']));
  expect(cells.filter(({ normal }) => normal?.x === 1).length).toBeGreaterThan(0);
  expect(pools.size).toBeGreaterThan(poolsAtFirst);
  expect([...events, ...tracks].filter(({ entity }) => pools.has(entity))).toEqual([]);
});
