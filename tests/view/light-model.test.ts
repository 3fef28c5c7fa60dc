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
