import type { Art } from '../../content/art/art.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { clamp } from '../../space/math/scalar.ts';
import { TICK } from '../../space/math/time.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import type { Tilt } from './camera-rig.ts';

/** How long a jolt lasts, in seconds. */
const DURATION = 0.8;
/** The distance in metres at which a jolt has half its strength. */
const HALF_DISTANCE = 6;
/** The most degrees that any number of jolts add up to. */
const MAX_DEGREES = 5;

/** Shakes the camera after the cue of a particle recipe that has a `jolt`. */
export class CameraJolt {
  private jolts: { readonly tick: number; readonly at: Vec; readonly degrees: number }[] = [];

  constructor(
    private readonly game: Pick<ReadonlyGame, 'tick' | 'record'>,
    private readonly art: Pick<Art, 'particles'>,
  ) {}

  afterTick(): void {
    const { tick, record } = this.game;
    this.jolts = this.jolts.filter((jolt) => jolt.tick < tick && (tick - jolt.tick) * TICK < DURATION);
    for (const cue of record.cues) {
      if (cue.kind !== 'particles') continue;
      const degrees = this.art.particles.get(cue.asset)?.jolt;
      if (degrees) this.jolts.push({ tick, at: cue.at, degrees });
    }
  }

  tiltAt(eye: Vec, blend: number): Tilt {
    let [nod, roll] = [0, 0];
    for (const { tick, at, degrees } of this.jolts) {
      const seconds = clamp((this.game.tick - tick + blend) * TICK, 0, DURATION);
      const strength = (degrees * (1 - seconds / DURATION) ** 3) / (1 + (distance(eye, at) / HALF_DISTANCE) ** 2);
      nod += strength * Math.sin(seconds * 43);
      roll += strength * 0.7 * Math.sin(seconds * 29);
    }
    return { nod: clamp(nod, -MAX_DEGREES, MAX_DEGREES), roll: clamp(roll, -MAX_DEGREES, MAX_DEGREES) };
  }
}
