import { Color, Object3D } from 'three';
import { describe, expect, test } from 'vitest';
import type { Entity } from '../../src/ecs/index.ts';
import { POINT_BEAM, spreadOf } from '../../src/game/light/beam.ts';
import { boxAround } from '../../src/space/math/box.ts';
import { distance, vec, type Vec } from '../../src/space/math/vector.ts';
import { Rooms } from '../../src/space/terrain/rooms.ts';
import { Terrain } from '../../src/space/terrain/terrain.ts';
import { PortalVisibility } from '../../src/view/culling/portal-visibility.ts';
import { bakeAmbientVolume } from '../../src/view/lighting/ambient-volume.ts';
import { CUBE_FACES, faceCamera } from '../../src/view/lighting/atlas-layout.ts';
import { CasterTracker } from '../../src/view/lighting/casters.ts';
import { DrawCallBudget } from '../../src/view/lighting/draw-call-budget.ts';
import { LampGrid } from '../../src/view/lighting/lamp-grid.ts';
import { LampSlots } from '../../src/view/lighting/lamp-slots.ts';
import { chooseLamps, type Lamp } from '../../src/view/lighting/lamps.ts';
import { MoonShadow } from '../../src/view/lighting/moon-shadow.ts';
import { roomsInReach } from '../../src/view/lighting/reach.ts';
import { room } from './stock-art.ts';

const hall = room('hall', [0, 0, 0], [12, 3, 12]);
const attic = room('attic', [0, 4.6, 0], [12, 7, 12]);
const rooms = new Rooms([hall, attic]);
const level = { min: hall.bounds.min, max: attic.bounds.max };
const half = vec(0.3, 0.3, 0.3);

const lamp = (id: number, at: Vec, where = hall): Lamp => ({
  entity: id as Entity,
  at,
  room: where,
  radius: 7,
  power: 3,
  colour: new Color(),
  flicker: 0,
  ...POINT_BEAM,
});
const sightsOf = (shining: Lamp, level = rooms) =>
  CUBE_FACES.map((_, face) => new PortalVisibility(level, faceCamera(shining, face)));
const powerOf = (lamps: readonly Lamp[]) => lamps.reduce((sum, { power }) => sum + power, 0);

/** Returns the lamp slots that the shader finds at a point. */
function slotsAt({ cells, texture }: LampGrid, point: Vec): number[] {
  const slots = [];
  cells.within({ min: point, max: point }, (index) => {
    for (let slot = 0; slot < 64; slot++)
      if (texture.image.data[index * 2 + (slot >> 5)] & (1 << (slot & 31))) slots.push(slot);
  });
  return slots;
}

describe('choosing lamps', () => {
  test('a few lights are drawn as they are', () => {
    const few = [lamp(1, vec(1, 2, 1)), lamp(2, vec(1.1, 2, 1))];
    expect(chooseLamps(few, vec(0, 0, 0), 64)).toEqual({ lamps: few, merged: 0, omitted: 0 });
  });

  test('200 fires in a room keep all their power, with no more than 16 lamps at any of them', () => {
    const fires = Array.from({ length: 200 }, (_, at) =>
      lamp(at + 1, vec(0.5 + (at % 20) * 0.55, 1, 1 + Math.floor(at / 20))),
    );
    const { lamps, merged, omitted } = chooseLamps(fires, vec(0, 0, 0), 64);
    expect(powerOf(lamps)).toBe(600);
    expect([merged + lamps.length, omitted]).toEqual([200, 0]);
    for (const fire of fires)
      expect(lamps.filter(({ at, radius }) => distance(at, fire.at) < radius).length).toBeLessThanOrEqual(16);
  });

  test('cones are never merged, however crowded', () => {
    const fires = Array.from({ length: 200 }, (_, at) => lamp(at + 1, vec(0.5 + at * 0.05, 1, 1)));
    const cones = [201, 202].map((id) => ({ ...lamp(id, vec(1, 1, 1)), aim: vec(1, 0, 0), spread: spreadOf(30) }));
    const { lamps } = chooseLamps([...fires, ...cones], vec(0, 0, 0), 64);
    expect([lamps.filter(({ spread }) => spread < 1), powerOf(lamps)]).toEqual([cones, 606]);
  });

  const street = (count: number, each: number) =>
    Array.from({ length: count }, (_, at) => room(`r${at}`, [at * 10, 0, 0], [at * 10 + 9, 3, 9])).flatMap(
      (where, at) =>
        Array.from({ length: each }, (_, nth) => lamp(at * each + nth + 1, vec(at * 10 + 1 + nth * 2, 2, 1), where)),
    );

  test('over the limit, far rooms are merged and near ones are not', () => {
    const { lamps, merged, omitted } = chooseLamps(street(30, 3), vec(0, 0, 0), 64);
    expect([lamps.length, merged, omitted, powerOf(lamps)]).toEqual([64, 26, 0, 270]);
    expect(lamps.filter(({ at }) => at.x < 170)).toHaveLength(51);
  });

  test('with more lit rooms than slots, the furthest are left out, and counted', () => {
    const { lamps, omitted } = chooseLamps(street(70, 1), vec(0, 0, 0), 64);
    expect([omitted, Math.max(...lamps.map(({ at }) => at.x))]).toEqual([6, 631]);
  });
});

test('the grid lists a lamp on its own storey only, and forgets it', () => {
  const grid = new LampGrid(level);
  for (const [slot, at] of [
    [3, vec(2, 2, 2)],
    [63, vec(2, 5, 2)],
  ] as const)
    grid.place(slot, lamp(1, at), roomsInReach(rooms, at, 7), () => true);
  expect([vec(3, 1, 3), vec(3, 5, 3), vec(11, 1, 11)].map((point) => slotsAt(grid, point))).toEqual([[3], [63], []]);
  grid.clear(63);
  expect(slotsAt(grid, vec(3, 5, 3))).toEqual([]);
});

test('the grid lists a lamp in the next room only where the doorway lets it in', () => {
  const wing = new Rooms([hall, room('door', [5.5, 0, 12], [6.5, 2, 12.4]), room('next', [0, 0, 12.4], [12, 3, 18])]);
  const torch = lamp(1, vec(6, 1, 10));
  const sights = sightsOf(torch, wing);
  const grid = new LampGrid({ min: vec(0, 0, 0), max: vec(12, 3, 18) });
  grid.place(0, torch, roomsInReach(wing, torch.at, 7), (box) => sights.some((visibility) => visibility.maySee(box)));
  expect([vec(6, 0.5, 14.5), vec(2.5, 0.5, 14.5)].map((point) => slotsAt(grid, point))).toEqual([[0], []]);
});

describe('shadows', () => {
  const settle = (slots: LampSlots, budget: number) =>
    slots
      .selectRedraws(vec(0, 1, 0), new Set([hall]), budget)
      .map(
        (slot) =>
          Object.assign(slot, { stale: 0, waited: 0, drawn: slot.lamp, faceVisibility: sightsOf(slot.lamp) }).lamp
            .entity,
      );

  test('redraws keep to the budget, nearest first', () => {
    const slots = new LampSlots(rooms);
    slots.assign([5, 4, 3, 2, 1].map((id) => lamp(id, vec(id * 2, 2, 1))));
    expect([settle(slots, 18), settle(slots, 18), settle(slots, 18)]).toEqual([[1, 2, 3], [4, 5], []]);
  });

  test('a caster that moves invalidates the faces that it left and entered, but not those of its own lamp', () => {
    const slots = new LampSlots(rooms);
    const casters = new CasterTracker();
    const object = new Object3D();
    const crate = (at: Vec, version: number) => ({ entity: 2 as Entity, object, bounds: boxAround(at, half), version });
    slots.assign([lamp(1, vec(6, 1, 6)), lamp(2, vec(7, 1, 6))]);
    casters.update([crate(vec(9, 1, 6), 1)]);
    settle(slots, Infinity);
    casters.update([crate(vec(9, 1, 6), 1)]);
    expect(casters.changed).toEqual([]);
    casters.update([crate(vec(6, 1, 9), 2)]);
    slots.markStale(casters.changed);
    expect(slots.all.map(({ stale }) => stale)).toEqual([0b10001, 0]);
  });

  test('a spotlight that turns redraws two faces, and a wide cone none', () => {
    const slots = new LampSlots(rooms);
    const aimed = (aim: Vec) => [20, 140].map((cone) => ({ ...lamp(cone, vec(6, 1, 6)), aim, spread: spreadOf(cone) }));
    slots.assign(aimed(vec(1, 0, 0)));
    settle(slots, Infinity);
    slots.assign(aimed(vec(0, 0, 1)));
    expect(slots.all.map(({ stale }) => stale)).toEqual([0b11, 0]);
  });

  test.each(['still', 'moving'])('merged moon patches redraw the static map, with the %s caster first', (first) => {
    const drawn = [];
    const mapOf = (name) => ({ draw: (_tile, _camera, objects) => drawn.push([name, objects]) });
    const maps = { moon: mapOf('moon'), staticMoon: mapOf('static'), staticCopy: new Object3D() };
    const [crate, guard] = [5, 5.5].map((x) => ({ object: new Object3D(), bounds: boxAround(vec(x, 1, 5), half) }));
    const moon = new MoonShadow(maps as never, level, []);
    moon.follow(vec(0.6, 0.8, 0), vec(0, 0, 0), [crate] as never);
    drawn.length = 0;
    moon.markStale((first === 'still' ? [crate, guard] : [guard, crate]) as never);
    expect(moon.redrawPatches(new Set([hall]), [crate, guard] as never, 4, new DrawCallBudget(50))).toBe(1);
    expect(drawn).toEqual([
      ['static', []],
      ['moon', [maps.staticCopy, crate.object, guard.object]],
    ]);
  });

  test('a slot is used again once its lamp is out', () => {
    const slots = new LampSlots(rooms);
    for (let id = 1; id <= 200; id++) slots.assign([lamp(id, vec(1, 1, 1))]);
    expect(slots.all.map(({ lamp: { entity }, drawn }) => [entity, drawn])).toEqual([[200, undefined]]);
  });
});

test("the ambient volume is dark in corners, and holds each room's ambient light", () => {
  const { cells, texture } = bakeAmbientVolume(new Terrain([hall, { ...attic, ambient: 0.25 }], []), level, []);
  const sample = (point: Vec, channel: number) => {
    let value = NaN;
    cells.within(
      { min: point, max: point },
      (index) => (value = (texture.image.data?.[index * 4 + channel] ?? NaN) / 255),
    );
    return value;
  };
  expect(sample(vec(6, 1.5, 6), 0)).toBe(1);
  expect(sample(vec(0.05, 0.45, 0.05), 0)).toBeLessThan(0.5);
  expect(sample(vec(6, 2.6, 6), 1) ** 2).toBeCloseTo(0.03, 2);
  expect(sample(vec(6, 5, 6), 1) ** 2).toBeCloseTo(0.25, 2);
});
