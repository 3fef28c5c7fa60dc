import { Texture } from 'three';
import { expect, test } from 'vitest';
import { hashWorld } from '../../src/ecs/index.ts';
import { liquidCentreOf } from '../../src/space/fields/liquid-grid.ts';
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

const wetTiles = (water) => water.tiles.all.filter(({ isWet }) => isWet);
const cornersOf = ({ span: { column }, outline }) =>
  outline.points.map(([x, z]) => [liquidCentreOf(column.x) + x, liquidCentreOf(column.z) + z]);

test.each([1.03, 1.11, 1.2])('a pool ends inside a wall 2 cm thick at x = %d, and meets the other walls', async (x) => {
  const { water, play } = await startWater({
    rooms: { west: { min: [0.07, 0, 0.1], max: [x, 3, 0.93] }, east: { min: [x + 0.02, 0, 0.1], max: [3, 3, 0.93] } },
  });
  play(8, [pour('WaterPuddle', 200, [0.5, 1, 0.5])]);
  const points = water.tiles.all.flatMap(cornersOf);
  const east = Math.max(...points.map(([each]) => each));
  expect(east).toBeGreaterThanOrEqual(x);
  expect(east).toBeLessThanOrEqual(x + 0.02);
  for (const [cornerX, cornerZ] of [
    [0.07, 0.1],
    [0.07, 0.93],
    [x, 0.1],
    [x, 0.93],
  ])
    expect(Math.min(...points.map(([px, pz]) => Math.hypot(px - cornerX, pz - cornerZ)))).toBeLessThan(0.06);
});

test('a fall hangs from the true edge of its ledge, and ends with the flow', async () => {
  const { water, play } = await startWater({
    rooms: { well: { min: [0, 0, 0], max: [3, 4, 1] } },
    solids: { ledge: { min: [0, 0, 0], max: [1.08, 2, 1] } },
  });
  play(30, [pour('WaterPuddle', 30, [0.5, 3, 0.5])]);
  expect(water.falls.count).toBe(4);
  for (const { tile } of water.tiles.falls) expect(Math.max(...cornersOf(tile).map(([x]) => x))).toBeCloseTo(1.08, 2);
  play(1500);
  const { flow } = water.tiles.versions;
  play(20);
  expect([water.falls.count, water.tiles.versions.flow]).toEqual([0, flow]);
});

test('the tiles follow a door, a restore and the rooms in sight, and drawing changes nothing', async () => {
  const level = {
    rooms: {
      west: { min: [0, 0, 0], max: [2, 3, 2] },
      way: { min: [2, 0, 0.5], max: [2.4, 2.1, 1.5] },
      east: { min: [2.4, 0, 0], max: [4, 3, 2] },
    },
    entities: { door: { is: 'IronDoor', at: [2.2, 0, 1], yaw: 90 } },
  };
  const { game, water, draw, play } = await startWater(level);
  const unseen = await startGame(level);
  const places = (cells) => cells.map(({ x, z }) => `${x} ${z}`).toSorted();
  const expectTilesOnCells = () =>
    expect(places(wetTiles(water).map(({ span }) => span.column))).toEqual(
      places(game.space.fields.liquids.layer.groups.flatMap(({ cells }) => cells)),
    );
  const both = (effect) => {
    play(90, [effect]);
    unseen.act(90, [effect]);
    expectTilesOnCells();
  };
  both(pour('WaterPuddle', 1500, [1, 1, 1]));
  const [before, held] = [game.snapshot(), wetTiles(water).length];
  both({ do: 'stimulate', target: 'door', stimulus: 'TurnOn' });
  expect(wetTiles(water).length).toBeGreaterThan(held + 30);
  expect(hashWorld(game.world)).toBe(hashWorld(unseen.game.world));
  draw(undefined, []);
  expect(water.surfaces.count).toBe(0);
  game.restore(before);
  draw();
  expectTilesOnCells();
  expect(wetTiles(water)).toHaveLength(held);
});

test('a liquid takes its look from its overlay, its model or its floor material', async () => {
  const { water, play } = await startWater({
    materials: { wine: { footstep: 'stepWater', colour: '#ff0000', liquid: { clarity: 0.5 } } },
    types: {
      Wine: { is: 'Puddle', props: { Underfoot: { material: 'wine' } } },
      Acid: { is: 'Puddle', props: { Model: { asset: 'waterPuddle' } } },
    },
    appearances: { acid: { with: ['Acid'], tint: '#00ff00' } },
    entities: {
      wine: { is: 'Wine', at: [-3, 0, 0] },
      acid: { is: 'Acid', at: [0, 0, 0] },
      ice: { is: 'WaterPuddle', at: [3, 0, 0], with: ['Frozen'] },
    },
  });
  play(8);
  const [wine, acid, ice] = [-12, 0, 12].map((x) => wetTiles(water).find(({ span }) => span.column.x === x).look);
  expect([wine.colour.getHexString(), wine.clarity]).toEqual(['ff0000', 0.5]);
  expect(acid.colour.getHexString()).toBe('004200');
  expect([ice.colour.getHexString(), ice.isSolid]).toEqual(['c4e2f4', true]);
});
