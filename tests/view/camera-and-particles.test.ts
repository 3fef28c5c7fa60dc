import { Texture } from 'three';
import { describe, expect, test } from 'vitest';
import { NOBODY, World } from '../../src/ecs/index.ts';
import { Gait, Head, Intent, Lean, Walker } from '../../src/game/core/character.ts';
import { Emitter } from '../../src/game/core/presentation.ts';
import { Mantle } from '../../src/game/locomotion/properties.ts';
import { Rides } from '../../src/game/locomotion/riding.ts';
import { Dressed } from '../../src/rules/appearance/apply-appearances.ts';
import { TickRecord } from '../../src/rules/record.ts';
import { UP, vec } from '../../src/space/math/vector.ts';
import { Pooled } from '../../src/space/fields/properties.ts';
import { Barrier, Offset, Position, Rotation, Scale, Shape, place } from '../../src/space/placement.ts';
import { Space } from '../../src/space/space.ts';
import { Terrain } from '../../src/space/terrain/terrain.ts';
import { MAX_FLYING, MAX_STANDING, Particles } from '../../src/view/effects/particles/particles.ts';
import { lightingUniforms } from '../../src/view/lighting/uniforms.ts';
import { CameraRig } from '../../src/view/renderer/camera-rig.ts';
import { art, room } from './stock-art.ts';

const properties = [
  Position,
  Rotation,
  Scale,
  Shape,
  Offset,
  Barrier,
  Emitter,
  Pooled,
  Dressed,
  Walker,
  Gait,
  Head,
  Intent,
  Lean,
  Mantle,
];

describe('the camera', () => {
  function stand() {
    const world = new World({ properties, flavors: [Rides] });
    const player = world.create();
    place(world, player, vec(0, 0, 0));
    world.add(player, Shape, { height: 1.8 });
    world.add(player, Walker);
    world.add(player, Gait);
    return { world, player, eyes: new CameraRig({ world, player }) };
  }

  test('is interpolated between ticks, and eases up a step', () => {
    const { world, player, eyes } = stand();
    place(world, player, vec(0.1, 0.3, 0));
    eyes.afterTick();
    expect(eyes.at(0.5).x).toBeCloseTo(0.05);
    expect(eyes.at(1).y).toBeCloseTo(1.66 + 0.06);
    for (let tick = 0; tick < 30; tick++) eyes.afterTick();
    expect(eyes.at(1).y).toBeCloseTo(1.96);
  });

  test.each([
    [false, 1.66 - 0.018],
    [true, 1.66],
  ])('bobs in a walk, unless it is steady (%s)', (steady, lowest) => {
    const { world, player, eyes } = stand();
    eyes.steady = steady;
    world.set(player, Gait.grounded, true);
    world.set(player, Gait.x, world.get(player, Walker.walk));
    for (let tick = 0; tick < 90; tick++) eyes.afterTick();
    expect(eyes.at(1).y).toBeCloseTo(lowest, 4);
  });

  test('keeps up with a climb, and with its end', () => {
    const { world, player, eyes } = stand();
    for (let tick = 1; tick <= 20; tick++) {
      place(world, player, vec(0, tick * 0.025, 0));
      world.set(player, Gait.grounded, tick === 20);
      eyes.afterTick();
      expect(eyes.at(1).y).toBeCloseTo(1.66 + tick * 0.025, 5);
    }
  });

  test('rolls into a lean, and dips in a mantle', () => {
    const { world, player, eyes } = stand();
    world.add(player, Lean, { right: 0.45 });
    world.add(player, Mantle);
    for (let tick = 0; tick < 60; tick++) eyes.afterTick();
    expect(eyes.tiltAt(1)).toEqual({ nod: expect.closeTo(-7), roll: expect.closeTo(-4.95) });
    expect(eyes.at(1).y).toBeCloseTo(1.56);
    world.remove(player, Mantle);
    for (let tick = 0; tick < 60; tick++) eyes.afterTick();
    expect(eyes.at(1).y).toBeCloseTo(1.66);
  });

  test('snaps when the player is moved without a tick', () => {
    const { world, player, eyes } = stand();
    place(world, player, vec(1, 0.5, 0));
    expect([eyes.at(0).x, eyes.at(0).y]).toEqual([1, expect.closeTo(2.16)]);
  });
});

describe('particles', () => {
  const hall = room('hall', [0, 0, 0], [20, 4, 20]);

  function stage() {
    const world = new World({ properties, flavors: [] });
    const space = new Space(world, new Terrain([hall], []));
    const record = new TickRecord();
    const game = { world, space, record, moon: { direction: UP, brightness: 0 }, tick: 0, player: NOBODY };
    const particles = new Particles(game, art, lightingUniforms(), new Texture());
    const play = (frames: number, visible = [hall]) => {
      for (let frame = 0; frame < frames; frame++) particles.update(1, 0.1, vec(5, 1, 5), new Set(visible));
      return particles.count;
    };
    const light = (key: string, x: number, spread = 0) => {
      const entity = world.create();
      place(world, entity, vec(x, 1, 5));
      world.add(entity, Shape);
      world.add(entity, Emitter, { on: true, particles: key, spread });
      return entity;
    };
    return { world, record, particles, play, light };
  }

  test('a candle shows its flame and halo while it is lit and in sight', () => {
    const { world, play, light } = stage();
    const candle = light('candleFlame', 3);
    expect([play(1), play(1, [])]).toEqual([2, 0]);
    world.set(candle, Emitter.on, false);
    expect(play(1)).toBe(0);
  });

  test('a cue bursts once, and dies away', () => {
    const { record, particles, play } = stage();
    record.cue({ kind: 'particles', asset: 'blood', entity: NOBODY, at: vec(4, 1, 4) });
    particles.afterTick();
    expect([play(1), play(10)]).toEqual([25, 0]);
  });

  test('200 fires keep to the budget, and leave nothing behind', () => {
    const { world, play, light } = stage();
    const fires = Array.from({ length: 200 }, (_, at) => light('blaze', 1 + at * 0.05, 1));
    expect(play(40)).toBeLessThanOrEqual(MAX_FLYING + MAX_STANDING);
    expect(play(1)).toBeGreaterThan(800);
    for (const fire of fires) world.destroy(fire);
    expect(play(40)).toBe(0);
  });
});
