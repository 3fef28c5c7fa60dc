import { Group, MathUtils, Mesh, type Material } from 'three';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Keyframe, Track } from '../../game/prediction/prediction.ts';
import { TICK } from '../../space/math/time.ts';
import { Bones } from '../animation/bones.ts';
import { Legs } from '../animation/legs.ts';
import type { Posture, Rig } from '../animation/rig.ts';
import { ShownParts } from '../animation/shown-parts.ts';
import type { Blueprint } from '../entities/blueprints.ts';
import { placeBetween } from '../entities/place-between.ts';
import { ORDER } from './order.ts';

interface Joints {
  readonly bones: Bones;
  readonly legs: Legs;
  readonly parts: ShownParts;
  readonly posture: Posture;
  readonly freedom: Float32Array;
}

/** A thing's own model, made of light, at some point of its track. */
export class Ghost {
  readonly object = new Group();
  private readonly joints: Joints | undefined;

  /** @param coats It is drawn once in each, by their order. A gap keeps a place. */
  constructor(
    game: ReadonlyGame,
    { entity }: Track,
    readonly blueprint: Blueprint,
    coats: readonly (Material | undefined)[],
  ) {
    const { geometry, rig, gaits } = blueprint;
    const jointsOf = (of: Rig): Joints => ({
      bones: new Bones(of),
      legs: new Legs(of, gaits),
      parts: new ShownParts(game, entity, of),
      posture: of.rest(),
      freedom: new Float32Array(of.joints.length),
    });
    this.joints = rig && jointsOf(rig);
    const bones = this.joints?.bones;
    coats.forEach((coat, pass) => {
      if (!coat) return;
      const mesh = bones?.skin(geometry, coat) ?? new Mesh(geometry, coat);
      mesh.frustumCulled = false;
      mesh.renderOrder = ORDER.phantoms + pass;
      this.object.add(mesh);
    });
    if (bones) this.object.add(...bones.skeleton.bones);
  }

  /** @param after Ticks into the vision, which need not be whole. */
  show(track: Track, after: number): void {
    const { object } = this;
    const { stations } = track;
    const reached = stations.findLastIndex((station) => station.after <= after);
    const from = stations[Math.max(0, reached)];
    const to = stations.at(reached + 1) ?? from;
    const share = to === from ? 0 : MathUtils.inverseLerp(from.after, to.after, after);
    placeBetween(object, from, to, share);
    object.scale.copy(track.scale);
    this.pose(track, { ...from, after, steps: MathUtils.lerp(from.steps, to.steps, share) });
    object.updateMatrixWorld(true);
  }

  dispose(): void {
    this.object.removeFromParent();
    this.joints?.bones.skeleton.dispose();
  }

  private pose({ kind, stations, stride, scale }: Track, { after, stance, steps, speed }: Keyframe): void {
    if (!this.joints) return;
    const { bones, legs, parts, posture, freedom } = this.joints;
    const { clips, hold } = this.blueprint;
    const clip = kind === 'figure' ? clips.get(stance) : undefined;
    posture.fill(0);
    freedom.fill(1);
    if (clip) {
      const other = stations.findLast((station) => station.after <= after && station.stance !== stance);
      const held = other ? (after - other.after) * TICK : clip.spec.seconds;
      const vigour = Number(!clip.spec.limp);
      clip.add(posture, clip.spec.loop ? 0 : Math.min(held, clip.spec.seconds));
      clip.restrain(freedom, 1);
      hold?.override(posture, 0, vigour);
      hold?.restrain(freedom, 1);
      const travel = { speed, steps, bearing: 0, turning: 0, stride: stride / scale.z };
      legs.advance(travel, Infinity);
      legs.apply(posture, travel, freedom, vigour);
    }
    parts.read();
    parts.apply(posture);
    bones.assume(posture);
  }
}
