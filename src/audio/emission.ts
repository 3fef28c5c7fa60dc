import type { SoundSpec } from '../content/art/sounds.ts';
import type { Entity } from '../ecs/index.ts';
import type { Observed } from '../game/observed.ts';
import { distance, type Vec } from '../space/vector.ts';
import { heardLoudness, unplacedMix, type Ear } from './ear.ts';
import type { Mix } from './output.ts';
import { route, type Route } from './route.ts';

/** dB below full scale. Anything fainter is not worth a voice. */
export const FAINTEST = -66;

/** A sound that an entity is making, and its way to the ear. */
export class Emission {
  /** None for the player's own sounds, which are not panned. */
  private way: Route | undefined;

  constructor(
    readonly key: string,
    readonly sound: SoundSpec,
    readonly maker: Entity,
    readonly volume: number,
  ) {}

  /** Finds its way afresh. This is the costly part, so it is not done every frame. */
  trace({ space, player }: Observed, ear: Vec, source: Vec): void {
    if (this.maker === player && space.world.exists(player)) return;
    const length = distance(ear, source);
    this.way =
      length < this.sound.reach
        ? route(space, ear, source, this.maker)
        : { position: source, length, loss: 0, muffle: 0 };
  }

  mix(ear: Ear): Mix {
    return this.way ? ear.mix(this.sound, this.volume, this.way) : unplacedMix(this.sound, this.volume);
  }

  loudness(ear: Ear): number {
    return heardLoudness(this.sound, this.mix(ear));
  }
}
