import { MathUtils } from 'three';
import type { AnimationClip } from './animation-clip.ts';
import type { Posture } from './rig.ts';

interface Playing {
  readonly clip: AnimationClip;
  time: number;
  /** The progress of its fade-in over the earlier stances, from 0 to 1. */
  faded: number;
}

/** A rewind plays a fall backwards at this many times its normal speed. */
const FALL_REWIND_SPEED = 3;

/** Cross-fades from a character's earlier stances to its current one. */
export class StanceMixer {
  private playing: Playing[] = [];

  /** @param phaseOffset Seconds into each loop at which this character starts, so that two do not breathe in step. */
  constructor(private readonly phaseOffset: number) {}

  get hidden(): boolean {
    return this.playing.at(-1)?.clip.spec.hidden ?? false;
  }

  /** The weight of actions, gaits and gaze: 0 when the character is limp, and 1 when it controls its limbs. */
  get activeWeight(): number {
    let limp = 0;
    this.each((clip, _, weight) => (limp += clip.spec.limp ? weight : 0));
    return 1 - limp;
  }

  /** Whether `clip` is a limp stance that has played to its end, after which nothing moves. */
  hasSettledIn(clip: AnimationClip | undefined): boolean {
    const [first] = this.playing;
    if (!clip || this.playing.length !== 1 || first.clip !== clip) return false;
    return clip.spec.limp && !clip.spec.loop && first.time === clip.spec.seconds;
  }

  /** Drops all stances, so that the next one starts without a fade. */
  reset(): void {
    this.playing = [];
  }

  advance(wanted: AnimationClip | undefined, seconds: number): void {
    const current = this.playing.at(-1);
    let leaving: Playing | undefined;
    if (wanted && wanted !== current?.clip) {
      const { loop, limp, seconds: length } = wanted.spec;
      // A character that is first seen lying, or is put down after being carried, does not play its fall again.
      if (!current || (limp && current.clip.spec.limp) || wanted.spec.hidden) {
        this.playing = [{ clip: wanted, time: loop ? this.phaseOffset : length, faded: 1 }];
      } else if (current.clip.spec.rewind > 0 && !current.clip.spec.loop && current.time > 0) leaving = current;
      else this.playing.push({ clip: wanted, time: loop ? this.phaseOffset : 0, faded: 0 });
    }
    for (const each of this.playing) {
      const { loop, fade, rewind, seconds: length } = each.clip.spec;
      each.time += each === leaving ? (-seconds * length) / rewind : seconds;
      if (!loop) each.time = MathUtils.clamp(each.time, 0, length);
      each.faded = fade > 0 ? Math.min(1, each.faded + seconds / fade) : 1;
    }
    const covering = this.playing.findLastIndex(({ faded }) => faded === 1);
    if (covering > 0) this.playing.splice(0, covering);
  }

  /** Runs loops backwards during a rewind. A fall is played in reverse before the earlier stance returns. */
  rewind(wanted: AnimationClip | undefined, seconds: number): void {
    const current = this.playing.at(-1);
    const falling = current && wanted && current.clip.spec.limp && !current.clip.spec.loop && !wanted.spec.limp;
    if (falling && current.time > 0) current.time = Math.max(0, current.time - FALL_REWIND_SPEED * seconds);
    else if (!current || wanted !== current.clip) {
      this.reset();
      this.advance(wanted, 0);
    } else if (wanted.spec.loop) current.time = MathUtils.euclideanModulo(current.time - seconds, wanted.spec.seconds);
  }

  apply(posture: Posture, gaitMask: Float32Array): void {
    this.each((clip, time, weight) => {
      clip.add(posture, time, weight);
      clip.maskGait(gaitMask, weight);
    });
  }

  /** Visits the playing clips, newest first, with weights that add up to 1. */
  private each(visit: (clip: AnimationClip, time: number, weight: number) => void): void {
    let left = 1;
    for (let index = this.playing.length - 1; index >= 0; index--) {
      const { clip, time, faded } = this.playing[index];
      const weight = left * MathUtils.smoothstep(faded, 0, 1);
      visit(clip, time, weight);
      left -= weight;
    }
  }
}
