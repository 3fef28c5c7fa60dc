import { BoxGeometry, Color, Matrix4, Mesh, Object3D, type InstancedMesh } from 'three';
import { expect, test } from 'vitest';
import type { Entity } from '../../src/ecs/index.ts';
import { boxAround } from '../../src/space/math/box.ts';
import { ZERO, normalise, vec } from '../../src/space/math/vector.ts';
import { InstanceBatcher } from '../../src/view/culling/instance-batcher.ts';
import { CasterTracker } from '../../src/view/lighting/casters.ts';
import { DrawCallBudget } from '../../src/view/lighting/draw-call-budget.ts';
import { MoonShadow } from '../../src/view/lighting/moon-shadow.ts';

test('entities with one model are one draw call, each with its own transform and finish, but one with an overlay is drawn alone', () => {
  const batcher = new InstanceBatcher({ finishOf: ({ userData }) => userData } as never);
  const geometry = new BoxGeometry();
  const crates = Array.from({ length: 20 }, (_, x) => {
    const crate = new Mesh(geometry).translateX(x);
    crate.updateMatrixWorld();
    return crate;
  });
  crates[0].userData = { tint: new Color('red') };
  crates[2].userData = { shade: 0.5, glow: 0.25, highlight: 1 };
  batcher.update(crates.slice(17));
  batcher.update(crates);
  const [batch, ...others] = batcher.group.children as InstancedMesh[];
  expect([batch.count, others]).toEqual([19, []]);
  expect(crates.filter(({ layers }) => layers.isEnabled(0))).toEqual([crates[0]]);
  expect(batch.getMatrixAt(1, new Matrix4())).toEqual(crates[2].matrixWorld);
  expect(batch.getColorAt(1, new Color()).toArray()).toEqual([0.5, 0.25, 1]);
  batcher.update([]);
  expect(batch.visible).toBe(false);
});

test('shadows keep to their draw call budget, but one redraw always goes ahead', () => {
  const spend = (...costs: number[]) => {
    const budget = new DrawCallBudget(10);
    return costs.map((calls) => budget.spend(calls));
  };
  expect(spend(6, 5, 4)).toEqual([true, false, true]);
  expect(spend(30, 1)).toEqual([true, false]);
});

test("a caster leaves the moon's static map when it first moves, and from then on its patches draw no walls", () => {
  const named = <T extends Object3D>(object: T, name: string): T => Object.assign(object, { name });
  const drawn: string[] = [];
  const map = (name: string) => ({
    draw: (_tile, _camera, objects: Object3D[]) => drawn.push(`${name}: ${objects.map((each) => each.name).join()}`),
  });
  const maps = { moon: map('moon'), staticMoon: map('still'), staticCopy: named(new Object3D(), 'copy') };
  const yard = boxAround(ZERO, vec(9, 3, 9));
  const moon = new MoonShadow(maps as never, yard, [named(new Mesh(new BoxGeometry(18, 1, 18)), 'floor')]);
  const [casters, object] = [new CasterTracker(), named(new Object3D(), 'crate')];
  const frame = (x: number) => {
    casters.update([{ entity: 1 as Entity, object, bounds: boxAround(vec(x, 1, 0), vec(1, 1, 1)), version: x }]);
    moon.markStale(casters.changed);
    if (!moon.follow(normalise(vec(1, 2, 1)), ZERO, casters.all))
      moon.redrawPatches(new Set([{ bounds: yard } as never]), casters.all, 4, new DrawCallBudget(50));
    return drawn.splice(0);
  };
  expect(frame(0)).toEqual(['still: floor,crate', 'moon: copy']);
  expect(frame(0)).toEqual([]);
  expect(frame(1)).toEqual(['still: floor', 'moon: copy,crate']);
  expect(frame(2)).toEqual(['moon: copy,crate']);
});
