import { Texture } from 'three';
import { expect, test } from 'vitest';
import { vec } from '../../src/space/math/vector.ts';
import { tickTransitionOf } from '../../src/view/animation/tick-transition.ts';
import { WaterSurfaces } from '../../src/view/effects/water/water-surfaces.ts';
import { NOT_UNDERWATER } from '../../src/view/lighting/uniforms.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { startGame } from './start-game.ts';

const pour = (type, litres, at) => ({ do: 'pour', type, litres, at });

async function startWater(level) {
  const { game, art, act } = await startGame(level);
  const materials = new MaterialLibrary(art);
  const water = new WaterSurfaces(game, art, materials, new Texture());
  let tick = game.tick;
  const draw = (eye = vec(0, 2.9, 0), rooms = game.space.terrain.rooms.all) => {
    if (tick !== game.tick) water.afterTick(tickTransitionOf(tick, game.tick));
    tick = game.tick;
    water.update({ blend: 1, eye, visible: new Set(rooms), visibility: undefined });
    return materials.lighting.murk.value.w;
  };
  const play = (ticks, effects = []) => act(ticks, effects, () => draw());
  return { game, water, draw, play };
}

test('deep water is drawn as its top, and is murky only for an eye in it', async () => {
  const { game, water, draw } = await startWater({
    entities: { pool: { is: 'DeepWater', at: [2, 0, 3], scale: [4, 2, 6] } },
  });
  const surfaceOver = (x, y) => draw(vec(x, y, 3));
  expect([surfaceOver(2, 1.9), surfaceOver(2, 2.1), surfaceOver(5, 1)]).toEqual([2, NOT_UNDERWATER, NOT_UNDERWATER]);
  const [sheet] = water.rainOccluders();
  expect([water.surfaces.count, sheet.position.toArray(), sheet.scale.toArray()]).toEqual([1, [2, 2, 3], [4, 2, 6]]);
  game.world.destroy(game.instances(game.rules.types.Object)[0]);
  expect([surfaceOver(2, 1.9), water.surfaces.count]).toEqual([NOT_UNDERWATER, 0]);
});

test('a flood is murky for an eye in it', async () => {
  const { draw, play } = await startWater({ rooms: { well: { min: [0, 0, 0], max: [1, 3, 1] } } });
  play(8, [pour('WaterPuddle', 2000, [0.5, 1, 0.5])]);
  expect([draw(vec(0.5, 1.9, 0.5)), draw(vec(0.5, 2.1, 0.5))]).toEqual([2, NOT_UNDERWATER]);
});
