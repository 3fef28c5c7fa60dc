import type { SoundSpec } from '../../content/art/sounds.ts';
import { ZERO, cross, dot, heading, length, normalise, subtract, vec, type Vec } from '../../space/math/vector.ts';
import type { Mix } from '../playback/audio-output.ts';
import { toDecibels, toGain } from '../synth/signal.ts';
import type { SoundRoute } from './sound-router.ts';

/** The distance in metres within which a sound is at full loudness. */
const REFERENCE_DISTANCE = 2;
/**
 * The exponent of distance attenuation. In open air it would be 1, but walls hold sound in, and the player must hear a
 * guard before meeting one.
 */
const ROLLOFF = 0.8;
/** The low-pass cutoffs, in Hz, of an unobstructed sound and of a fully muffled one. */
const CLEAR_CUTOFF = 16_000;
const MUFFLED_CUTOFF = 450;
/** The distance in metres at which air absorption halves the cutoff. */
const AIR_HALVING_DISTANCE = 30;
/** The gain and the low-pass cutoff, in Hz, that apply while the listener is under water. */
const UNDER_WATER = { gain: 0.55, cutoff: 380 };
const AHEAD = vec(0, 0, -1);

/** Returns the mix of a sound that is not in the world, such as a UI sound or a sting. */
export function nonPositionalMix(sound: SoundSpec, volume: number): Mix {
  return { gain: volume, send: volume * sound.echo, cutoff: CLEAR_CUTOFF, direction: undefined };
}

/**
 * Returns a sound's loudness at the listener, in dB relative to full scale. It ranks voices when there are too many.
 */
export const heardLoudness = (sound: SoundSpec, { gain }: Mix): number => sound.loudness + toDecibels(gain);

/** The listener's position and orientation. It turns a `SoundRoute` into gain, filter cutoff and direction. */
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

  mix(sound: SoundSpec, volume: number, route: SoundRoute): Mix {
    const spread = (REFERENCE_DISTANCE / Math.max(REFERENCE_DISTANCE, route.length)) ** ROLLOFF;
    const fade = Math.max(0, 1 - (route.length / sound.reach) ** 3);
    const arriving = volume * fade * toGain(-route.loss);
    return this.applyUnderwater({
      gain: arriving * spread,
      // Reverb fills the room, so it falls off more slowly than the direct sound. That ratio is a cue to distance.
      send: arriving * Math.sqrt(spread) * sound.echo,
      cutoff: Math.min(
        CLEAR_CUTOFF * (MUFFLED_CUTOFF / CLEAR_CUTOFF) ** route.muffle,
        CLEAR_CUTOFF / (1 + route.length / AIR_HALVING_DISTANCE),
      ),
      direction: this.directionOf(route.position),
    });
  }

  /** Returns the mix of a sound that is in the world but not panned: one of the player's own, or ambience. */
  unpannedMix(sound: SoundSpec, volume: number): Mix {
    return this.applyUnderwater(nonPositionalMix(sound, volume));
  }

  private applyUnderwater(mix: Mix): Mix {
    if (!this.submerged) return mix;
    const { gain, cutoff } = UNDER_WATER;
    return { ...mix, gain: mix.gain * gain, send: mix.send * gain, cutoff: Math.min(mix.cutoff, cutoff) };
  }

  private directionOf(point: Vec): Vec {
    const offset = subtract(point, this.position ?? ZERO);
    if (length(offset) < 0.01) return AHEAD;
    const up = cross(this.right, this.forward);
    return normalise(vec(dot(offset, this.right), dot(offset, up), -dot(offset, this.forward)));
  }
}
