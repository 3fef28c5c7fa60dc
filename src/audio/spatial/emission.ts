import type { SoundSpec } from '../../content/art/sounds.ts';
import type { Entity } from '../../ecs/index.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Mix } from '../playback/output.ts';
import type { Stage } from '../playback/stage.ts';
import { heardLoudness, type Listener } from './listener.ts';
import type { Route } from './route.ts';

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
  trace({ game: { world, player }, routes }: Stage, source: Vec): void {
    if (this.maker === player && world.exists(player)) return;
    this.way = routes.from(source, this.maker, this.sound.reach);
  }

  mix(ear: Listener): Mix {
    return this.way ? ear.mix(this.sound, this.volume, this.way) : ear.surrounding(this.sound, this.volume);
  }

  loudness(ear: Listener): number {
    return heardLoudness(this.sound, this.mix(ear));
  }
}
