import { Group, MathUtils, Mesh, type Material } from 'three';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Keyframe, PredictedTrack } from '../../game/prediction/prediction.ts';
import { TICK } from '../../space/math/time.ts';
import { Bones } from '../animation/bones.ts';
import { GaitBlender } from '../animation/gait-blender.ts';
import { JointVisibility } from '../animation/joint-visibility.ts';
import type { Posture, Rig } from '../animation/rig.ts';
import type { BuiltModel } from '../entities/model-cache.ts';
import { placeBetween } from '../entities/place-between.ts';
import { PREDICTION_ORDER } from './render-order.ts';

interface Joints {
  readonly bones: Bones;
  readonly gaitBlender: GaitBlender;
  readonly parts: JointVisibility;
  readonly posture: Posture;
  readonly gaitMask: Float32Array;
}

/** A translucent copy of an entity's model, posed at some tick of its predicted track. */
export class Ghost {
  readonly object = new Group();
  private readonly joints: Joints | undefined;

  /** @param passes The ghost is drawn once with each material, in order. An undefined entry skips that render order. */
  constructor(
    game: ReadonlyGame,
    { entity }: PredictedTrack,
    readonly model: BuiltModel,
    passes: readonly (Material | undefined)[],
  ) {
    const { geometry, rig, gaits } = model;
    const jointsOf = (of: Rig): Joints => ({
      bones: new Bones(of),
      gaitBlender: new GaitBlender(of, gaits),
      parts: new JointVisibility(game, entity, of),
      posture: of.createPosture(),
      gaitMask: new Float32Array(of.joints.length),
    });
    this.joints = rig && jointsOf(rig);
    const bones = this.joints?.bones;
    passes.forEach((material, pass) => {
      if (!material) return;
      const mesh = bones?.createSkinnedMesh(geometry, material) ?? new Mesh(geometry, material);
      mesh.frustumCulled = false;
      mesh.renderOrder = PREDICTION_ORDER.ghosts + pass;
      this.object.add(mesh);
    });
    if (bones) this.object.add(...bones.skeleton.bones);
  }

  /** @param after The number of ticks into the prediction, which may be fractional. */
  show(track: PredictedTrack, after: number): void {
    const { object } = this;
    const { keyframes } = track;
    const reached = keyframes.findLastIndex((keyframe) => keyframe.after <= after);
    const from = keyframes[Math.max(0, reached)];
    const to = keyframes.at(reached + 1) ?? from;
    const fraction = to === from ? 0 : MathUtils.inverseLerp(from.after, to.after, after);
    placeBetween(object, from, to, fraction);
    object.scale.copy(track.scale);
    this.pose(track, { ...from, after, steps: MathUtils.lerp(from.steps, to.steps, fraction) });
    object.updateMatrixWorld(true);
  }

  dispose(): void {
    this.object.removeFromParent();
    this.joints?.bones.skeleton.dispose();
  }

  private pose({ kind, keyframes, stride, scale }: PredictedTrack, { after, stance, steps, speed }: Keyframe): void {
    if (!this.joints) return;
    const { bones, gaitBlender, parts, posture, gaitMask } = this.joints;
    const { clips, hold } = this.model;
    const clip = kind === 'figure' ? clips.get(stance) : undefined;
    posture.fill(0);
    gaitMask.fill(1);
    if (clip) {
      const other = keyframes.findLast((keyframe) => keyframe.after <= after && keyframe.stance !== stance);
      const held = other ? (after - other.after) * TICK : clip.spec.seconds;
      const activeWeight = Number(!clip.spec.limp);
      clip.add(posture, clip.spec.loop ? 0 : Math.min(held, clip.spec.seconds));
      clip.maskGait(gaitMask, 1);
      hold?.override(posture, 0, activeWeight);
      hold?.maskGait(gaitMask, 1);
      const travel = { speed, steps, bearing: 0, turning: 0, stride: stride / scale.z };
      gaitBlender.advance(travel, Infinity);
      gaitBlender.apply(posture, travel, gaitMask, activeWeight);
    }
    parts.read();
    parts.apply(posture);
    bones.setPosture(posture);
  }
}
