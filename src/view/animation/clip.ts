import { MathUtils } from 'three';
import { twinOf, type AnimationSpec, type TrackSpec } from '../../content/art/models.ts';
import { Curve } from './curve.ts';
import { CHANNELS, slotOf, type Channel, type Posture, type Rig } from './rig.ts';

interface Strand {
  readonly slot: number;
  readonly curve: Curve;
  readonly delay: number;
}

/** The channels that change sign in a reflection across x. */
const HANDED: readonly Channel[] = ['x', 'yaw', 'roll'];
const SHOW = CHANNELS.indexOf('show');

/** An animation, bound to a rig. Joints that the rig lacks are passed over. */
export class Clip {
  /** The joints that a gait leaves alone. */
  private readonly still: readonly number[];
  private readonly strands: Strand[] = [];

  constructor(
    readonly spec: AnimationSpec,
    rig: Rig,
  ) {
    this.still = spec.still.flatMap((name) => rig.find(name) ?? []);
    for (const [name, track] of Object.entries(spec.joints)) {
      this.addTrack(rig.find(name), track, false);
      if (track.mirror !== undefined) this.addTrack(rig.find(twinOf(name)), track, true);
    }
  }

  /** Adds its movement to a posture. */
  add(posture: Posture, time: number, weight = 1): void {
    for (const strand of this.strands) posture[strand.slot] += weight * this.sample(strand, time);
  }

  /** Draws the joints that it moves towards its own keys. What it shows, it shows at once. */
  override(posture: Posture, time: number, weight = 1): void {
    for (const strand of this.strands) {
      const share = strand.slot % CHANNELS.length === SHOW ? Math.ceil(weight) : weight;
      posture[strand.slot] = MathUtils.lerp(posture[strand.slot], this.sample(strand, time), share);
    }
  }

  /** Lessens by `weight` how freely a gait moves each joint that this holds still. */
  restrain(freedom: Float32Array, weight: number): void {
    for (const joint of this.still) freedom[joint] *= 1 - weight;
  }

  private sample({ curve, delay }: Strand, time: number): number {
    const { loop, seconds } = this.spec;
    return curve.at(loop ? MathUtils.euclideanModulo(time - delay, seconds) : time - delay);
  }

  private addTrack(joint: number | undefined, track: TrackSpec, isTwin: boolean): void {
    if (joint === undefined) return;
    const { loop, seconds } = this.spec;
    for (const channel of CHANNELS) {
      // A track speaks for its whole joint: what it leaves out is at rest.
      const written = [track[channel] ?? 0].flat();
      const values = isTwin && HANDED.includes(channel) ? written.map((value) => -value) : written;
      const spans = loop ? values.length : Math.max(1, values.length - 1);
      const times = values.map((_, key) => track.at?.[key] ?? (seconds * key) / spans);
      const curve = new Curve(times, values, track.linear, loop ? seconds : undefined);
      this.strands.push({ slot: slotOf(joint, channel), curve, delay: isTwin ? (track.mirror ?? 0) : 0 });
    }
  }
}
