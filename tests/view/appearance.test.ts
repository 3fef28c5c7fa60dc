import { Color, Texture } from 'three';
import { expect, test, vi } from 'vitest';
import { NOBODY } from '../../src/ecs/index.ts';
import { TICK } from '../../src/space/math/time.ts';
import { vec } from '../../src/space/math/vector.ts';
import { MAX_ICONS, visibleIcons } from '../../src/view/effects/floating-icons.ts';
import { MAX_FLYING, MAX_STANDING, Particles } from '../../src/view/effects/particles/particles.ts';
import { EntityViews } from '../../src/view/entities/entity-views.ts';
import { ModelCache } from '../../src/view/entities/model-cache.ts';
import { LampSlots } from '../../src/view/lighting/lamp-slots.ts';
import { chooseLamps, readLamps } from '../../src/view/lighting/lamps.ts';
import { MAX_LAMPS } from '../../src/view/lighting/uniforms.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { boneOf, verticesOf } from '../entities/measure.ts';
import { startGame } from './start-game.ts';

const EYE = vec(0, 1.6, 6);
const add = (meta: string) => ({ do: 'add', target: 'it', meta });
const remove = (meta: string) => ({ do: 'remove', target: 'it', meta });
const label = (name: string, on = true) => ({ do: 'label', target: 'it', name, on });
const one = (is: string, more = {}) => ({ entities: { it: { is, at: [0, 0, 0], ...more } } });

/** Builds the parts of a view that need no GPU. Each tick is followed by a frame. */
async function show(level: object) {
  const { game, art, act } = await startGame(level);
  const materials = new MaterialLibrary(art);
  const entities = new EntityViews(game, new ModelCache(art, materials), materials);
  const particles = new Particles(game, art, materials.lighting, new Texture());
  const visible = new Set(game.space.terrain.rooms.all);
  const draw = (): void => {
    entities.update(1, TICK);
    particles.update(1, TICK, EYE, visible);
  };
  const play = (ticks: number, ...effects: object[]): void =>
    act(ticks, effects, () => {
      entities.afterTick();
      particles.afterTick();
      draw();
    });
  const isShown = (joint: string): boolean => boneOf(entities.group, joint).scale.x > 0;
  return { game, materials, entities, particles, visible, draw, play, isShown };
}

test('overlays combine on one surface, and leave it as it was', async () => {
  const appearances = {
    red: { with: ['#red'], tint: '#ff0000', glow: 0.5, outline: '#00ff00' },
    dim: { with: ['#dim'], tint: '#808080', material: 'gold' },
  };
  const { materials, play } = await show({ ...one('Crate'), appearances });
  const setFinish = vi.spyOn(materials, 'setFinish');
  play(2, label('#red'), label('#dim'));
  expect(setFinish.mock.lastCall?.[1]).toEqual({
    shade: 1,
    char: 0,
    glow: 0.5,
    highlight: 0,
    tint: new Color('#800000'),
    outline: new Color('#00ff00'),
    materialOverride: materials.paramsOf('gold'),
  });
  play(2, label('#red', false), label('#dim', false));
  expect(setFinish.mock.lastCall?.[1]).toEqual({ shade: 1, char: 0, glow: 0, highlight: 0 });
});

test.each([
  ['WaterBucket', 'Filled', remove('Filled'), add('Filled')],
  ['Chandelier', '#lit', label('#lit', false), label('#lit')],
])('in a %s, the joint %s follows the state that it is named for', async (type, joint, end, begin) => {
  const { play, isShown } = await show(one(type));
  const after = (...effects: object[]): boolean => (play(2, ...effects), isShown(joint));
  expect([after(), after(end), after(begin)]).toEqual([true, false, true]);
});

test('an overlay shows and hides joints, whatever the animations say', async () => {
  const appearances = { armed: { with: ['#armed'], show: ['drawn'], hide: ['sheathed'] } };
  const { play, isShown } = await show({ ...one('Guard'), appearances });
  const after = (effect: object): boolean[] => (play(2, effect), ['drawn', 'sheathed'].map(isShown));
  expect(after(label('#armed'))).toEqual([true, false]);
  expect(after(label('#armed', false))).toEqual([false, true]);
});

test.each([
  ['a generator moves only while it is powered', 'Generator', 'Powered', [false, true, false]],
  ['a guard keeps still only while frozen', 'Guard', 'Stiff', [true, false, true]],
])('%s', async (_, type, meta, expected) => {
  const { entities, play } = await show(one(type));
  const movesAfter = (...effects: object[]): boolean => {
    play(40, ...effects);
    const [before] = [verticesOf(entities.group.children[0]), play(5)];
    return verticesOf(entities.group.children[0]).some((vertex, index) => !vertex.equals(before[index]));
  };
  expect([movesAfter(), movesAfter(add(meta)), movesAfter(remove(meta))]).toEqual(expected);
});

test("the particles of overlays run together, and beside an emitter's", async () => {
  const standing = (count: number) => ({ layers: [{ sprite: 'glow', standing: count }] });
  const { particles, play } = await show({
    ...one('Crate', { props: { Emitter: { on: true, particles: 'one' } } }),
    particles: { one: standing(1), two: standing(2), four: standing(4) },
    appearances: { a: { with: ['#a'], particles: 'two' }, b: { with: ['#b'], particles: 'four' } },
  });
  const after = (effect: object): number => (play(2, effect), particles.count);
  expect([after(label('#a')), after(label('#b')), after(label('#a', false))]).toEqual([3, 7, 5]);
});

test('a row of cues is joined into one bolt', async () => {
  const { game, particles, draw } = await show({ entities: {} });
  for (const at of [vec(0, 1, 0), vec(0.5, 1, 0), vec(0.5, 1, 0.25)])
    game.record.cue({ kind: 'particles', asset: 'arc', entity: NOBODY, at });
  particles.afterTick();
  draw();
  const columns = (name: string): number[][] => {
    const attribute = particles.mesh.geometry.getAttribute(name);
    return [1, 2].map((index) => [attribute.getX(index), attribute.getZ(index)]);
  };
  expect(columns('placeAndSize').flat()).toEqual([0.25, 0, 0.5, 0.125]);
  expect(columns('wayAndTall').flat()).toEqual([0.5, 0, 0, 0.25]);
});

test('a restore clears the particles in flight, with or without a frame before the next tick', async () => {
  const { game, particles, play, draw } = await show(one('Crate'));
  const start = game.snapshot();
  for (const next of [draw, () => play(1)]) {
    play(3, { do: 'emit', target: 'it', particles: 'blood' });
    expect(particles.count).toBe(25);
    game.restore(start);
    next();
    expect(particles.count).toBe(0);
  }
});

test('the nearest icons in sight float over their entities', async () => {
  const crates = Array.from({ length: 15 }, (_, at) => [`crate${at}`, { is: 'Crate', at: [0, 0, 5 - at] }]);
  const appearances = { marked: { with: ['Crate'], icon: '?' } };
  const { game, visible, play } = await show({ entities: Object.fromEntries(crates), appearances });
  play(1);
  const icons = visibleIcons(game, EYE, visible);
  expect(icons.map(({ at }) => Math.round(at.z))).toEqual(Array.from({ length: MAX_ICONS }, (_, at) => 5 - at));
  expect(icons[0]).toMatchObject({ glyph: '?', at: { y: expect.closeTo(0.84) } });
  expect(visibleIcons(game, EYE, new Set())).toEqual([]);
});

test('a store room of 200 burning crates keeps to the budgets, and releases all when it has burnt out', async () => {
  const crates = Array.from({ length: 200 }, (_, at) => {
    const place = [-7 + (at % 20) * 0.7, 0, -3.5 + Math.floor(at / 20) * 0.7];
    return [`crate${at}`, { is: 'Crate', at: place, with: ['Burning'], props: { Fuel: { seconds: 2 + (at % 2) } } }];
  });
  const { game, entities, particles, play } = await show({ entities: Object.fromEntries(crates) });
  const slots = new LampSlots(game.space.terrain.rooms);
  const crateMeshes = [...entities.group.children];
  const frames = Array.from({ length: 45 }, () => {
    play(10);
    const lights = readLamps(game.space);
    const { lamps, omitted } = chooseLamps(lights, EYE, MAX_LAMPS);
    slots.assign(lamps);
    return { lights: lights.length, lamps: slots.all.length, omitted, particles: particles.count };
  });
  const most = (key: keyof (typeof frames)[0]): number => Math.max(...frames.map((frame) => frame[key]));
  expect([most('lights'), most('omitted')]).toEqual([200, 0]);
  expect(most('lamps')).toBeLessThanOrEqual(MAX_LAMPS);
  expect(most('particles')).toBeLessThanOrEqual(MAX_FLYING + MAX_STANDING);
  expect(most('particles')).toBeGreaterThan(MAX_FLYING);
  expect(frames.at(-1)).toEqual({ lights: 0, lamps: 0, omitted: 0, particles: 0 });

  expect(crateMeshes.filter(({ parent }) => parent)).toEqual([]);
  expect(entities.group.children).toHaveLength(200);
  expect(new Set(entities.group.children.map(({ geometry }) => geometry)).size).toBe(1);
});
