import { MathUtils } from 'three';
import type { AnimationClip } from './animation-clip.ts';
import { jointAt, postureIndex, type Posture, type Rig } from './rig.ts';

/** A walk or run cycle, with the speed and stride for which it was made. */
export interface GaitClip {
  readonly clip: AnimationClip;
  /** The speed in m/s at which this gait has full weight. */
  readonly speed: number;
  /** The length of one step of the animation, in metres. */
  readonly stride: number;
}

/** How a character is moving at present. */
export interface Travel {
  /** Ground speed in m/s. */
  readonly speed: number;
  /** Angle in radians from the facing direction to the direction of travel. Positive is to the left. */
  readonly bearing: number;
  /** Turning speed in degrees a second, in either direction. */
  readonly turning: number;
  /** The number of steps taken so far. */
  readonly steps: number;
  /** The length of one step, in metres of model space. */
  readonly stride: number;
}

/** Speed in m/s from which the gait has full weight, so that the feet do not slide. */
const FULL_STEP = 0.3;
/** Damping rate, per second, at which the legs follow a change of speed or direction. */
const RESPONSE = 9;

/** A character that turns on the spot at `FULL_TURN` degrees a second or more takes `TREADS` steps a second. */
const FULL_TURN = 60;
const TREADS = 3.5;
/** The weight and the stride of those steps, as fractions of a walk's. */
const TREAD_WEIGHT = 0.55;
const TREAD_STRIDE = 0.15;

/**
 * Blends a model's gaits by speed, and layers them over its posture. A gait's phase follows the distance travelled,
 * never time.
 */
export class GaitBlender {
  private readonly cycle: Posture;
  private speed = 0;
  private bearing = 0;
  /** The weight of walking, from 0 (standing) to 1. */
  private walkWeight = 0;
  /** The weight of stepping on the spot, which keeps its own count of steps. */
  private tread = 0;
  private treads = 0;

  /** @param gaits Sorted from slowest to fastest. */
  constructor(
    private readonly rig: Rig,
    private readonly gaits: readonly GaitClip[],
  ) {
    this.cycle = rig.createPosture();
  }

  /** @param seconds The time since the last call. Infinity snaps to the new values. */
  advance({ speed, bearing, turning }: Travel, seconds: number): void {
    const easing = 1 - Math.exp(-RESPONSE * seconds);
    const turn = MathUtils.euclideanModulo(bearing - this.bearing + Math.PI, 2 * Math.PI) - Math.PI;
    if (speed > 0) this.bearing += turn * easing;
    this.speed += (speed - this.speed) * easing;
    this.walkWeight += (Math.min(1, speed / FULL_STEP) - this.walkWeight) * easing;
    this.tread += (Math.min(1, turning / FULL_TURN) - this.tread) * easing;
    this.treads = Number.isFinite(seconds) ? this.treads + TREADS * seconds : 0;
  }

  apply(posture: Posture, { steps, stride }: Travel, gaitMask: Float32Array, activeWeight: number): void {
    this.applyCycle(
      posture,
      this.treads,
      stride * TREAD_STRIDE,
      gaitMask,
      this.tread * TREAD_WEIGHT * (1 - this.walkWeight) * activeWeight,
    );
    this.applyCycle(posture, steps, stride, gaitMask, this.walkWeight * activeWeight);
  }

  private applyCycle(posture: Posture, steps: number, stride: number, gaitMask: Float32Array, weight: number): void {
    if (weight < 0.001 || this.gaits.length === 0) return;
    const { cycle, gaits, bearing } = this;
    const slower = gaits.findLast(({ speed }) => speed <= this.speed) ?? gaits[0];
    const faster = gaits.find(({ speed }) => speed > this.speed) ?? slower;
    const fasterWeight = MathUtils.inverseLerp(slower.speed, faster.speed, this.speed);
    cycle.fill(0);
    slower.clip.add(cycle, (steps / 2) * slower.clip.spec.seconds, 1 - fasterWeight);
    faster.clip.add(cycle, (steps / 2) * faster.clip.spec.seconds, fasterWeight);
    const stretch = stride / MathUtils.lerp(slower.stride, faster.stride, fasterWeight);
    this.rig.joints.forEach(({ gait }, joint) => {
      if (gait !== 'steps') return;
      const back = cycle[postureIndex(joint, 'z')] * stretch;
      cycle[postureIndex(joint, 'x')] += back * Math.sin(bearing);
      cycle[postureIndex(joint, 'z')] = back * Math.cos(bearing);
    });
    for (let slot = 0; slot < posture.length; slot++) {
      const joint = jointAt(slot);
      const replaced = this.rig.joints[joint].gait === 'adds' ? 0 : posture[slot];
      posture[slot] += (cycle[slot] - replaced) * weight * gaitMask[joint];
    }
  }
}
