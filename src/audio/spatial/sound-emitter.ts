import type { SoundSpec } from '../../content/art/sounds.ts';
import type { Entity } from '../../ecs/index.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Mix } from '../playback/audio-output.ts';
import type { PlaybackContext } from '../playback/playback-context.ts';
import { heardLoudness, type Listener } from './listener.ts';
import type { SoundRoute } from './sound-router.ts';

/** The loudness, in dB relative to full scale, below which a sound does not get a voice. */
export const MIN_AUDIBLE_DB = -66;

/** A sound that an entity is making, with its route to the listener. */
export class SoundEmitter {
  /** Undefined for the player's own sounds, which are not panned. */
  private route: SoundRoute | undefined;

  constructor(
    readonly key: string,
    readonly sound: SoundSpec,
    readonly entity: Entity,
    readonly volume: number,
  ) {}

  /** Recomputes the route. This is expensive, so it runs every few ticks and not every frame. */
  trace({ game: { world, player }, router }: PlaybackContext, source: Vec): void {
    if (this.entity === player && world.exists(player)) return;
    this.route = router.routeFrom(source, this.entity, this.sound.reach);
  }

  mix(listener: Listener): Mix {
    return this.route
      ? listener.mix(this.sound, this.volume, this.route)
      : listener.unpannedMix(this.sound, this.volume);
  }

  loudness(listener: Listener): number {
    return heardLoudness(this.sound, this.mix(listener));
  }
}
