import { Color, Texture, type Data3DTexture, type Mesh } from 'three';
import { expect, test } from 'vitest';
import { loopsOf } from '../../src/audio/playback/loops.ts';
import { captureState, restoreGame } from '../../src/content/save/state.ts';
import { falloff, lightAt } from '../../src/game/light/light-model.ts';
import { Simulation } from '../../src/game/simulation.ts';
import { UP, distance, vec } from '../../src/space/math/vector.ts';
import { TerrainChar } from '../../src/view/effects/fire/terrain-char.ts';
import { MAX_TONGUES, placeTongues } from '../../src/view/effects/fire/tongues.ts';
import { createParticle } from '../../src/view/effects/particles/particle.ts';
import { Particles } from '../../src/view/effects/particles/particles.ts';
import { ParticlePool } from '../../src/view/effects/particles/pool.ts';
import { FireLamps, MAX_FIRE_LAMPS } from '../../src/view/lighting/fire-lamps.ts';
import { readLamps } from '../../src/view/lighting/lamps.ts';
import { lightingUniforms } from '../../src/view/lighting/uniforms.ts';
import { CameraJolt } from '../../src/view/renderer/camera-jolt.ts';
import { seededRandom } from '../../src/view/util/random.ts';
import { startGame } from './start-game.ts';

/** Two rooms of quick tinder, with a wall of 0.1 m between them, and a safe place for the player. */
const LOFTS = {
  materials: { tinder: { footstep: 'stepWood', fuel: 3, flameSpeed: 0 } },
  rooms: {
    loft: { min: [0, 0, 0], max: [6, 3, 6], floor: 'tinder', walls: 'tinder' },
    next: { min: [6.1, 0, 0], max: [9, 3, 6], floor: 'tinder', walls: 'tinder' },
    safe: { min: [20, 0, 0], max: [22, 3, 2] },
  },
  entities: { start: { is: 'PlayerStart', at: [21, 0, 1] } },
};
const { art: stock } = await startGame(LOFTS);
const kindle = (at: number[], radius: number) => ({ do: 'kindle', target: '$player', at, radius });

/** Reads the blackness and the glow of the voxel at a point, by the hash table as the shader does. */
function voxelAt({ image: { data, width } }: Data3DTexture, ...point: number[]): number[] {
  const [x, y, z] = point.map((metres) => Math.floor(metres * 4));
  const key = ((x >> 3) & 255) | (((z >> 3) & 255) << 8) | (((y >> 3) & 31) << 16);
  const words = new Uint32Array(data.buffer);
  const entry = words.slice(0, width * 56).find((word, at) => at % width < 56 && word > 0 && (word & 0x1fffff) === key);
  if (!entry) return [0, 0];
  const brick = (entry >>> 21) - 1;
  const texel = (brick % 8) * 9 + (x & 7) + width * (((brick >> 3) % 8) * 9 + (y & 7));
  const first = 4 * (texel + width * width * (1 + (brick >> 6) * 9 + (z & 7)));
  return [data[first], data[first + 1]];
}

test('char lasts and cools, stays on its side of a thin wall, and is the same after a load and a rewind', async () => {
  const { game, act } = await startGame(LOFTS);
  const watch = (watched) => {
    const uniform = { value: null };
    const char = new TerrainChar(watched, uniform, []);
    return (...point: number[]) => {
      char.update(true);
      return voxelAt(uniform.value, ...point);
    };
  };
  const [read, start] = [watch(game), game.moment()];
  act(100, [kindle([5.5, 0.3, 3], 1.2)]);
  const [black, glow] = read(5.6, 0.2, 3);
  expect(Math.min(black, glow)).toBeGreaterThan(120);
  expect([read(6.15, 0.2, 3), read(6.3, 0.6, 3), read(2, 0.2, 3)].flat()).toEqual([0, 0, 0, 0, 0, 0]);

  act(150);
  const [warm, moment] = [read(5.6, 0.2, 3), game.moment()];
  expect(warm[1]).toBeGreaterThan(0);
  const loaded = new Simulation(game.level);
  restoreGame(loaded, captureState(game));
  expect(watch(loaded)(5.6, 0.2, 3)).toEqual(warm);
  act(46 * 60);
  expect(read(5.6, 0.2, 3)).toEqual([warm[0], 0]);
  game.goTo(moment);
  expect(read(5.6, 0.2, 3)).toEqual(warm);
  game.goTo(start);
  expect(read(5.6, 0.2, 3)).toEqual([0, 0]);
});

test('a larger fire has more flames, more light and a roar, in two voices', async () => {
  const fireOf = async (radius: number) => {
    const { game, art, act } = await startGame(LOFTS);
    act(60, [kindle([3.25, 0, 3.25], radius)]);
    const particles = new Particles(game, art, lightingUniforms(), new Texture());
    particles.update(1, 0, vec(1, 1, 1), new Set(game.space.terrain.rooms.all));
    const tongues = (particles.flames.mesh as Mesh).geometry['instanceCount'];
    const loops = Object.fromEntries(loopsOf(game, art.sounds, vec(1, 1, 1)).map(({ key, volume }) => [key, volume]));
    return { tongues, loops, light: lightAt(game.space, vec(3, 2.5, 3)) };
  };
  const [small, large] = [await fireOf(0.2), await fireOf(2.5)];
  expect(small.tongues).toBeGreaterThan(0);
  expect(large.tongues).toBeGreaterThan(10 * small.tongues);
  expect(large.light).toBeGreaterThan(2 * small.light);
  expect(Object.keys(small.loops)).toEqual(['timberLoop']);
  expect(small.loops.timberLoop).toBeLessThan(1);
  expect(large.loops).toEqual({ timberLoop: 1, fireRoar: expect.closeTo(0.7, 0) });
});

test('flames are taller at the heart of a fire, stop at the ceiling, and are bounded in number', () => {
  const { layers } = stock.particles.get('surfaceFlame');
  const square = (tiles: number, headroom = 9) =>
    Array.from({ length: tiles * tiles }, (_, key) => {
      const at = vec((key % tiles) / 2 + 0.25, 0, Math.floor(key / tiles) / 2 + 0.25);
      return { key, at, normal: UP, side: 0.5, headroom, vigour: 1, layers: layers.slice(0, 1) };
    });
  const meanLength = (tongues) => tongues.reduce((sum, { length }) => sum + length, 0) / tongues.length;
  const eye = vec(2, 1, 2);
  const tongues = placeTongues(square(8), eye);
  const heart = tongues.filter(({ bed }) => distance(bed.at, vec(2, 0, 2)) < 1);
  expect(meanLength(heart)).toBeGreaterThan(1.4 * meanLength(tongues.filter(({ bed }) => bed.at.x < 0.5)));
  expect(Math.max(...placeTongues(square(8, 0.5), eye).map(({ length }) => length))).toBeLessThan(0.75);
  const vast = placeTongues(square(90), eye);
  expect(vast.length).toBeLessThanOrEqual(MAX_TONGUES);
  expect(Math.max(...vast.map(({ root }) => root.z))).toBeGreaterThan(44);
});

test('any number of fires in a room are a few lamps, whose power is kept while fires come and go', () => {
  const firesOf = (first: number, shift: number) =>
    Array.from({ length: 100 }, (_, index) => ({
      entity: first + index,
      at: vec((index % 10) * 2 + shift, 0.5, Math.floor(index / 10) * 2),
      radius: 8,
      power: 1,
      colour: new Color(1, 1, 1),
      merges: 3,
    })) as never;
  const total = (lamps) => lamps.reduce((sum, { power }) => sum + power, 0);
  const fires = new FireLamps();
  const first = fires.update(firesOf(1, 0), Infinity);
  expect(first.length).toBeLessThanOrEqual(MAX_FIRE_LAMPS);
  expect(total(first)).toBeCloseTo(100);
  // Other entities in nearly the same places keep the lamps, and so their shadows.
  expect(fires.update(firesOf(200, 0.3), 1 / 60).map(({ at }) => at)).toEqual(first.map(({ at }) => at));
  const handing = fires.update(firesOf(400, 1), 1 / 60);
  expect(total(handing)).toBeCloseTo(100);
  expect(total(handing.filter(({ key }) => first.some((lamp) => lamp.key === key)))).toBeGreaterThan(90);
  expect(fires.update([], 5)).toEqual([]);
});

test('the merged lamps of a large fire give about the light that the gem shows', async () => {
  const loft = { min: [-14, 0, -14], max: [6, 3, 6], floor: 'tinder', ambient: 0 };
  const piles = [0.4, 1, 1.6, 2.2].map((x, index) => [
    `pile${index}`,
    { is: 'StrawPile', at: [x, 0, -11], with: ['Burning'] },
  ]);
  const entities = { ...LOFTS.entities, ...Object.fromEntries(piles) };
  const { game, act } = await startGame({ ...LOFTS, rooms: { ...LOFTS.rooms, loft }, entities });
  act(30, [kindle([-9, 0, -9], 3), kindle([-4, 0, -9], 3), kindle([-9, 0, -2], 3), kindle([-2, 0, -3], 2)]);
  const lights = readLamps(game.space);
  const lamps = new FireLamps().update(lights, Infinity);
  expect(lamps.length).toBeLessThan(lights.length);
  const errors = Array.from({ length: 400 }, (_, index) => {
    const point = vec((index % 20) - 13.5, 1, Math.floor(index / 20) - 13.5);
    const drawn = lamps.reduce(
      (sum, { at, radius, power }) => sum + power * falloff(distance(at, point), radius, 1),
      0,
    );
    return Math.abs(Math.min(1, drawn) - lightAt(game.space, point));
  });
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.03);
});

test("an explosion's debris stays in its room, settles flat, and retraces its path in a rewind", async () => {
  const { game, art } = await startGame(LOFTS);
  const layer = { ...art.particles.get('blast').layers.find(({ sprite }) => sprite === 'splinter'), vary: 0 };
  const pool = new ParticlePool(100, (from, to) => game.space.ray(from, to));
  const random = seededRandom(1);
  for (let made = 0; made < 40; made++) pool.add(createParticle(layer, vec(5.8, 0.3, 0.3), random), 0);
  const play = (ticks: number) => {
    for (let tick = 0; tick < ticks; tick++) pool.advance(1 / 60);
    return pool.live.map(({ position }) => position.clone());
  };
  const flying = play(40);
  const settled = play(300);
  expect(settled.map((at) => game.space.terrain.rooms.at(at)?.id)).toEqual(Array(40).fill('loft'));
  expect(Math.max(...settled.map(({ y }) => y))).toBeLessThan(0.03);
  expect(Math.max(...pool.live.map(({ tumble }) => Math.abs(Math.sin(tumble))))).toBeLessThan(1e-6);
  pool.rewind(40);
  expect(Math.max(...play(0).map((at, index) => at.distanceTo(flying[index])))).toBeLessThan(1e-6);
});

test('a blast jolts a near camera more than a far one, and not for long', () => {
  const game = { tick: 1, record: { cues: [{ kind: 'particles', asset: 'blast', at: vec(0, 0, 0) }] } };
  const jolt = new CameraJolt(game as never, stock);
  jolt.afterTick();
  game.tick += 2;
  expect(jolt.tiltAt(vec(2, 0, 0), 0).nod).toBeGreaterThan(2);
  expect(jolt.tiltAt(vec(30, 0, 0), 0).nod).toBeLessThan(0.2);
  game.tick += 60;
  expect(jolt.tiltAt(vec(2, 0, 0), 0)).toEqual({ nod: 0, roll: 0 });
});
