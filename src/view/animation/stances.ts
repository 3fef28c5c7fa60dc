import { MathUtils } from 'three';
import type { Clip } from './clip.ts';
import type { Posture } from './rig.ts';

interface Playing {
  readonly clip: Clip;
  time: number;
  /** From 0 to 1, how far it has faded in over those before it. */
  faded: number;
}

/** How much faster than he fell someone is lifted to his feet by a rewind. */
const UNFALLING = 3;

/** The stance that a figure holds, and those that it is still leaving. */
export class Stances {
  private playing: Playing[] = [];

  /** @param headStart Seconds into each loop at which this figure starts, so that two do not breathe as one. */
  constructor(private readonly headStart: number) {}

  get hidden(): boolean {
    return this.playing.at(-1)?.clip.spec.hidden ?? false;
  }

  /** From 0, limp, to 1, in command of its limbs. */
  get vigour(): number {
    let limp = 0;
    this.each((clip, _, weight) => (limp += clip.spec.limp ? weight : 0));
    return 1 - limp;
  }

  /** Whether it has come to a limp end in this stance, after which nothing moves. */
  restsIn(clip: Clip | undefined): boolean {
    const [first] = this.playing;
    if (!clip || this.playing.length !== 1 || first.clip !== clip) return false;
    return clip.spec.limp && !clip.spec.loop && first.time === clip.spec.seconds;
  }

  /** Makes the next stance take hold at once. */
  forget(): void {
    this.playing = [];
  }

  advance(wanted: Clip | undefined, seconds: number): void {
    const current = this.playing.at(-1);
    let leaving: Playing | undefined;
    if (wanted && wanted !== current?.clip) {
      const { loop, limp, seconds: length } = wanted.spec;
      // One who is first seen lying, or is put down, does not fall again.
      if (!current || (limp && current.clip.spec.limp) || wanted.spec.hidden) {
        this.playing = [{ clip: wanted, time: loop ? this.headStart : length, faded: 1 }];
      } else if (current.clip.spec.rewind > 0 && !current.clip.spec.loop && current.time > 0) leaving = current;
      else this.playing.push({ clip: wanted, time: loop ? this.headStart : 0, faded: 0 });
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

  /** As time runs backwards, so do loops. A fall is undone before the stance that came before it takes hold. */
  retreat(wanted: Clip | undefined, seconds: number): void {
    const current = this.playing.at(-1);
    const falling = current && wanted && current.clip.spec.limp && !current.clip.spec.loop && !wanted.spec.limp;
    if (falling && current.time > 0) current.time = Math.max(0, current.time - UNFALLING * seconds);
    else if (!current || wanted !== current.clip) {
      this.forget();
      this.advance(wanted, 0);
    } else if (wanted.spec.loop) current.time = MathUtils.euclideanModulo(current.time - seconds, wanted.spec.seconds);
  }

  apply(posture: Posture, freedom: Float32Array): void {
    this.each((clip, time, weight) => {
      clip.add(posture, time, weight);
      clip.restrain(freedom, weight);
    });
  }

  /** The weights add up to 1. */
  private each(visit: (clip: Clip, time: number, weight: number) => void): void {
    let left = 1;
    for (let index = this.playing.length - 1; index >= 0; index--) {
      const { clip, time, faded } = this.playing[index];
      const weight = left * MathUtils.smoothstep(faded, 0, 1);
      visit(clip, time, weight);
      left -= weight;
    }
  }
}
