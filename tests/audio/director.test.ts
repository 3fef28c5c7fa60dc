import { expect, test } from 'vitest';
import { AudioDirector, RETRACE_TICKS } from '../../src/audio/playback/audio-director.ts';
import type { Acoustics, AudioOutput, Mix, PlayOptions, Voice } from '../../src/audio/playback/audio-output.ts';
import { MAX_CUE_VOICES } from '../../src/audio/playback/cue-player.ts';
import { MAX_LOOP_VOICES } from '../../src/audio/playback/loop-player.ts';
import { acousticsOf } from '../../src/audio/spatial/acoustics.ts';
import { reverbWeights } from '../../src/audio/spatial/reverb.ts';
import { hashWorld } from '../../src/ecs/index.ts';
import { Hum } from '../../src/game/core/presentation.ts';
import { Breath } from '../../src/game/locomotion/properties.ts';
import { Alert } from '../../src/game/senses/properties.ts';
import { vec } from '../../src/space/math/vector.ts';
import { extrudeBox } from '../../src/space/terrain/room.ts';
import { Barrier, place } from '../../src/space/placement.ts';
import { startGame } from '../view/start-game.ts';
import { EARS, House } from './house.ts';
import { schema } from './stock.ts';

class FakeVoice implements Voice {
  ended = false;
  constructor(
    readonly key: string,
    readonly playing: PlayOptions,
    public mix: Mix,
  ) {}
  adjust(mix: Mix): void {
    this.mix = mix;
  }
  stop(): void {
    this.ended = true;
  }
}

class FakeOutput implements AudioOutput {
  readonly all: FakeVoice[] = [];
  acoustics: Acoustics | undefined;
  get live(): FakeVoice[] {
    return this.all.filter(({ ended }) => !ended);
  }
  get keys(): string[] {
    return this.live.map(({ key }) => key).toSorted();
  }
  async load(): Promise<void> {}
  start(key: string, playing: PlayOptions, mix: Mix): Voice {
    const voice = new FakeVoice(key, playing, mix);
    this.all.push(voice);
    return voice;
  }
  setAcoustics(acoustics: Acoustics): void {
    this.acoustics = acoustics;
  }
  dispose(): void {}
}

const SOUNDS = { step: { variations: 3 }, crackle: { loop: true }, cry: { spoken: true } };

function setUp(written: Record<string, object> = SOUNDS) {
  const sounds = Object.entries(written).map(
    ([key, own]) => [key, schema.parse({ length: 1, reach: 40, layers: [{ source: 'noise' }], ...own })] as const,
  );
  const house = new House();
  const output = new FakeOutput();
  const director = new AudioDirector(house.game, { sounds: new Map(sounds), materials: new Map() }, output);
  director.setListener(EARS.hall, 0, 0);
  return { house, output, director, tick: (count = RETRACE_TICKS) => house.tick(director, count) };
}

test('a sound is panned relative to the head, and moves as the head turns', () => {
  const { house, output, director, tick } = setUp();
  house.cue('step', vec(-3, 1.5, 0));
  tick();
  expect(output.all[0].mix.direction?.x).toBeCloseTo(-1);
  director.setListener(EARS.hall, 90, 0);
  expect(output.all[0].mix.direction?.z).toBeCloseTo(-1);
  director.setListener(EARS.hall, 90, 30);
  expect(output.all[0].mix.direction?.y).toBeCloseTo(-0.5);
});

test("the player's own sounds are not panned", () => {
  const { house, output, tick } = setUp();
  house.cue('step', vec(1, 0, 0), house.game.player);
  tick();
  expect(output.all[0].mix).toMatchObject({ gain: 1, direction: undefined });
});

test('a sound fades with distance, and takes no voice beyond its reach', () => {
  const { house, output, tick } = setUp({ step: { reach: 16 } });
  for (const x of [1, 8, 17]) house.cue('step', vec(x, 1.5, 0));
  tick();
  expect(output.all.map(({ mix }) => mix.gain.toFixed(2))).toEqual(['1.00', '0.29']);
});

function listenFrom(position = EARS.closet) {
  const { house, output, director, tick } = setUp();
  director.setListener(position, 0, 0);
  const hear = (...cue: Parameters<House['cue']>): Mix => {
    house.cue(...cue);
    tick();
    return output.all[output.all.length - 1]?.mix;
  };
  return { house, director, hear };
}

const decibels = (a: Mix, b: Mix): number => 20 * Math.log10(a.gain / b.gain);

test('a shut door costs 10 dB and muffles a sound, an open one costs 1, and a door does not block its own sound', () => {
  const { house, hear } = listenFrom();
  const shut = hear('step', vec(0, -0.005, -8));
  const own = hear('step', vec(0, -0.005, -8), house.door);
  house.world.set(house.door, Barrier.shut, false);
  const open = hear('step', vec(0, -0.005, -8));
  expect(decibels(shut, own)).toBeCloseTo(-10);
  expect(decibels(open, own)).toBeCloseTo(-1);
  expect(open.cutoff).toBeGreaterThan(10_000);
  expect(shut.cutoff).toBeLessThan(1500);
});

test('a listener who is pressed to a shut door loses only 2 dB', () => {
  const { house, hear } = listenFrom(vec(0, 1.5, -10.6));
  const pressed = hear('step', vec(0, 1.5, -8));
  expect(decibels(pressed, hear('step', vec(0, 1.5, -8), house.door))).toBeCloseTo(-2);
  expect(pressed.cutoff).toBeGreaterThan(9000);
});

test('a sound comes from the doorway, and is attenuated by the length of its path', () => {
  const { house, hear } = listenFrom(vec(-1.8, 1.5, -11));
  house.world.destroy(house.door);
  // It is 4.4 m off to the left, and 7.7 m by the doorway on the right.
  const round = hear('step', vec(-6, 1.5, -9.6));
  expect(round.direction?.x).toBeGreaterThan(0.9);
  expect(round.gain).toBeCloseTo((2 / 7.7) ** 0.8, 2);
});

test('a sound with no path to the listener is not played', () => {
  expect(listenFrom().hear('step', vec(4.5, 1.5, -12))).toBeUndefined();
});

test('under water every sound is muffled, including those of the player', () => {
  const { house, hear } = listenFrom(EARS.hall);
  house.world.add(house.game.player, Breath, { under: true });
  expect(hear('step', vec(1, 1.5, 0))).toMatchObject({ gain: expect.closeTo(0.55), cutoff: 380 });
  expect(hear('step', vec(0, 0, 0), house.game.player)).toMatchObject({ gain: 0.55, cutoff: 380 });
  house.world.set(house.game.player, Breath.under, false);
  expect(hear('step', vec(1, 1.5, 0)).cutoff).toBeGreaterThan(15_000);
});

test('a carpet and wooden walls shorten and soften the reverb', () => {
  const materials = new Map(Object.entries({ carpet: { absorption: 0.6 }, wood: { absorption: 0.24 } }));
  const box = { min: vec(0, 0, 0), max: vec(8, 3, 8) };
  const stone = { id: '', ...extrudeBox(box), sky: false, ambient: 0, style: '', floor: '', walls: '', ceiling: '' };
  expect(acousticsOf(stone, materials)).toEqual({ decay: expect.closeTo(1.06), wet: expect.closeTo(0.326) });
  expect(acousticsOf({ ...stone, floor: 'carpet', walls: 'wood' }, materials)).toEqual({
    decay: expect.closeTo(0.44),
    wet: expect.closeTo(0.171),
  });
});

test('no variation is played twice running', () => {
  const { output, director } = setUp();
  for (let n = 0; n < 100; n++) director.play('step');
  const takes = output.all.map(({ playing }) => playing.take);
  expect(new Set(takes)).toEqual(new Set([0, 1, 2]));
  expect(takes.filter((take, n) => take === takes[n - 1])).toEqual([]);
});

test('when the voices run out, a near sound displaces a far one, and not the other way', () => {
  const { house, output, tick } = setUp();
  for (const x of [...Array<number>(MAX_CUE_VOICES).fill(8), 1, 19]) {
    house.cue('step', vec(x, 1.5, 0));
    tick(1);
  }
  expect(output.live).toHaveLength(MAX_CUE_VOICES);
  expect(output.all).toHaveLength(MAX_CUE_VOICES + 1);
  expect(output.all[MAX_CUE_VOICES].mix.gain).toBeCloseTo(1);
});

test('a speaker keeps one pitch and says one thing at a time, and the sound follows the speaker', () => {
  const { house, output, tick } = setUp();
  const at = vec(3, 1.5, 0);
  const guard = house.put(at);
  for (const speaker of [guard, guard, house.put(at)]) {
    house.cue('cry', at, speaker);
    tick();
  }
  const [first, second, other] = output.all;
  expect([first.ended, second.ended, other.ended]).toEqual([true, false, false]);
  expect(second.playing.rate).toBe(first.playing.rate);
  expect(other.playing.rate).not.toBe(first.playing.rate);
  place(house.world, guard, vec(-3, 1.5, 0));
  tick();
  expect(second.mix.direction?.x).toBeCloseTo(-1);
});

test('a loop plays while its Hum is on, its entity lives and the game runs', () => {
  const { house, output, director, tick } = setUp();
  const torch = house.humming('crackle', vec(2, 2, 0));
  const after = (change: () => void): string[] => {
    change();
    tick();
    return output.keys;
  };
  expect(after(tick)).toEqual(['crackle']);
  expect(output.all).toHaveLength(1);
  expect(after(() => house.world.set(torch, Hum.on, false))).toEqual([]);
  expect(after(() => house.world.add(torch, Hum, { on: true, sound: 'step' }))).toEqual(['step']);
  expect(after(() => director.setPaused(true))).toEqual([]);
  expect(after(() => director.setPaused(false))).toEqual(['step']);
  expect(after(() => house.world.destroy(torch))).toEqual([]);
});

test('overlays loop their sounds beside a Hum, each for as long as its state lasts', async () => {
  const { game, art, act } = await startGame({
    entities: { crate: { is: 'Crate', at: [0, 0, -2], with: ['Burning', 'Charged', 'Powered'] } },
  });
  const output = new FakeOutput();
  const director = new AudioDirector(game, art, output);
  director.setListener(vec(0, 1.5, 0), 0, 0);
  const loopsAfter = (...effects: object[]): string[] => {
    act(RETRACE_TICKS + 1, effects, () => director.afterTick());
    return output.keys.filter((key) => key.endsWith('Loop')).toSorted();
  };
  expect(loopsAfter()).toEqual(['crackleLoop', 'fireLoop', 'generatorLoop']);
  expect(loopsAfter({ do: 'remove', target: 'crate', meta: 'Charged' })).toEqual(['fireLoop', 'generatorLoop']);
  expect(loopsAfter({ do: 'destroy', target: 'crate' })).toEqual([]);
});

test('running liquid sounds as large as its flow, from where it lands, and is silent at rest', async () => {
  const { game, art, act } = await startGame({
    rooms: { well: { min: [0, 0, 0], max: [3, 4, 1] } },
    solids: { ledge: { min: [0, 0, 0], max: [1, 2, 1] } },
  });
  const output = new FakeOutput();
  const director = new AudioDirector(game, art, output);
  director.setListener(vec(2.8, 1.5, 0.5), 0, 0);
  const loopsAfter = (seconds, litres = 0) => {
    const effects = litres > 0 ? [{ do: 'pour', type: 'WaterPuddle', litres, at: [0.5, 3, 0.5] }] : [];
    act(60 * seconds, effects, () => director.afterTick());
    return output.keys.filter((key) => key.endsWith('Loop'));
  };
  expect(loopsAfter(0.5, 4)).toEqual(['trickleLoop']);
  expect(output.live.find(({ key }) => key === 'trickleLoop').mix.direction.x).toBeLessThan(-0.5);
  expect(loopsAfter(0.3, 600)).toEqual(expect.arrayContaining(['rushLoop', 'waterfallLoop']));
  expect(loopsAfter(25)).toEqual([]);
});

test('of many loops the nearest play, and the World is left as it was', () => {
  const { house, output, tick } = setUp();
  for (let x = 19; x > 2; x--) house.humming('crackle', vec(x % 2 ? x : -x, 1.5, 0));
  const before = hashWorld(house.world);
  tick();
  expect(output.live).toHaveLength(MAX_LOOP_VOICES);
  expect(Math.min(...output.live.map(({ mix }) => mix.gain))).toBeCloseTo(0.27, 2);
  expect(hashWorld(house.world)).toBe(before);
});

test('the reverb is long in a hall, short in a closet and faint under the sky', () => {
  const { output, director, tick } = setUp();
  const [hall, closet, yard] = Object.values(EARS).map((position) => {
    director.setListener(position, 0, 0);
    tick();
    return output.acoustics;
  });
  expect(hall?.decay).toBe(3);
  expect(closet?.decay).toBeCloseTo(0.63, 2);
  expect(yard?.wet).toBe(0.08);
  expect([0.3, 1.1, 3].map(reverbWeights)).toEqual([
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ]);
});

test('ambience follows the room, and the last recipe that fits a slot takes it', () => {
  const { output, director, tick } = setUp({
    tone: { ambience: { where: 'indoors', slot: 'room' } },
    drips: { ambience: { where: 'indoors', slot: 'room', styles: ['closet'] } },
    gusts: { ambience: { where: 'outdoors' } },
    owl: { ambience: { where: 'outdoors', every: [20, 20] } },
  });
  const heardAt = (position = EARS.hall, seconds = 2): string[] => {
    director.setListener(position, 0, 0);
    tick(seconds * 60);
    return output.keys;
  };
  expect(heardAt(EARS.hall)).toEqual(['tone']);
  expect(heardAt(EARS.closet)).toEqual(['drips']);
  expect(heardAt(vec(0, 1.5, 9))).toEqual(['gusts', 'tone']);
  expect(heardAt(EARS.yard)).toEqual(['gusts']);
  expect(heardAt(EARS.yard, 7)).toEqual(['gusts', 'owl']);
});

test("a room's own tone and music take their slots, rain is heard where it falls, and the score follows the alert", () => {
  const { output, director, tick, house } = setUp({
    tone: { ambience: { where: 'indoors', slot: 'room' } },
    calm: { ambience: { where: 'everywhere', slot: 'music', alert: [0, 1] } },
    chase: { ambience: { where: 'everywhere', slot: 'music', alert: [3, 4] } },
    patter: { ambience: { where: 'rain' } },
    hymn: {},
  });
  const heardAt = (position): string[] => {
    director.setListener(position, 0, 0);
    tick(120);
    return output.keys;
  };
  expect(heardAt(EARS.hall)).toEqual(['calm', 'tone']);
  expect(heardAt(vec(42, 1.5, 2))).toEqual(['hymn']);
  expect(heardAt(vec(52, 1.5, 2))).toEqual(['calm', 'patter']);
  house.world.set(house.put(vec(0, 0, 0)), Alert.meter, 3);
  expect(heardAt(EARS.yard)).toEqual(['chase']);
});

test('music starts at its beginning, and other loops at a random point', () => {
  const { output, director, tick, house } = setUp({
    crackle: { loop: true },
    tone: { ambience: { where: 'indoors', slot: 'room' } },
    calm: { ambience: { where: 'everywhere', slot: 'music' } },
    hymn: {},
    theme: {},
  });
  house.humming('crackle', vec(2, 1.5, 0));
  director.playLoop('theme');
  tick(120);
  director.setListener(vec(42, 1.5, 2), 0, 0);
  tick(120);
  const starts = Object.fromEntries(output.all.map(({ key, playing }) => [key, playing.randomStart ?? false]));
  expect(starts).toEqual({ crackle: true, tone: true, calm: false, hymn: false, theme: false });
});
