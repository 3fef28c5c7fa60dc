import { parse } from 'jsonc-parser';
import { readFileSync } from 'node:fs';
import { Box3, Vector3, type Mesh } from 'three';
import { expect, test } from 'vitest';
import { Wields } from '../../src/game/core/possession.ts';
import { Grip, Tool } from '../../src/game/weapons/properties.ts';
import { resolveModel } from '../../src/view/modelling/resolve-model.ts';
import { extentOf, verticesOf } from './measure.ts';
import { ViewHarness, artWith } from './view-harness.ts';

interface Piece {
  props: { Model: { asset: string }; Shape?: { width: number; height: number; depth: number; centred?: boolean } };
}

const art = artWith();
const keys = [...art.models.keys()];
const pieces = ['assets/furniture.json', 'assets/great-house/furniture.json', 'assets/great-house/items.json']
  .flatMap((file) => Object.entries<Piece>(parse(readFileSync(file, 'utf8')).types))
  .filter(([, { props }]) => props.Model);

function meshOf(asset: string): Mesh {
  const stage = new ViewHarness(art);
  stage.put(asset);
  stage.play();
  return stage.entities.group.children[0] as Mesh;
}

test('every model is one draw call of finite numbers, and under 8,000 triangles', () => {
  for (const key of keys) {
    const { geometry } = meshOf(key);
    expect(geometry.groups, key).toEqual([]);
    expect.soft((geometry.index?.count ?? 0) / 3, key).toBeLessThan(8000);
    for (const { array } of Object.values(geometry.attributes)) expect(array.every(Number.isFinite), key).toBe(true);
  }
});

test.each(pieces)('the model of a %s fills its body', (_, { props: { Model, Shape } }) => {
  expect(keys).toContain(Model.asset);
  if (!Shape) return;
  const { width, height, depth, centred, up = 0, ahead = 0 } = Shape;
  const middle = new Vector3(0, up + (centred ? 0 : height / 2), -ahead);
  const body = new Box3().setFromCenterAndSize(middle, new Vector3(width, height, depth));
  const extent = extentOf(meshOf(Model.asset));
  expect(extent.min.y).toBeCloseTo(body.min.y, 1);
  expect(extent.expandByScalar(0.06).containsBox(body)).toBe(true);
});

test.each(keys.filter((key) => key.endsWith('Arrow')))('%s has its tip at the origin', (key) => {
  const { min, max } = extentOf(meshOf(key));
  expect(min.z).toBeCloseTo(0, 1);
  expect(max.z).toBeCloseTo(0.7);
});

const tools = keys.filter((key) => resolveModel(art.models, key)?.drives.some(({ field }) => field === 'Grip.raised'));

test.each(tools)('%s leaves the aim clear, and what is seen of it stays inside the player', (model) => {
  const stage = new ViewHarness(art);
  const { world, player } = stage;
  const item = world.create();
  world.add(item, Tool, { model });
  world.links(Wields).add(player, item);
  const aim = new Vector3(0, 0, -1);
  for (const windUp of [0, 0.5, 1]) {
    stage.play(2, () => world.add(player, Grip, { raised: 1, windUp }));
    const ahead = verticesOf(stage.entities.hands.children[0]).filter(({ z }) => z < 0);
    expect(Math.max(...ahead.map(({ x, z }) => Math.hypot(x, z)))).toBeLessThan(0.3);
    expect(Math.min(...ahead.map((point) => point.angleTo(aim)))).toBeGreaterThan(0.07);
  }
});
