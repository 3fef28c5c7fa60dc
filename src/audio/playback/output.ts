import type { SoundSpec } from '../../content/art/sounds.ts';
import type { Vec } from '../../space/math/vector.ts';

/** How a voice is heard at one moment. */
export interface Mix {
  /** Of the direct sound. */
  readonly gain: number;
  /** Of what goes to the echo. */
  readonly send: number;
  /** Hz, of the low-pass filter. */
  readonly cutoff: number;
  /** A unit vector from the head: x to the right, y up, z behind. None for a sound that is not panned. */
  readonly direction: Vec | undefined;
}

export interface Playing {
  readonly take: number;
  readonly loop: boolean;
  /** It starts anywhere in the take, so that two torches do not crackle as one. Never music. */
  readonly anywhere?: boolean;
  /** Of playback: 1 is as recorded. */
  readonly rate: number;
}

/** One sound that is being played. */
export interface Voice {
  readonly ended: boolean;
  /** Glides to a new mix. */
  adjust(mix: Mix): void;
  /** Fades out quickly, and ends. */
  stop(): void;
}

export interface Acoustics {
  /** Seconds for the echo to fall 60 dB. */
  readonly decay: number;
  /** How strong the echo is, as a gain. */
  readonly wet: number;
}

/** The loudspeakers. All that decides what to play sees only this, and so runs in Node too. */
export interface Output {
  /** Resolves when every sound can be played. Each can be as soon as it is made. It never rejects. */
  load(sounds: ReadonlyMap<string, SoundSpec>): Promise<void>;
  /** Nothing, while the sound is not made yet or the browser forbids audio. */
  start(key: string, playing: Playing, mix: Mix): Voice | undefined;
  setAcoustics(acoustics: Acoustics): void;
  dispose(): void;
}
