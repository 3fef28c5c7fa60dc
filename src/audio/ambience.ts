import type { AmbienceSpec, SoundSpec } from '../content/art/sounds.ts';
import { nearestIn } from '../space/box.ts';
import { approach } from '../space/maths.ts';
import type { Room } from '../space/rooms.ts';
import { distance, type Vec } from '../space/vector.ts';
import type { Voice } from './output.ts';
import type { Stage } from './stage.ts';

const MOST_BACKGROUNDS = 6;
/** Seconds from silence to full strength. */
const FADE = 1.5;
/** How much of the outdoors is heard just inside an opening, and for how many metres any is. */
const DRAUGHT = { volume: 0.35, reach: 6 };

interface Background {
  readonly key: string;
  readonly sound: SoundSpec;
  readonly ambience: AmbienceSpec;
  voice: Voice | undefined;
  volume: number;
  /** Seconds until it next plays, if it is not a loop. */
  wait: number;
}

const waitFor = ([least, most]: readonly [number, number]): number => least + Math.random() * (most - least);

/** Plays the sounds whose recipes have `ambience`, by the room that the listener is in. */
export class Ambience {
  private readonly backgrounds: readonly Background[];

  constructor(private readonly stage: Stage) {
    // The latest come first, so that a level's own take a slot from the stock ones.
    this.backgrounds = [...stage.sounds].toReversed().flatMap(([key, sound]) => {
      const { ambience } = sound;
      if (!ambience) return [];
      return { key, sound, ambience, voice: undefined, volume: 0, wait: waitFor(ambience.every ?? [0, 0]) / 2 };
    });
  }

  advance(seconds: number, room: Room, ear: Vec): void {
    const openness = this.openness(room, ear);
    const slots = new Set<string>();
    for (const background of this.backgrounds) {
      const { where, styles, slot = background.key } = background.ambience;
      const fit = { indoors: room.sky ? 0 : 1, outdoors: openness, everywhere: 1 }[where];
      const plays = fit > 0 && (styles?.includes(room.style) ?? true) && !slots.has(slot);
      const chosen = plays && slots.size < MOST_BACKGROUNDS;
      if (chosen) slots.add(slot);
      background.volume = approach(background.volume, chosen ? fit : 0, seconds / FADE);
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
    const { key, sound, ambience, volume } = background;
    const { output, takes, ear } = this.stage;
    const mix = ear.surrounding(sound, volume);
    if (volume === 0) background.voice?.stop();
    if (background.voice?.ended) background.voice = undefined;
    if (background.voice) return background.voice.adjust(mix);
    if (volume === 0) return;
    background.wait -= seconds;
    if (background.wait > 0) return;
    const playing = { take: takes.next(key, sound.variations), loop: !ambience.every, rate: 1 };
    background.voice = output.start(key, playing, mix);
    background.wait = waitFor(ambience.every ?? [0, 0]);
  }

  private openness(room: Room, ear: Vec): number {
    if (room.sky) return 1;
    const { rooms } = this.stage.game.space.terrain;
    // A doorway or a window is itself a room, so the sky may be two portals off.
    const gaps = rooms
      .portalsOf(room)
      .flatMap((portal) => portal.rooms)
      .flatMap((near) => rooms.portalsOf(near))
      .filter((portal) => portal.rooms.some(({ sky }) => sky))
      .map(({ box }) => distance(ear, nearestIn(box, ear)));
    return DRAUGHT.volume * (1 - Math.min(DRAUGHT.reach, ...gaps) / DRAUGHT.reach);
  }
}
