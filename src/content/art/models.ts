import { z } from 'zod';
import { checkNames } from './model/check-names.ts';
import { animationSchema, driveSchema, gaitSchema, jointSchema } from './model/motion.ts';
import { partSchema } from './model/parts.ts';
import { animationName, extentsSchema, jointName } from './model/values.ts';
import { filePath, type NameSchema } from './names.ts';

export {
  mirroredJointName,
  type AnimationSpec,
  type DriveSpec,
  type JointSpec,
  type TrackSpec,
} from './model/motion.ts';
export type { PartSpec } from './model/parts.ts';

/** The most sections that a stack may have, however far it is stretched. */
export const MAX_SECTIONS = 200;

export const modelSchema = (name: NameSchema) =>
  z
    .strictObject({
      like: name('models').optional().describe('A model whose parts, joints and animations this one starts from.'),
      file: filePath('glb', 'gltf').optional(),
      scale: extentsSchema
        .optional()
        .describe('Scales the contents of its `file`, whose units are taken to be metres.'),
      material: name('materials').optional().describe('What its parts are made of, unless they say otherwise.'),
      parts: z.array(partSchema(name)).max(256).default([]).describe('Its shapes, in the rest pose.'),
      stack: z
        .strictObject({
          count: z.int().min(1).max(100).describe('How many sections it has when it is not stretched.'),
          step: z.number().min(0.01).max(100).describe('The height of one, in metres.'),
        })
        .optional()
        .describe('Its parts are one section of a stack, so that `Scale.y` adds sections and stretches none.'),
      joints: z.record(jointName, jointSchema).default({}).describe('The pivots that its parts can move on.'),
      animations: z.record(animationName, animationSchema).default({}).describe('Its animations, by name.'),
      drives: z.array(driveSchema).max(16).default([]).describe("Animations that follow the entity's fields."),
      gaits: z.array(gaitSchema).max(8).default([]).describe('Animations that follow `Gait`, blended by speed.'),
      hold: animationName
        .optional()
        .describe('An animation that overrides stances and actions, such as for carrying a load.'),
    })
    .refine(({ file, scale }) => file !== undefined || scale === undefined, {
      path: ['scale'],
      message: '"scale" stretches what is in a "file". To stretch parts, give it to them.',
    })
    .superRefine(checkNames);

export type ModelSpec = z.output<ReturnType<typeof modelSchema>>;
