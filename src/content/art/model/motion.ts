import { z } from 'zod';
import { between, share } from '../values.ts';
import { animationName, column, degrees, extent, isTable, jointName, list, metres, point, seconds } from './values.ts';

export const joint = z.strictObject({
  parent: jointName.optional().describe('The joint that carries it.'),
  at: point.default([0, 0, 0]).describe("Its pivot, in the model's frame."),
  mirror: z.boolean().default(false).describe('Adds its twin across x, with "Left" for "Right" in every name.'),
  hidden: z.boolean().default(false).describe('Its parts are not drawn until an animation shows them.'),
  reach: z
    .strictObject({
      goal: jointName.describe('The joint that it follows.'),
      bulge: point.describe('The way that the knee or elbow points at rest.'),
    })
    .optional()
    .describe('Makes it the end of a limb: its parent and grandparent bend to keep it with a goal.'),
  look: share.default(0).describe('The share that it takes of turning to where `Head` looks.'),
  gait: z
    .enum(['adds', 'replaces', 'steps'])
    .default('adds')
    .describe("Whether a gait adds to the stance here, replaces it, or treats the joint as a foot's goal."),
});

const track = z
  .strictObject({
    at: list(seconds).optional().describe('The time of each key. By default they are spread evenly.'),
    x: column(metres).optional().describe('How far it is from rest, across.'),
    y: column(metres).optional().describe('Up.'),
    z: column(metres).optional().describe('Back.'),
    pitch: column(degrees).optional().describe('Turned about x.'),
    yaw: column(degrees).optional().describe('Turned about y.'),
    roll: column(degrees).optional().describe('Turned about z.'),
    show: column(between(-1, 1)).optional().describe('1 shows a hidden joint, and -1 hides a shown one.'),
    linear: z.boolean().default(false).describe('Goes straight from key to key, with no curve.'),
    mirror: seconds.optional().describe('Its twin does the same, reflected, and this much later in a loop.'),
  })
  .refine((keys) => !keys.at || isTable(keys), 'Each list must be as long as `at`.')
  .refine(({ at = [] }) => at.every((time, key) => key === 0 || time > at[key - 1]), 'The times in `at` must rise.');

export const animation = z.strictObject({
  seconds: seconds.positive().default(1).describe('How long it lasts.'),
  loop: z.boolean().default(false).describe('It runs from its last key round to its first. If not, it stays there.'),
  fade: seconds.default(0.25).describe('How long it takes to blend in and, for an action, out.'),
  rewind: seconds.default(0).describe('A stance that does not loop is left by playing it backwards in this time.'),
  limp: z.boolean().default(false).describe('In this stance the figure does not walk, look, act or hold.'),
  hidden: z.boolean().default(false).describe('In this stance the figure is not drawn.'),
  still: z.array(jointName).default([]).describe('Joints that a gait leaves alone while this plays.'),
  joints: z.record(jointName, track).default({}).describe('The keys of each joint that it moves.'),
});

export const drive = z.strictObject({
  field: z
    .string()
    .regex(/^[^.]+\.[^.]+$/, 'A field is written like "Switch.on".')
    .describe('A number or a flag of the entity, as "Property.field".'),
  animation: animationName.describe('The animation that the field winds through.'),
  range: z.tuple([z.number(), z.number()]).default([0, 1]).describe('The values at its start and at its end.'),
  ease: seconds.default(0).describe('The least time that it takes from start to end.'),
});

export const gait = z.strictObject({
  animation: animationName.describe('Two steps, starting as the right foot lands.'),
  speed: extent.describe('The speed, in m/s, at which it plays alone.'),
  stride: extent.describe('The way from one footfall to the next that its keys were written for.'),
});

export type JointSpec = z.output<typeof joint>;
export type TrackSpec = z.output<typeof track>;
export type AnimationSpec = z.output<typeof animation>;
export type DriveSpec = z.output<typeof drive>;

/** The name of the joint on the other side. One in the middle is its own twin. */
export function twinOf(name: string): string {
  return name.replace(/(Left|Right)$/, (side) => (side === 'Left' ? 'Right' : 'Left'));
}
