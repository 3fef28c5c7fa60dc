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
import { JOINT_CHANNELS, type Limb, type Posture, type Rig } from './rig.ts';

/** The bounding sphere of a skinned model is this many times its radius at rest, to allow for any pose. */
const BOUNDS_SCALE = 1.8;

const angles = new Euler(0, 0, 0, 'YXZ');
const [turn, swing, frame] = [new Quaternion(), new Quaternion(), new Quaternion()];
const [target, line, hinge, upperRest, lowerRest, upperNow, lowerNow] = Array.from({ length: 7 }, () => new Vector3());

/**
 * The three.js skeleton of one model instance. The bones are not nested: each is placed in model space, where inverse
 * kinematics is simplest to solve.
 */
export class Bones {
  readonly skeleton: Skeleton;
  private readonly bones: Bone[];
  /** For each limb, the descendants of its end joint, parents first. */
  private readonly endDescendants: number[][];

  constructor(private readonly rig: Rig) {
    const { joints, limbs } = rig;
    this.bones = joints.map(({ name }) => Object.assign(new Bone(), { name }));
    const inverses = joints.map(({ pivot }) => new Matrix4().makeTranslation(pivot).invert());
    this.skeleton = new Skeleton(this.bones, inverses);
    const isUnder = (joint: number, end: number): boolean =>
      joint > end && (joints[joint].parent === end || isUnder(joints[joint].parent, end));
    this.endDescendants = limbs.map(({ end }) => [...joints.keys()].filter((joint) => isUnder(joint, end)));
  }

  /**
   * Creates a mesh that is skinned to these bones. The caller must parent the bones to the mesh, or to whatever object
   * places it.
   */
  createSkinnedMesh(geometry: BufferGeometry, material: Material): SkinnedMesh {
    const mesh = new SkinnedMesh(geometry, material);
    mesh.bind(this.skeleton, new Matrix4());
    // Without a sphere, three would compute one by skinning every vertex in the first pose, and cull by it for ever.
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    mesh.boundingSphere = geometry.boundingSphere?.clone() ?? new Sphere();
    mesh.boundingSphere.radius *= BOUNDS_SCALE;
    return mesh;
  }

  /** Poses the bones by forward kinematics, and then solves each limb. */
  setPosture(posture: Posture): void {
    for (let joint = 1; joint < this.bones.length; joint++) this.place(joint, posture);
    this.rig.limbs.forEach((limb, index) => {
      this.solveLimb(limb);
      for (const joint of this.endDescendants[index]) this.place(joint, posture);
    });
  }

  private place(joint: number, posture: Posture): void {
    const { parent, pivot, hidden } = this.rig.joints[joint];
    const [bone, parentBone] = [this.bones[joint], this.bones[parent]];
    const first = joint * JOINT_CHANNELS.length;
    bone.position.fromArray(posture, first).add(pivot).sub(this.rig.joints[parent].pivot);
    bone.position.applyQuaternion(parentBone.quaternion).add(parentBone.position);
    angles.setFromVector3(line.fromArray(posture, first + 3).multiplyScalar(MathUtils.DEG2RAD));
    bone.quaternion.multiplyQuaternions(parentBone.quaternion, turn.setFromEuler(angles));
    const shown = posture[first + 6] + (hidden ? 0 : 1) > 0.5;
    bone.scale.setScalar(shown ? parentBone.scale.x : 0);
  }

  /**
   * Two-bone inverse kinematics: bends the limb in its rest direction to the right length, and then swings it to the
   * goal.
   */
  private solveLimb({ upper, middle, end, goal, bulge }: Limb): void {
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
