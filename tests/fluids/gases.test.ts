import { DataUtils } from 'three';
import { describe, expect, test } from 'vitest';
import { lightAt } from '../../src/game/light/light-model.ts';
import { vec } from '../../src/space/math/vector.ts';
import { GasVolume } from '../../src/view/effects/gas/gas-volume.ts';
import { lightingUniforms } from '../../src/view/lighting/uniforms.ts';
import { alert, equal, is, not, play, shoot, start, stimulate, until } from '../play.ts';

const pour = (type, litres, at) => ({ do: 'pour', type, litres, at });
const density = (type, at) => ['density', type, at];
const more = (a, b) => ({ expect: ['>', a, b] });
const sees = ['sees', 'man', '$player'];
const still = { props: { Brain: { tree: '' } } };
/** Two rooms with a doorway in the wall between them, which is 10 cm thick. */
const PAIR = {
  west: { min: [-4, 0, -2], max: [0.35, 3, 2] },
  way: { min: [0.35, 0, 0], max: [0.45, 2.1, 1] },
  east: { min: [0.45, 0, -2], max: [4, 3, 2] },
};
const gate = (type, open = 0) => ({ is: type, at: [0.4, 0, 0.5], yaw: 90, props: { Door: { open } } });

describe('movement', () => {
  test.each([
    ['Door', 0, false],
    ['Door', 1, true],
    ['Portcullis', 0, true],
  ])('smoke passes a %s that is %d open: %s', async (type, open, passes) => {
    const entities = { start: start([3, 0, -1]), gate: gate(type, open) };
    const game = await play({ rooms: PAIR, entities }, [pour('Smoke', 30_000, [-2, 1, 0]), { wait: 4 }]);
    expect(game.evaluate(['>', ['litres', 'Smoke', 'east'], 0])).toBe(passes);
    // Light beside the wall is not dimmed by the smoke behind it.
    const beside = game.space.fields.gases.transmittance(vec(0.46, 2.5, -1.9), vec(0.46, 2.5, 1.9));
    expect(beside === 1).toBe(!passes);
  });

  test('smoke climbs a stairwell, and sleeping gas runs down it', async () => {
    const rooms = { well: { min: [0, 0, 0], max: [8, 6, 2] } };
    const solids = { stair: { min: [2, 0, 0], max: [8, 3.4, 2], shape: 'stairs', rises: '+x' } };
    await play({ rooms, solids, entities: { start: start([0.5, 0, 0.5]) } }, [
      pour('Smoke', 8000, [1, 0.5, 1]),
      pour('GasCloud', 8000, [7.5, 4, 1]),
      { wait: 10 },
      more(density('Smoke', [3, 5.5, 1]), ['+', 0.1, density('Smoke', [1, 0.5, 1])]),
      more(density('GasCloud', [1.5, 0.5, 1]), ['+', 0.1, density('GasCloud', [7.5, 4.5, 1])]),
    ]);
  });

  test('smoke escapes from a yard', async () => {
    const rooms = { yard: { min: [-3, 0, -3], max: [3, 3, 3], style: 'yard' } };
    await play({ rooms }, [pour('Smoke', 8000, [0, 1, 0]), until(['==', ['litres', 'Smoke'], 0], 20)]);
  });
});

describe('hiding', () => {
  test('a thrown smoke bomb hides the thief for a while', async () => {
    const rooms = { hall: { min: [-4, 0, -1], max: [4, 4, 11], ambient: 1 } };
    const entities = { start: start([0, 0, 10]), man: { is: 'Guard', at: [0, 0, 0], yaw: 180, ...still } };
    await play({ rooms, entities }, [
      until(sees, 1),
      ...shoot('SmokeBomb', [0, 0, 7]),
      until(not(sees), 2),
      { wait: 12 },
      { expect: not(sees) },
      until(sees, 30),
    ]);
  });

  test('smoke dims the moon', async () => {
    const level = {
      moon: { yaw: 0, pitch: 80 },
      rooms: { yard: { min: [-5, 0, -5], max: [5, 5, 5], sky: true, ambient: 0 } },
    };
    const [clear, smoky] = [
      await play(level),
      await play(level, [pour('Smoke', 8000, [2.5, 2.5, 2.5]), { wait: 0.1 }]),
    ];
    expect(lightAt(smoky.space, vec(2.5, 0.5, 2.5))).toBeLessThan(0.6 * lightAt(clear.space, vec(2.5, 0.5, 2.5)));
    expect(lightAt(smoky.space, vec(-3, 0.5, -3))).toBe(lightAt(clear.space, vec(-3, 0.5, -3)));
  });

  test('the picture holds the extinction that the game integrates, and nothing once the gas is gone', async () => {
    const game = await play({}, [pour('Smoke', 6000, [0.5, 1.5, 0.5]), { wait: 1 }]);
    const uniforms = lightingUniforms();
    const volume = new GasVolume(game, uniforms);
    volume.update(vec(5, 1, 5), 1, false);
    const { data, width, height } = uniforms.gasExtinction.value.image as {
      data: Uint16Array;
      width: number;
      height: number;
    };
    const { y, z, w } = uniforms.gasCorner.value;
    const row = (2.25 - y) * 2 - 0.5 + height * ((0.25 - z) * 2 - 0.5);
    let depth = 0;
    for (let x = 0; x < width; x++) depth += 0.5 * DataUtils.fromHalfFloat(data[2 * (x + width * row) + w]);
    expect(depth).toBeGreaterThan(1);
    expect(Math.exp(-depth)).toBeCloseTo(
      game.space.fields.gases.transmittance(vec(-9, 2.25, 0.25), vec(9, 2.25, 0.25)),
      2,
    );

    game.step({ buttons: 0, effects: [{ do: 'destroy', target: { is: 'Smoke' } }] });
    volume.update(vec(5, 1, 5), 1, true);
    volume.update(vec(5, 1, 5), 1, true);
    expect(uniforms.gasExtinction.value).toBeNull();
  });
});

describe('coughing', () => {
  const rooms = { hall: { min: [-2, 0, -2], max: [2, 3, 2], ambient: 0 } };
  const entities = { start: start([0, 0, 1.5]), man: { is: 'Guard', at: [0, 0, -1.5], ...still } };
  const smoke = pour('Smoke', 19_000, [-1.5, 2.9, -1.5]);

  test('gives away a thief who stands in smoke', async () => {
    await play({ rooms, entities }, [
      smoke,
      smoke,
      until(is('$player', 'Coughing'), 6),
      until(['>', alert('man'), 0], 1),
    ]);
  });

  test('spares one who crouches under it', async () => {
    const coughed = new Set();
    const note = (game) => ['$player', 'man'].forEach((who) => game.evaluate(is(who, 'Coughing')) && coughed.add(who));
    await play({ rooms, entities }, [{ hold: ['crouch'], for: 0.5 }, smoke, { hold: ['crouch'], for: 4 }], note);
    expect([...coughed]).toEqual(['man']);
  });
});

describe('flashes', () => {
  test.each(['GasCloud', 'FlourDust'])(
    'one runs through %s from room to room, but not past a shut door',
    async (type) => {
      for (const open of [1, 0]) {
        const entities = { start: start([-3.5, 0, -1.5]), gate: gate('IronDoor', open) };
        const game = await play({ rooms: PAIR, entities }, [
          pour(type, 12_000, [-2, 0.5, 0]),
          pour(type, 12_000, [2, 0.5, 0]),
          { wait: 2 },
          { do: 'spawn', type: 'GasFlash', at: [-3, 0.5, 1] },
          until(['==', ['litres', type, 'west'], 0], 3),
          { wait: 1.5 },
        ]);
        expect(game.evaluate(['>', ['litres', type], 0])).toBe(open === 0);
      }
    },
  );

  test('a cut sack gives dust, which settles', async () => {
    await play({ rooms: PAIR, entities: { start: start([3, 0, 0]), sack: { is: 'FlourSack', at: [-2, 0, 0] } } }, [
      stimulate('sack', 'Slash'),
      { wait: 0.5 },
      equal(['count', { is: 'FlourSack' }], 0),
      more(density('FlourDust', [-2, 1.5, 0]), 0.2),
      until(['<', ['litres', 'FlourDust'], 10_000], 12),
    ]);
  });
});
