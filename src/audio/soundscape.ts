import type { Art } from '../content/art/art.ts';
import type { Observed } from '../game/observed.ts';
import type { Vec } from '../space/vector.ts';
import { contain } from './contain.ts';
import { Director } from './director.ts';
import { Faders, type Channel } from './faders.ts';
import { HowlerOutput } from './howler-output.ts';

/** The sound of a running game, in a browser. No failure of it reaches the caller. */
export class Soundscape extends Director {
  readonly faders: Faders;

  /** @param tunes What the interface plays that is music. */
  constructor(game: Observed, art: Art, tunes: readonly string[] = []) {
    const named = new Map<string, Channel>(tunes.map((key) => [key, 'music']));
    for (const { tone, music } of game.space.terrain.rooms.all) {
      if (tone) named.set(tone, 'ambience');
      if (music) named.set(music, 'music');
    }
    const faders = new Faders(new HowlerOutput(art.files), named);
    super(game, art, faders);
    this.faders = faders;
  }

  override afterTick(): void {
    contain(() => super.afterTick());
  }

  override listen(eye: Vec, yaw: number, pitch: number): void {
    contain(() => super.listen(eye, yaw, pitch));
  }
}
