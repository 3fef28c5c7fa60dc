import { Vector3 } from 'three';
import { mirroredJointName, type JointSpec } from '../../content/art/models.ts';

/** The animatable values of a joint. */
export const JOINT_CHANNELS = ['x', 'y', 'z', 'pitch', 'yaw', 'roll', 'show'] as const;
export type JointChannel = (typeof JOINT_CHANNELS)[number];

/** Every channel of every joint, as an offset from the rest pose, in metres and degrees. */
export type Posture = Float32Array;

export function postureIndex(joint: number, channel: JointChannel): number {
  return joint * JOINT_CHANNELS.length + JOINT_CHANNELS.indexOf(channel);
}

export function jointAt(slot: number): number {
  return Math.floor(slot / JOINT_CHANNELS.length);
}

interface Joint extends Pick<JointSpec, 'hidden' | 'look' | 'gait'> {
  readonly name: string;
  readonly parent: number;
  /** The joint's rest position in model space. */
  readonly pivot: Vector3;
}

/**
 * A two-bone IK chain: three joints, the `goal` joint that its end follows, and the direction in which its middle
 * bends.
 */
export interface Limb {
  readonly upper: number;
  readonly middle: number;
  readonly end: number;
  readonly goal: number;
  readonly bulge: Vector3;
}

/** A model's joint hierarchy, with parents before children. Joint 0 is the model's root, which never moves. */
export class Rig {
  readonly joints: Joint[] = [{ name: '', parent: 0, pivot: new Vector3(), hidden: false, look: 0, gait: 'adds' }];
  readonly limbs: Limb[] = [];
  private readonly byName = new Map<string | undefined, number>();

  constructor(written: Readonly<Record<string, JointSpec>>) {
    const specs = withTwins(written);
    const begun = new Set<string>();
    const add = (name: string): void => {
      const spec = specs.get(name);
      if (!spec || begun.has(name)) return;
      begun.add(name);
      if (spec.parent !== undefined) add(spec.parent);
      const { hidden, look, gait } = spec;
      this.joints.push({
        name,
        parent: this.find(spec.parent) ?? 0,
        pivot: new Vector3(...spec.at),
        hidden,
        look,
        gait,
      });
      this.byName.set(name, this.joints.length - 1);
    };
    for (const name of specs.keys()) add(name);
    this.joints.forEach(({ name, parent: middle }, end) => {
      const reach = specs.get(name)?.reach;
      const goal = this.find(reach?.goal);
      const upper = this.joints[middle].parent;
      if (reach && goal && upper) this.limbs.push({ upper, middle, end, goal, bulge: new Vector3(...reach.bulge) });
    });
  }

  find(name: string | undefined): number | undefined {
    return this.byName.get(name);
  }

  createPosture(): Posture {
    return new Float32Array(this.joints.length * JOINT_CHANNELS.length);
  }
}

function withTwins(written: Readonly<Record<string, JointSpec>>): Map<string, JointSpec> {
  const specs = new Map(Object.entries(written));
  const across = ([x, y, z]: JointSpec['at']): JointSpec['at'] => [-x, y, z];
  for (const [name, spec] of Object.entries(written)) {
    if (!spec.mirror || specs.has(mirroredJointName(name))) continue;
    const reach = spec.reach && { goal: mirroredJointName(spec.reach.goal), bulge: across(spec.reach.bulge) };
    specs.set(mirroredJointName(name), {
      ...spec,
      parent: spec.parent && mirroredJointName(spec.parent),
      at: across(spec.at),
      reach,
    });
  }
  return specs;
}
