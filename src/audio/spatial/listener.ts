import type { SoundSpec } from '../../content/art/sounds.ts';
import { ZERO, cross, dot, heading, length, normalise, subtract, vec, type Vec } from '../../space/math/vector.ts';
import type { Mix } from '../playback/output.ts';
import { toDecibels, toGain } from '../synth/signal.ts';
import type { Route } from './route.ts';

/** Metres within which a sound is at its full loudness. */
const NEAR = 2;
/** In the open it would be 1. Walls hold sound in, and a guard must be heard before he is met. */
const FALL_OFF = 0.8;
/** Hz. */
const CLEAR = 16_000;
const MUFFLED = 450;
/** Metres of air that halve the cutoff. */
const AIR = 30;
/** What water leaves of a sound: a gain, and a cutoff in Hz. */
const UNDER_WATER = { gain: 0.55, cutoff: 380 };
const AHEAD = vec(0, 0, -1);

/** The mix of a sound that is not in the world, such as a sting. */
export function unplacedMix(sound: SoundSpec, volume: number): Mix {
  return { gain: volume, send: volume * sound.echo, cutoff: CLEAR, direction: undefined };
}

/** dB below full scale. It ranks voices when there are too many. */
export const heardLoudness = (sound: SoundSpec, { gain }: Mix): number => sound.loudness + toDecibels(gain);

/** Where the listener is, and what a route sounds like from there. */
export class Listener {
  /** None until the listener has been placed. */
  position: Vec | undefined;
  submerged = false;
  private forward = AHEAD;
  private right = vec(1, 0, 0);

  place(position: Vec, yaw: number, pitch: number): void {
    this.position = position;
    this.forward = heading(yaw, pitch);
    this.right = heading(yaw - 90);
  }

  mix(sound: SoundSpec, volume: number, route: Route): Mix {
    const spread = (NEAR / Math.max(NEAR, route.length)) ** FALL_OFF;
    const fade = Math.max(0, 1 - (route.length / sound.reach) ** 3);
    const arriving = volume * fade * toGain(-route.loss);
    return this.drown({
      gain: arriving * spread,
      // The echo fills the room, so it falls more slowly. That is how the ear judges distance.
      send: arriving * Math.sqrt(spread) * sound.echo,
      cutoff: Math.min(CLEAR * (MUFFLED / CLEAR) ** route.muffle, CLEAR / (1 + route.length / AIR)),
      direction: this.directionOf(route.position),
    });
  }

  /** The mix of a sound of the world that has no place: the player's own, or a background. */
  surrounding(sound: SoundSpec, volume: number): Mix {
    return this.drown(unplacedMix(sound, volume));
  }

  private drown(mix: Mix): Mix {
    if (!this.submerged) return mix;
    const { gain, cutoff } = UNDER_WATER;
    return { ...mix, gain: mix.gain * gain, send: mix.send * gain, cutoff: Math.min(mix.cutoff, cutoff) };
  }

  private directionOf(point: Vec): Vec {
    const way = subtract(point, this.position ?? ZERO);
    if (length(way) < 0.01) return AHEAD;
    const up = cross(this.right, this.forward);
    return normalise(vec(dot(way, this.right), dot(way, up), -dot(way, this.forward)));
  }
}
