import { Box3, type Mesh } from 'three';
import { expect, test } from 'vitest';
import { Carries, Wields } from '../../src/game/core/possession.ts';
import { Grip, Tool } from '../../src/game/weapons/properties.ts';
import { Position, Scale } from '../../src/space/placement.ts';
import { extentOf, verticesOf } from './measure.ts';
import { ViewHarness, artWith } from './view-harness.ts';

const art = artWith();

function wield(model: string): (grip: object) => Box3 {
  const stage = new ViewHarness(art);
  const { world, player } = stage;
  const item = world.create();
  world.add(item, Tool, { model });
  world.links(Wields).add(player, item);
  return (grip) => {
    stage.play(12, () => world.add(player, Grip, { raised: 1, ...grip }));
    return new Box3().setFromPoints(verticesOf(stage.entities.hands.children[0]));
  };
}

test('the blackjack rises while a blow would knock the target out', () => {
  const hold = wield('heldBlackjack');
  const [idle, sure, after] = [false, true, false].map((each) => hold({ sure: each }).max.y);
  // The hands are shrunk to 0.23 of their size.
  expect((sure - idle) / 0.23).toBeGreaterThan(0.12);
  expect(after).toBeCloseTo(idle, 2);
});

test('the sword lies across the view for as long as it parries', () => {
  const hold = wield('heldSword');
  expect([0, 0.88, 0.38, 0].map((brace) => hold({ brace }).min.x < -0.05)).toEqual([false, true, true, false]);
});

test('a body on the shoulder shows to the right of the aim, until it is put down', () => {
  const stage = new ViewHarness(art);
  const { world, player, entities } = stage;
  const body = stage.put('guard');
  world.links(Carries).add(player, body);
  world.remove(body, Position);
  stage.play();
  const ahead = verticesOf(entities.hands.children[0]).filter(({ z }) => z < -0.1);
  expect(ahead.length).toBeGreaterThan(100);
  expect(Math.min(...ahead.map(({ x }) => x))).toBeGreaterThan(0.02);
  world.links(Carries).removeFrom(player);
  stage.play();
  expect(entities.hands.children).toEqual([]);
});

test('a ladder that is stretched gains rungs, and is as tall as it is stretched', () => {
  const stage = new ViewHarness(art);
  for (const y of [1, 2.02]) stage.world.add(stage.put('ladder'), Scale, { y });
  stage.play();
  const [plain, long] = stage.entities.group.children as Mesh[];
  expect(long.geometry.index?.count).toBe(2 * (plain.geometry.index?.count ?? 0));
  expect([extentOf(plain).max.y, extentOf(long).max.y]).toEqual([expect.closeTo(3), expect.closeTo(6.06)]);
});
