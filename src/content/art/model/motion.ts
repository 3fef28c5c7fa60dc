import { z } from 'zod';
import { fraction, numberBetween } from '../values.ts';
import {
  animationName,
  columnSchema,
  degreesSchema,
  extentSchema,
  hasEqualColumns,
  jointName,
  listSchema,
  metresSchema,
  pointSchema,
  secondsSchema,
} from './values.ts';

export const jointSchema = z.strictObject({
  parent: jointName.optional().describe('The joint that carries it.'),
  at: pointSchema.default([0, 0, 0]).describe("Its pivot, in the model's frame."),
  mirror: z.boolean().default(false).describe('Adds its twin across x, with "Left" for "Right" in every name.'),
  hidden: z.boolean().default(false).describe('Its parts are not drawn until an animation shows them.'),
  reach: z
    .strictObject({
      goal: jointName.describe('The joint that it follows.'),
      bulge: pointSchema.describe('The way that the knee or elbow points at rest.'),
    })
    .optional()
    .describe('Two-bone inverse kinematics: its parent and grandparent bend to keep it at a goal joint.'),
  look: fraction.default(0).describe('The fraction of the turn towards where `Head` looks that this joint makes.'),
  gait: z
    .enum(['adds', 'replaces', 'steps'])
    .default('adds')
    .describe("Whether a gait adds to the stance here, replaces it, or treats the joint as a foot's goal."),
});

const track = z
  .strictObject({
    at: listSchema(secondsSchema).optional().describe('The time of each keyframe. By default they are spread evenly.'),
    x: columnSchema(metresSchema).optional().describe('Its offset from the rest pose along x (across).'),
    y: columnSchema(metresSchema).optional().describe('Its offset along y (up).'),
    z: columnSchema(metresSchema).optional().describe('Its offset along z (back).'),
    pitch: columnSchema(degreesSchema).optional().describe('Its rotation in degrees about x.'),
    yaw: columnSchema(degreesSchema).optional().describe('Its rotation in degrees about y.'),
    roll: columnSchema(degreesSchema).optional().describe('Its rotation in degrees about z.'),
    show: columnSchema(numberBetween(-1, 1)).optional().describe('1 shows a hidden joint, and -1 hides a shown one.'),
    linear: z.boolean().default(false).describe('Interpolates linearly between keyframes, with no curve.'),
    mirror: secondsSchema.optional().describe('Its twin does the same, reflected, and this much later in a loop.'),
  })
  .refine((keys) => !keys.at || hasEqualColumns(keys), 'Each list must be as long as `at`.')
  .refine(({ at = [] }) => at.every((time, key) => key === 0 || time > at[key - 1]), 'The times in `at` must rise.');

export const animationSchema = z.strictObject({
  seconds: secondsSchema.positive().default(1).describe('How long it lasts.'),
  loop: z.boolean().default(false).describe('Whether it loops. If not, it holds its last keyframe.'),
  fade: secondsSchema.default(0.25).describe('How long it takes to blend in and, for an action, out.'),
  rewind: secondsSchema
    .default(0)
    .describe('A stance that does not loop is left by playing it backwards in this time.'),
  limp: z.boolean().default(false).describe('In this stance the figure does not walk, look, act or hold.'),
  hidden: z.boolean().default(false).describe('In this stance the figure is not drawn.'),
  still: z.array(jointName).default([]).describe('Joints that a gait leaves alone while this plays.'),
  joints: z.record(jointName, track).default({}).describe('The keyframes of each joint that it moves.'),
});

export const driveSchema = z.strictObject({
  field: z
    .string()
    .regex(/^[^.]+\.[^.]+$/, 'A field is written like "Switch.on".')
    .describe('A number or a flag of the entity, as "Property.field".'),
  animation: animationName.describe('The animation whose time the field controls.'),
  range: z.tuple([z.number(), z.number()]).default([0, 1]).describe('The values at its start and at its end.'),
  ease: secondsSchema.default(0).describe('The minimum time from start to end, in seconds.'),
});

export const gaitSchema = z.strictObject({
  animation: animationName.describe('Two steps, starting as the right foot lands.'),
  speed: extentSchema.describe('The speed, in m/s, at which it plays alone.'),
  stride: extentSchema.describe('The distance in metres between footfalls that its keyframes assume.'),
});

export type JointSpec = z.output<typeof jointSchema>;
export type TrackSpec = z.output<typeof track>;
export type AnimationSpec = z.output<typeof animationSchema>;
export type DriveSpec = z.output<typeof driveSchema>;

/** The name of the matching joint on the other side. A central joint mirrors to itself. */
export function mirroredJointName(name: string): string {
  return name.replace(/(Left|Right)$/, (side) => (side === 'Left' ? 'Right' : 'Left'));
}
