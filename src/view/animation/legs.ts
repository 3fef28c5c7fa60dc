import { MathUtils } from 'three';
import type { Clip } from './clip.ts';
import { jointAt, slotOf, type Posture, type Rig } from './rig.ts';

export interface GaitClip {
  readonly clip: Clip;
  /** m/s. */
  readonly speed: number;
  /** Metres. */
  readonly stride: number;
}

/** How someone is travelling. */
export interface Travel {
  /** m/s over the ground. */
  readonly speed: number;
  /** Radians from where he faces to where he goes; more is to the left. */
  readonly bearing: number;
  /** Degrees a second at which he turns, either way. */
  readonly turning: number;
  /** Footfalls since he began. */
  readonly steps: number;
  /** Metres a footfall, in the model's frame. */
  readonly stride: number;
}

/** m/s. From this speed up the feet follow the gait alone, and so do not slide. */
const FULL_STEP = 0.3;
/** Per second: how quickly the legs take up a change of speed or of way. */
const RESPONSE = 9;

/** One who turns on the spot at this many degrees a second, or more, treads this many times a second. */
const FULL_TURN = 60;
const TREADS = 3.5;
/** How much of a walk a tread is, and how much of its stride. */
const TREAD_WEIGHT = 0.55;
const TREAD_STRIDE = 0.15;

/** Lays a model's gaits over its posture. Travel runs them on distance, never on time. */
export class Legs {
  private readonly cycle: Posture;
  private speed = 0;
  private bearing = 0;
  /** From 0, standing, to 1, walking. */
  private swing = 0;
  /** The same for treading on the spot, which counts its own steps. */
  private tread = 0;
  private treads = 0;

  /** @param gaits Slowest first. */
  constructor(
    private readonly rig: Rig,
    private readonly gaits: readonly GaitClip[],
  ) {
    this.cycle = rig.rest();
  }

  /** @param seconds Infinite, to settle at once. */
  advance({ speed, bearing, turning }: Travel, seconds: number): void {
    const share = 1 - Math.exp(-RESPONSE * seconds);
    const turn = MathUtils.euclideanModulo(bearing - this.bearing + Math.PI, 2 * Math.PI) - Math.PI;
    if (speed > 0) this.bearing += turn * share;
    this.speed += (speed - this.speed) * share;
    this.swing += (Math.min(1, speed / FULL_STEP) - this.swing) * share;
    this.tread += (Math.min(1, turning / FULL_TURN) - this.tread) * share;
    this.treads = Number.isFinite(seconds) ? this.treads + TREADS * seconds : 0;
  }

  apply(posture: Posture, { steps, stride }: Travel, freedom: Float32Array, vigour: number): void {
    this.lay(
      posture,
      this.treads,
      stride * TREAD_STRIDE,
      freedom,
      this.tread * TREAD_WEIGHT * (1 - this.swing) * vigour,
    );
    this.lay(posture, steps, stride, freedom, this.swing * vigour);
  }

  private lay(posture: Posture, steps: number, stride: number, freedom: Float32Array, weight: number): void {
    if (weight < 0.001 || this.gaits.length === 0) return;
    const { cycle, gaits, bearing } = this;
    const slower = gaits.findLast(({ speed }) => speed <= this.speed) ?? gaits[0];
    const faster = gaits.find(({ speed }) => speed > this.speed) ?? slower;
    const haste = MathUtils.inverseLerp(slower.speed, faster.speed, this.speed);
    cycle.fill(0);
    slower.clip.add(cycle, (steps / 2) * slower.clip.spec.seconds, 1 - haste);
    faster.clip.add(cycle, (steps / 2) * faster.clip.spec.seconds, haste);
    const stretch = stride / MathUtils.lerp(slower.stride, faster.stride, haste);
    this.rig.joints.forEach(({ gait }, joint) => {
      if (gait !== 'steps') return;
      const back = cycle[slotOf(joint, 'z')] * stretch;
      cycle[slotOf(joint, 'x')] += back * Math.sin(bearing);
      cycle[slotOf(joint, 'z')] = back * Math.cos(bearing);
    });
    for (let slot = 0; slot < posture.length; slot++) {
      const joint = jointAt(slot);
      const replaced = this.rig.joints[joint].gait === 'adds' ? 0 : posture[slot];
      posture[slot] += (cycle[slot] - replaced) * weight * freedom[joint];
    }
  }
}
