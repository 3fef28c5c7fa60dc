import type { AmbienceSpec, SoundSpec } from '../../content/art/sounds.ts';
import { Helpless } from '../../game/core/character.ts';
import { alertLevel } from '../../game/senses/alert.ts';
import { Alert } from '../../game/senses/properties.ts';
import { approach } from '../../space/math/scalar.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import { closestInAperture } from '../../space/terrain/portal.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { PlayOptions, Voice } from './audio-output.ts';
import { isMusicAmbience } from './faders.ts';
import type { PlaybackContext } from './playback-context.ts';

const MAX_AMBIENT_VOICES = 8;
/** Seconds that an ambient sound takes to fade from silence to full volume. */
const FADE_SECONDS = 1.5;
/** The volume of outdoor sound just inside an opening, and the distance in metres over which it fades out. */
const OUTDOOR_LEAK = { volume: 0.35, reach: 6 };

interface AmbientSound {
  readonly key: string;
  readonly sound: SoundSpec;
  readonly ambience: AmbienceSpec;
  readonly isMusic: boolean;
  voice: Voice | undefined;
  volume: number;
  /** Seconds until the sound next plays, if it is not a loop. */
  wait: number;
}

const randomDelay = ([min, max]: readonly [number, number]): number => min + Math.random() * (max - min);

/** The ambience slot that a room's `tone` or `music` overrides. */
const ROOM_SLOTS = { tone: 'room', music: 'music' } as const;
const UNCONDITIONAL: AmbienceSpec = { where: 'everywhere' };

/** Plays the sounds whose recipes have `ambience`, and those that the listener's room names. */
export class Ambience {
  private readonly ambients: readonly AmbientSound[];

  constructor(private readonly context: PlaybackContext) {
    const rooms = context.game.space.terrain.rooms.all;
    const named = new Set(rooms.flatMap(({ tone, music }) => [tone, music]));
    // The order is reversed so that a level's own sounds, which load last, take a slot before the stock ones.
    this.ambients = [...context.sounds].toReversed().flatMap(([key, sound]) => {
      const { ambience = UNCONDITIONAL } = sound;
      if (!sound.ambience && !named.has(key)) return [];
      const isMusic = isMusicAmbience(ambience) || rooms.some(({ music }) => music === key);
      return {
        key,
        sound,
        ambience,
        isMusic,
        voice: undefined,
        volume: 0,
        wait: randomDelay(ambience.every ?? [0, 0]) / 2,
      };
    });
  }

  advance(seconds: number, room: Room, position: Vec): void {
    const strengths = {
      indoors: room.sky ? 0 : 1,
      outdoors: this.strengthHeard(room, position, ({ sky }) => Number(sky)),
      rain: this.strengthHeard(room, position, ({ sky, rain }) => (sky ? rain : 0)),
      everywhere: 1,
    };
    const highestAlert = this.highestAlert();
    const slots = new Set<string>(
      (['tone', 'music'] as const).filter((key) => room[key] !== undefined).map((key) => ROOM_SLOTS[key]),
    );
    for (const ambient of this.ambients) {
      const { key, sound } = ambient;
      const { where, styles, alert: [min, max] = [0, Infinity], slot = key } = ambient.ambience;
      const fits =
        strengths[where] > 0 && (styles?.includes(room.style) ?? true) && highestAlert >= min && highestAlert <= max;
      const chosen = sound.ambience && fits && !slots.has(slot) && slots.size < MAX_AMBIENT_VOICES;
      if (chosen) slots.add(slot);
      const wanted = key === room.tone || key === room.music ? 1 : chosen ? strengths[where] : 0;
      ambient.volume = approach(ambient.volume, wanted, seconds / FADE_SECONDS);
      this.updateVoice(ambient, seconds);
    }
  }

  stop(): void {
    for (const ambient of this.ambients) {
      ambient.voice?.stop();
      ambient.voice = undefined;
    }
  }

  private updateVoice(ambient: AmbientSound, seconds: number): void {
    const { key, sound, ambience, isMusic, volume } = ambient;
    const { output, variationPicker, listener } = this.context;
    const mix = listener.unpannedMix(sound, volume);
    if (volume === 0) ambient.voice?.stop();
    if (ambient.voice?.ended) ambient.voice = undefined;
    if (ambient.voice) return ambient.voice.adjust(mix);
    if (volume === 0) return;
    ambient.wait -= seconds;
    if (ambient.wait > 0) return;
    const loop = !ambience.every;
    const options: PlayOptions = {
      take: variationPicker.next(key, sound.variations),
      loop,
      randomStart: loop && !isMusic,
      rate: 1,
    };
    ambient.voice = output.start(key, options, mix);
    ambient.wait = randomDelay(ambience.every ?? [0, 0]);
  }

  private highestAlert(): number {
    const { world } = this.context.game;
    return Math.max(0, ...world.all(Alert).map((each) => (world.has(each, Helpless) ? 0 : alertLevel(world, each))));
  }

  /** The strength of a room's sky or rain at the listener: full inside that room, and faint near an opening to it. */
  private strengthHeard(room: Room, position: Vec, strengthOf: (room: Room) => number): number {
    if (strengthOf(room) > 0) return strengthOf(room);
    const { rooms } = this.context.game.space.terrain;
    // A doorway or a window is itself a room, so the sky may be two portals away.
    const openings = rooms
      .portalsOf(room)
      .flatMap((portal) => portal.rooms)
      .flatMap((near) => rooms.portalsOf(near))
      .map(
        (portal) =>
          Math.max(...portal.rooms.map(strengthOf)) *
          (1 - distance(position, closestInAperture(portal, position)) / OUTDOOR_LEAK.reach),
      );
    return OUTDOOR_LEAK.volume * Math.max(0, ...openings);
  }
}
