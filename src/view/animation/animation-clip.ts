import { MathUtils } from 'three';
import { mirroredJointName, type AnimationSpec, type TrackSpec } from '../../content/art/models.ts';
import { KeyframeCurve } from './keyframe-curve.ts';
import { JOINT_CHANNELS, postureIndex, type JointChannel, type Posture, type Rig } from './rig.ts';

interface ChannelTrack {
  readonly slot: number;
  readonly curve: KeyframeCurve;
  readonly delay: number;
}

/** The channels that change sign when a track is mirrored across x. */
const MIRRORED_CHANNELS: readonly JointChannel[] = ['x', 'yaw', 'roll'];
const SHOW = JOINT_CHANNELS.indexOf('show');

/** An animation bound to a rig. Tracks for joints that the rig lacks are ignored. */
export class AnimationClip {
  /** The joints that a gait must not move while this clip plays. */
  private readonly still: readonly number[];
  private readonly tracks: ChannelTrack[] = [];

  constructor(
    readonly spec: AnimationSpec,
    rig: Rig,
  ) {
    this.still = spec.still.flatMap((name) => rig.find(name) ?? []);
    for (const [name, track] of Object.entries(spec.joints)) {
      this.addTrack(rig.find(name), track, false);
      if (track.mirror !== undefined) this.addTrack(rig.find(mirroredJointName(name)), track, true);
    }
  }

  /** Adds the clip's weighted values to a posture (additive blending). */
  add(posture: Posture, time: number, weight = 1): void {
    for (const channelTrack of this.tracks) posture[channelTrack.slot] += weight * this.sample(channelTrack, time);
  }

  /** Blends the animated joints towards the clip's values (override blending). The `show` channel switches at once. */
  override(posture: Posture, time: number, weight = 1): void {
    for (const channelTrack of this.tracks) {
      const blend = channelTrack.slot % JOINT_CHANNELS.length === SHOW ? Math.ceil(weight) : weight;
      posture[channelTrack.slot] = MathUtils.lerp(posture[channelTrack.slot], this.sample(channelTrack, time), blend);
    }
  }

  /** Reduces the gait mask by `weight` for each joint that this clip holds still. */
  maskGait(gaitMask: Float32Array, weight: number): void {
    for (const joint of this.still) gaitMask[joint] *= 1 - weight;
  }

  private sample({ curve, delay }: ChannelTrack, time: number): number {
    const { loop, seconds } = this.spec;
    return curve.at(loop ? MathUtils.euclideanModulo(time - delay, seconds) : time - delay);
  }

  private addTrack(joint: number | undefined, track: TrackSpec, isTwin: boolean): void {
    if (joint === undefined) return;
    const { loop, seconds } = this.spec;
    for (const channel of JOINT_CHANNELS) {
      // A track sets every channel of its joint. A channel that it omits is at rest.
      const written = [track[channel] ?? 0].flat();
      const values = isTwin && MIRRORED_CHANNELS.includes(channel) ? written.map((value) => -value) : written;
      const spans = loop ? values.length : Math.max(1, values.length - 1);
      const times = values.map((_, key) => track.at?.[key] ?? (seconds * key) / spans);
      const curve = new KeyframeCurve(times, values, track.linear, loop ? seconds : undefined);
      this.tracks.push({ slot: postureIndex(joint, channel), curve, delay: isTwin ? (track.mirror ?? 0) : 0 });
    }
  }
}
