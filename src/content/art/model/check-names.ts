import type { z } from 'zod';
import { mirroredJointName, type AnimationSpec, type JointSpec } from './motion.ts';
import type { PartSpec } from './parts.ts';

interface NamedParts {
  readonly like?: string | undefined;
  readonly parts: readonly PartSpec[];
  readonly joints: Readonly<Record<string, JointSpec>>;
  readonly animations: Readonly<Record<string, AnimationSpec>>;
  readonly drives: readonly { readonly animation: string }[];
  readonly gaits: readonly { readonly animation: string }[];
  readonly hold?: string | undefined;
}

type Path = (string | number)[];

/**
 * Reports joints and animations that a model refers to but lacks. A model that is `like` another is skipped, since it
 * may inherit them.
 */
export function checkNames(model: NamedParts, context: z.RefinementCtx): void {
  if (model.like !== undefined) return;
  const joints = Object.entries(model.joints);
  const checker =
    (kind: string, known: readonly string[]) =>
    (name: string | undefined, path: Path): void => {
      if (name === undefined || known.includes(name)) return;
      const message = `This model has no ${kind} "${name}". It has: ${known.join(', ') || 'none'}.`;
      context.addIssue({ code: 'custom', path, message });
    };
  const checkJoint = checker(
    'joint',
    joints.flatMap(([name, { mirror }]) => (mirror ? [name, mirroredJointName(name)] : [name])),
  );
  const checkAnimation = checker('animation', Object.keys(model.animations));
  const checkParts = (parts: readonly PartSpec[], path: Path): void =>
    parts.forEach((part, index) => {
      checkJoint(part.joint, [...path, index, 'joint']);
      part.bends?.forEach(({ joint }, bend) => checkJoint(joint, [...path, index, 'bends', bend, 'joint']));
      checkParts(part.parts ?? [], [...path, index, 'parts']);
    });

  // A model with no joints is a garment, whose parts refer to the joints of its wearer.
  if (joints.length > 0) checkParts(model.parts, ['parts']);
  for (const [name, { parent, reach }] of joints) {
    checkJoint(parent, ['joints', name, 'parent']);
    checkJoint(reach?.goal, ['joints', name, 'reach', 'goal']);
  }
  for (const [name, animation] of Object.entries(model.animations)) {
    for (const joint of Object.keys(animation.joints)) checkJoint(joint, ['animations', name, 'joints', joint]);
    animation.still.forEach((joint, index) => checkJoint(joint, ['animations', name, 'still', index]));
  }
  for (const key of ['drives', 'gaits'] as const) {
    model[key].forEach(({ animation }, index) => checkAnimation(animation, [key, index, 'animation']));
  }
  checkAnimation(model.hold, ['hold']);
}
