import type { AmbienceSpec, SoundSpec } from '../../content/art/sounds.ts';
import { Helpless } from '../../game/core/character.ts';
import { alertLevel } from '../../game/senses/alert.ts';
import { Alert } from '../../game/senses/properties.ts';
import { nearestIn } from '../../space/math/box.ts';
import { approach } from '../../space/math/scalar.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/rooms.ts';
import { isScore } from './faders.ts';
import type { Voice } from './output.ts';
import type { Stage } from './stage.ts';

const MAX_BACKGROUNDS = 8;
/** Seconds from silence to full strength. */
const FADE = 1.5;
/** How much of the outdoors is heard just inside an opening, and for how many metres any is. */
const DRAUGHT = { volume: 0.35, reach: 6 };

interface Background {
  readonly key: string;
  readonly sound: SoundSpec;
  readonly ambience: AmbienceSpec;
  readonly isMusic: boolean;
  voice: Voice | undefined;
  volume: number;
  /** Seconds until it next plays, if it is not a loop. */
  wait: number;
}

const waitFor = ([least, most]: readonly [number, number]): number => least + Math.random() * (most - least);

/** The slot that each of these keys of a room takes over. */
const OWN_SLOTS = { tone: 'room', music: 'music' } as const;
const UNCONDITIONAL: AmbienceSpec = { where: 'everywhere' };

/** Plays the sounds whose recipes have `ambience`, and those that the listener's room names. */
export class Ambience {
  private readonly backgrounds: readonly Background[];

  constructor(private readonly stage: Stage) {
    const rooms = stage.game.space.terrain.rooms.all;
    const named = new Set(rooms.flatMap(({ tone, music }) => [tone, music]));
    // The latest come first, so that a level's own take a slot from the stock ones.
    this.backgrounds = [...stage.sounds].toReversed().flatMap(([key, sound]) => {
      const { ambience = UNCONDITIONAL } = sound;
      if (!sound.ambience && !named.has(key)) return [];
      const isMusic = isScore(ambience) || rooms.some(({ music }) => music === key);
      return {
        key,
        sound,
        ambience,
        isMusic,
        voice: undefined,
        volume: 0,
        wait: waitFor(ambience.every ?? [0, 0]) / 2,
      };
    });
  }

  advance(seconds: number, room: Room, ear: Vec): void {
    const strengths = {
      indoors: room.sky ? 0 : 1,
      outdoors: this.carried(room, ear, ({ sky }) => Number(sky)),
      rain: this.carried(room, ear, ({ sky, rain }) => (sky ? rain : 0)),
      everywhere: 1,
    };
    const danger = this.danger();
    const slots = new Set<string>(
      (['tone', 'music'] as const).filter((key) => room[key] !== undefined).map((key) => OWN_SLOTS[key]),
    );
    for (const background of this.backgrounds) {
      const { key, sound } = background;
      const { where, styles, alert: [least, most] = [0, Infinity], slot = key } = background.ambience;
      const fits = strengths[where] > 0 && (styles?.includes(room.style) ?? true) && danger >= least && danger <= most;
      const chosen = sound.ambience && fits && !slots.has(slot) && slots.size < MAX_BACKGROUNDS;
      if (chosen) slots.add(slot);
      const wanted = key === room.tone || key === room.music ? 1 : chosen ? strengths[where] : 0;
      background.volume = approach(background.volume, wanted, seconds / FADE);
      this.keepUp(background, seconds);
    }
  }

  stop(): void {
    for (const background of this.backgrounds) {
      background.voice?.stop();
      background.voice = undefined;
    }
  }

  private keepUp(background: Background, seconds: number): void {
    const { key, sound, ambience, isMusic, volume } = background;
    const { output, takes, ear } = this.stage;
    const mix = ear.surrounding(sound, volume);
    if (volume === 0) background.voice?.stop();
    if (background.voice?.ended) background.voice = undefined;
    if (background.voice) return background.voice.adjust(mix);
    if (volume === 0) return;
    background.wait -= seconds;
    if (background.wait > 0) return;
    const loop = !ambience.every;
    const playing = { take: takes.next(key, sound.variations), loop, anywhere: loop && !isMusic, rate: 1 };
    background.voice = output.start(key, playing, mix);
    background.wait = waitFor(ambience.every ?? [0, 0]);
  }

  private danger(): number {
    const { world } = this.stage.game;
    return Math.max(0, ...world.all(Alert).map((each) => (world.has(each, Helpless) ? 0 : alertLevel(world, each))));
  }

  /** How strongly something of a room is heard: in it, or faintly through an opening to it. */
  private carried(room: Room, ear: Vec, strengthOf: (room: Room) => number): number {
    if (strengthOf(room) > 0) return strengthOf(room);
    const { rooms } = this.stage.game.space.terrain;
    // A doorway or a window is itself a room, so the sky may be two portals off.
    const openings = rooms
      .portalsOf(room)
      .flatMap((portal) => portal.rooms)
      .flatMap((near) => rooms.portalsOf(near))
      .map(
        (portal) =>
          Math.max(...portal.rooms.map(strengthOf)) * (1 - distance(ear, nearestIn(portal.box, ear)) / DRAUGHT.reach),
      );
    return DRAUGHT.volume * Math.max(0, ...openings);
  }
}
