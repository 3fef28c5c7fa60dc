import type { SoundSpec } from '../../content/art/sounds.ts';
import type { Entity } from '../../ecs/index.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Mix } from '../playback/output.ts';
import type { Stage } from '../playback/stage.ts';
import { heardLoudness, type Listener } from './listener.ts';
import type { Route } from './route.ts';

/** The loudness, in dB relative to full scale, below which a sound does not get a voice. */
export const FAINTEST = -66;

/** A sound that an entity is making, with its route to the listener. */
export class Emission {
  /** Undefined for the player's own sounds, which are not panned. */
  private route: Route | undefined;

  constructor(
    readonly key: string,
    readonly sound: SoundSpec,
    readonly maker: Entity,
    readonly volume: number,
  ) {}

  /** Recomputes the route. This is expensive, so it runs every few ticks and not every frame. */
  trace({ game: { world, player }, routes }: Stage, source: Vec): void {
    if (this.maker === player && world.exists(player)) return;
    this.route = routes.from(source, this.maker, this.sound.reach);
  }

  mix(listener: Listener): Mix {
    return this.route
      ? listener.mix(this.sound, this.volume, this.route)
      : listener.surrounding(this.sound, this.volume);
  }

  loudness(listener: Listener): number {
    return heardLoudness(this.sound, this.mix(listener));
  }
}
