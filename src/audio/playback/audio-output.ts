import type { SoundSpec } from '../../content/art/sounds.ts';
import type { Vec } from '../../space/math/vector.ts';

/** The playback parameters of a voice at one moment. */
export interface Mix {
  /** The linear gain of the direct (dry) signal. */
  readonly gain: number;
  /** The linear gain of the reverb send. */
  readonly send: number;
  /** The cutoff of the low-pass filter, in Hz. */
  readonly cutoff: number;
  /** A unit vector from the head: x to the right, y up, z behind. Undefined for a sound that is not panned. */
  readonly direction: Vec | undefined;
}

export interface PlayOptions {
  readonly take: number;
  readonly loop: boolean;
  /** Start at a random point in the take, so that two torches do not crackle in unison. Music never sets this. */
  readonly randomStart?: boolean;
  /** The playback rate. 1 is the original speed and pitch. */
  readonly rate: number;
}

/** One sound that is being played. */
export interface Voice {
  readonly ended: boolean;
  /** Moves smoothly to a new mix. */
  adjust(mix: Mix): void;
  /** Fades out quickly, and ends. */
  stop(): void;
}

export interface Acoustics {
  /** The reverberation time (RT60): seconds for the reverb to fall 60 dB. */
  readonly decay: number;
  /** The linear gain of the reverb. */
  readonly wet: number;
}

/** The audio backend. The code that decides what to play uses only this interface, so it also runs in Node. */
export interface AudioOutput {
  /** Resolves when every sound is ready, though each can be played as soon as it is ready itself. Never rejects. */
  load(sounds: ReadonlyMap<string, SoundSpec>): Promise<void>;
  /** Starts a voice. Returns undefined while the sound is not ready or the browser blocks audio. */
  start(key: string, options: PlayOptions, mix: Mix): Voice | undefined;
  setAcoustics(acoustics: Acoustics): void;
  dispose(): void;
}
