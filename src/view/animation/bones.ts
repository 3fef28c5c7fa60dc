import {
  Bone,
  Euler,
  MathUtils,
  Matrix4,
  Quaternion,
  Skeleton,
  SkinnedMesh,
  Sphere,
  Vector3,
  type BufferGeometry,
  type Material,
} from 'three';
import { CHANNELS, type Limb, type Posture, type Rig } from './rig.ts';

/** A jointed model is taken to stay within this many times the radius that it has at rest. */
const REACH = 1.8;

const angles = new Euler(0, 0, 0, 'YXZ');
const [turn, swing, frame] = [new Quaternion(), new Quaternion(), new Quaternion()];
const [target, line, hinge, upperRest, lowerRest, upperNow, lowerNow] = Array.from({ length: 7 }, () => new Vector3());

/** One figure's bones. They do not nest: each is placed in the model's frame, where limbs are simplest to solve. */
export class Bones {
  readonly skeleton: Skeleton;
  private readonly bones: Bone[];
  /** For each limb, the joints that hang from its end, parents first. */
  private readonly extremities: number[][];

  constructor(private readonly rig: Rig) {
    const { joints, limbs } = rig;
    this.bones = joints.map(({ name }) => Object.assign(new Bone(), { name }));
    const inverses = joints.map(({ pivot }) => new Matrix4().makeTranslation(pivot).invert());
    this.skeleton = new Skeleton(this.bones, inverses);
    const isUnder = (joint: number, end: number): boolean =>
      joint > end && (joints[joint].parent === end || isUnder(joints[joint].parent, end));
    this.extremities = limbs.map(({ end }) => [...joints.keys()].filter((joint) => isUnder(joint, end)));
  }

  /** A mesh that follows them. They must be children of it, or of whatever places it. */
  skin(geometry: BufferGeometry, material: Material): SkinnedMesh {
    const mesh = new SkinnedMesh(geometry, material);
    mesh.bind(this.skeleton, new Matrix4());
    // Left alone, three would skin every vertex in whichever pose it first met, and cull by that for ever.
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    mesh.boundingSphere = geometry.boundingSphere?.clone() ?? new Sphere();
    mesh.boundingSphere.radius *= REACH;
    return mesh;
  }

  assume(posture: Posture): void {
    for (let joint = 1; joint < this.bones.length; joint++) this.place(joint, posture);
    this.rig.limbs.forEach((limb, index) => {
      this.reach(limb);
      for (const joint of this.extremities[index]) this.place(joint, posture);
    });
  }

  private place(joint: number, posture: Posture): void {
    const { parent, pivot, hidden } = this.rig.joints[joint];
    const [bone, carrier] = [this.bones[joint], this.bones[parent]];
    const first = joint * CHANNELS.length;
    bone.position.fromArray(posture, first).add(pivot).sub(this.rig.joints[parent].pivot);
    bone.position.applyQuaternion(carrier.quaternion).add(carrier.position);
    angles.setFromVector3(line.fromArray(posture, first + 3).multiplyScalar(MathUtils.DEG2RAD));
    bone.quaternion.multiplyQuaternions(carrier.quaternion, turn.setFromEuler(angles));
    const shown = posture[first + 6] + (hidden ? 0 : 1) > 0.5;
    bone.scale.setScalar(shown ? carrier.scale.x : 0);
  }

  /** Bends the limb as it hangs at rest until it is the right length, and then swings it to the goal. */
  private reach({ upper, middle, end, goal, bulge }: Limb): void {
    const { bones } = this;
    const { joints } = this.rig;
    const root = bones[upper].position;
    frame.copy(bones[upper].quaternion);
    target.subVectors(joints[end].pivot, joints[goal].pivot).applyQuaternion(bones[goal].quaternion);
    target.add(bones[goal].position).sub(root).applyQuaternion(turn.copy(frame).invert());

    const a = upperRest.subVectors(joints[middle].pivot, joints[upper].pivot).length();
    const b = lowerRest.subVectors(joints[end].pivot, joints[middle].pivot).length();
    if (a === 0 || b === 0) return;
    const span = MathUtils.clamp(target.length(), Math.abs(a - b) + 0.01 * a, a + b);
    line.addVectors(upperRest, lowerRest).normalize();
    hinge.crossVectors(line, bulge).normalize();
    const opening = Math.acos(MathUtils.clamp((a * a + span * span - b * b) / (2 * a * span), -1, 1));
    upperNow.copy(line).applyAxisAngle(hinge, opening).setLength(a);
    lowerNow.copy(line).setLength(span).sub(upperNow);
    frame.multiply(swing.setFromUnitVectors(line, target.normalize()));

    bones[middle].position.copy(upperNow).applyQuaternion(frame).add(root);
    bones[end].position.copy(lowerNow).applyQuaternion(frame).add(bones[middle].position);
    bones[upper].quaternion.multiplyQuaternions(
      frame,
      turn.setFromUnitVectors(upperRest.normalize(), upperNow.normalize()),
    );
    bones[middle].quaternion.multiplyQuaternions(
      frame,
      turn.setFromUnitVectors(lowerRest.normalize(), lowerNow.normalize()),
    );
    bones[end].quaternion.copy(bones[goal].quaternion);
  }
}
