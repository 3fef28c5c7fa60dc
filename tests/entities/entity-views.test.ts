import { Vector3, type Mesh } from 'three';
import { beforeEach, expect, test, vi } from 'vitest';
import { hashWorld } from '../../src/ecs/index.ts';
import { Model, Pose, Tint } from '../../src/game/core/presentation.ts';
import { Focus } from '../../src/game/interaction/properties.ts';
import { Switch } from '../../src/rules/traps/properties.ts';
import { vec } from '../../src/space/math/vector.ts';
import { Position, Scale, Shape, place } from '../../src/space/placement.ts';
import { extentOf, pointOn, rounded } from './measure.ts';
import { ViewHarness, artWith } from './view-harness.ts';

const art = artWith();
let stage: ViewHarness;
const meshes = (): Mesh[] => stage.entities.group.children as Mesh[];

beforeEach(() => {
  stage = new ViewHarness(art);
});

test('a mesh follows its entity, which spawns, changes its model, is picked up and is destroyed', () => {
  const { world } = stage;
  const [first, second] = [stage.put('crate'), stage.put('crate')];
  stage.play();
  expect(meshes()[0].geometry).toBe(meshes()[1].geometry);
  stage.play(1, () => world.set(second, Model.asset, 'barrel'));
  expect(meshes().map((mesh) => rounded(extentOf(mesh).max)[1])).toEqual([0.6, 0.9]);
  stage.play(1, () => world.remove(first, Position));
  expect(meshes()).toHaveLength(1);
  stage.play(1, () => world.destroy(second));
  expect(meshes()).toHaveLength(0);
});

test('a move is interpolated between ticks, and a teleport is not', () => {
  const crate = stage.put('crate');
  stage.play();
  const shownAfterMove = (x: number): number => {
    stage.play(1, () => stage.world.set(crate, Position.x, x));
    stage.entities.update(0.25, 0);
    return meshes()[0].position.x;
  };
  expect([shownAfterMove(1), shownAfterMove(1), shownAfterMove(30)]).toEqual([0.25, 1, 30]);
});

test('a restore shows at once, with no tick', () => {
  const crate = stage.put('crate', vec(1, 0, 0));
  const snapshot = stage.world.snapshot();
  stage.world.destroy(crate);
  stage.put('barrel', vec(5, 0, 0));
  stage.play();
  stage.world.restore(snapshot);
  stage.entities.update(0.5, 0);
  expect(meshes().map((mesh) => mesh.position.x)).toEqual([1]);
});

test('a solid body with no model is its plain shape; the player and a bare volume are not drawn', () => {
  const { world, player } = stage;
  const block = stage.put('');
  world.add(block, Shape, { width: 1, height: 2, depth: 3 });
  world.add(block, Scale, { y: 2 });
  world.add(stage.put(''), Shape, { solid: false });
  world.add(player, Shape);
  place(world, player, vec(0, 0, 0));
  stage.play();
  expect(meshes().map((mesh) => rounded(extentOf(mesh).max))).toEqual([[0.5, 4, 1.5]]);
});

test('a tint and the focus reach the material', () => {
  const setFinish = vi.spyOn(stage.materials, 'setFinish');
  const crate = stage.put('crate');
  stage.world.add(crate, Tint, { shade: 0.5, glow: 0.25 });
  stage.world.links(Focus).add(stage.player, crate);
  stage.play();
  expect(setFinish).toHaveBeenLastCalledWith(meshes()[0], { shade: 0.5, char: 0, glow: 0.25, highlight: 1 });
});

test('a field drives a joint, at the pace of its ease', () => {
  const lever = stage.put('lever');
  const tipAfter = (ticks: number): number => {
    stage.play(ticks);
    return rounded(pointOn(meshes()[0], 'handle', new Vector3(0, 0, -1)))[1];
  };
  expect(tipAfter(1)).toBe(0.766);
  stage.world.set(lever, Switch.on, true);
  expect([tipAfter(9), tipAfter(9), tipAfter(9)]).toEqual([0, -0.766, -0.766]);
});

test('opaque bodies and characters cast shadows, and a version changes only with a move', () => {
  const { world, entities } = stage;
  const [crate, bottle, guard] = [stage.put('crate'), stage.put('bottle'), stage.put('guard')];
  world.add(crate, Shape);
  world.add(bottle, Shape, { opaque: false });
  world.add(guard, Pose);
  stage.play(2);
  expect([...entities.casters()].map(({ entity }) => entity)).toEqual([crate, guard]);
  const changedBy = (change?: () => void): boolean[] => {
    const before = [...entities.casters()].map(({ version }) => version);
    stage.play(1, change);
    return [...entities.casters()].map(({ version }, index) => version !== before[index]);
  };
  expect(changedBy()).toEqual([false, true]);
  expect(changedBy(() => world.set(crate, Position.x, 1))).toEqual([true, true]);
  stage.play(90, () => world.set(guard, Pose.stance, 'fallen'));
  expect(changedBy()).toEqual([false, false]);
});

test('drawing writes nothing to the World', () => {
  stage.world.add(stage.put('guard'), Pose, { stance: 'fighting', action: 'strike' });
  const before = hashWorld(stage.world);
  stage.play(30);
  expect(hashWorld(stage.world)).toBe(before);
});
