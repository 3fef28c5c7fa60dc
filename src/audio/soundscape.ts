import type { Art } from '../content/art/art.ts';
import type { ReadonlyGame } from '../game/core/readonly-game.ts';
import type { Vec } from '../space/math/vector.ts';
import { AudioDirector } from './playback/audio-director.ts';
import { catchAudioErrors } from './playback/audio-errors.ts';
import { Faders, type VolumeChannel } from './playback/faders.ts';
import { HowlerOutput } from './playback/howler-output.ts';

/**
 * The browser's entry point to audio: an `AudioDirector` with volume faders and howler output. Audio failures do not
 * reach the caller.
 */
export class Soundscape extends AudioDirector {
  readonly faders: Faders;

  /** @param musicKeys The sounds that the UI plays on the music channel. */
  constructor(game: ReadonlyGame, art: Art, musicKeys: readonly string[] = []) {
    const named = new Map<string, VolumeChannel>(musicKeys.map((key) => [key, 'music']));
    for (const { tone, music } of game.space.terrain.rooms.all) {
      if (tone) named.set(tone, 'ambience');
      if (music) named.set(music, 'music');
    }
    const faders = new Faders(new HowlerOutput(art.files), named);
    super(game, art, faders);
    this.faders = faders;
  }

  override afterTick(): void {
    catchAudioErrors(() => super.afterTick());
  }

  override setListener(eye: Vec, yaw: number, pitch: number): void {
    catchAudioErrors(() => super.setListener(eye, yaw, pitch));
  }
}
