import { expect, test } from 'vitest';
import { lightAt } from '../../src/game/light/light-model.ts';
import { vec } from '../../src/space/math/vector.ts';
import { play } from '../play.ts';

test('a room that rises above the sky of a yard shades it from the moon', async () => {
  // The moon is due west and 45° up. With its shell, the tower's shadow reaches 8.25 - 0.15 m into the yard.
  const { space, moon } = await play({
    moon: { yaw: 90, pitch: 45 },
    rooms: { tower: { min: [-5, 0, 0], max: [-0.4, 8, 4] }, yard: { min: [0, 0, 0], max: [12, 3, 9], style: 'yard' } },
  });
  const light = (x: number, z: number): number => lightAt(space, vec(x, 0.01, z));
  expect([light(8, 2), light(8.2, 2), light(4, 7)]).toEqual([0.03, moon.brightness, moon.brightness]);
});

test('a guard casts a shadow as wide as its figure, and the player, who is not drawn, casts none', async () => {
  const { space } = await play({
    entities: {
      torch: { is: 'Torch', at: [0, 1.2, 0] },
      guard: { is: 'Guard', at: [2, 0, 0] },
      start: { is: 'PlayerStart', at: [-2, 0, 0] },
    },
  });
  const light = (x: number, z: number): number => lightAt(space, vec(x, 1.2, z));
  expect([light(3, 0), light(3, 0.2)]).toEqual([0.03, 0.03]);
  expect(light(3, 0.35)).toBeCloseTo(0.276, 2);
  expect(light(-3, 0)).toBeCloseTo(0.28, 2);
});

test('a cone follows its pitch, has a soft edge, and is a point light as it closes', async () => {
  const lit = async (Light, pitch = 0) => {
    const { space } = await play({
      rooms: { hall: { min: [-9, -9, -9], max: [9, 9, 9], ambient: 0 } },
      entities: { lamp: { is: 'Torch', at: [0, 0, 0], pitch, props: { Light: { brightness: 0.1, ...Light } } } },
    });
    return (degrees: number) =>
      lightAt(space, vec(0, 3 * Math.sin((degrees * Math.PI) / 180), -3 * Math.cos((degrees * Math.PI) / 180)));
  };
  const cone = await lit({ cone: 40, pitch: -10 }, -20);
  expect(cone(-30)).toBeCloseTo(0.22, 2);
  expect([cone(-21), cone(-39)]).toEqual([expect.closeTo(cone(-30), 6), expect.closeTo(cone(-30), 6)]);
  expect(cone(-46) / cone(-30)).toBeCloseTo(0.46, 1);
  expect([cone(-50.1), cone(-9.9), cone(150)]).toEqual([0, 0, 0]);
  const [point, wide] = [await lit({}), await lit({ cone: 359 })];
  expect(wide(170)).toBeCloseTo(point(170), 4);
});

test('a beacon on a tower lights a thief 60 m away, unless a wall is between', async () => {
  const { space } = await play({
    rooms: { shore: { min: [-5, 0, -90], max: [5, 20, 5] } },
    solids: { wall: { min: [1, 0, -58], max: [4, 3, -57] } },
    entities: { beacon: { is: 'Beacon', at: [0, 12, 0], props: { Spin: { yaw: 0 } } } },
  });
  expect(lightAt(space, vec(0, 1, -60))).toBeCloseTo(0.46, 1);
  expect([lightAt(space, vec(2, 1, -60)), lightAt(space, vec(0, 1, -10))]).toEqual([0.03, 0.03]);
});
