import { z } from 'zod';
import type { NameSchema } from './names.ts';

const metres = z.number().min(-100).max(100);
const extent = z.number().positive().max(100);
const degrees = z.number().min(-720).max(720);
const seconds = z.number().min(0).max(600);
const point = z.tuple([metres, metres, metres]);
const angles = z.tuple([degrees, degrees, degrees]);
const extents = z.union([extent, z.tuple([extent, extent, extent])]);
const colour = z.string().regex(/^#[0-9a-f]{6}$/i, 'A colour is written like "#a0522d".');
const jointName = z.string().min(1);
const animationName = z.string().min(1);

const list = (item: z.ZodNumber) => z.array(item).min(2).max(64);
/** A value for each row of a table, or one for them all. */
const column = (item: z.ZodNumber) => z.union([item, list(item)]);

const UNEVEN = 'The lists here must be equally long, and there must be at least one.';
const isTable = (columns: object): boolean =>
  new Set(Object.values(columns).flatMap((each: unknown) => (Array.isArray(each) ? [each.length] : []))).size === 1;

const lathe = z
  .strictObject({
    y: list(metres).describe('The height of each ring. Going up makes an outer face, and going down an inner one.'),
    radius: column(metres.min(0)).describe('Half its width.'),
    depth: column(metres.min(0)).optional().describe('Half its depth, where that differs.'),
    z: column(metres).optional().describe('How far back its centre lies.'),
  })
  .refine(isTable, UNEVEN);

const tube = z
  .strictObject({
    x: column(metres).default(0).describe('Each point of the path, across.'),
    y: column(metres).default(0).describe('Up.'),
    z: column(metres).default(0).describe('Back.'),
    radius: column(metres.min(0)).describe('Half its thickness there.'),
  })
  .refine(isTable, UNEVEN);

const extrusion = z
  .strictObject({
    x: list(metres).min(3).describe('Each corner of the outline, across.'),
    y: list(metres).min(3).describe('Up.'),
    depth: extent.describe('Its thickness along z, centred.'),
  })
  .refine(isTable, UNEVEN);

const shapes = {
  box: z.tuple([extent, extent, extent]).optional().describe('A centred box: width, height, depth.'),
  cylinder: z
    .tuple([extent, extent, metres.min(0).optional()])
    .optional()
    .describe('A centred, upright cylinder: radius, height and, for a cone, the radius of its top.'),
  sphere: extents.optional().describe('A ball: one radius, or one for each axis.'),
  ring: z.tuple([extent, extent]).optional().describe('A ring lying flat: its radius, and that of its wire.'),
  lathe: lathe.optional().describe('A skin over a stack of rings round the y axis.'),
  tube: tube.optional().describe('A rod along a path.'),
  extrude: extrusion.optional().describe('A flat outline with a thickness.'),
};

const finish = {
  bevel: metres.min(0).optional().describe('How much is taken off the edges of a box or an extrusion.'),
  taper: z.tuple([extent, extent]).optional().describe("A box's top as a share of its bottom: width, depth."),
  sides: z.int().min(1).max(64).optional().describe('How many sides a round shape has. By default, to suit its size.'),
  smooth: z.int().min(1).max(8).optional().describe('Curves a lathe, tube or outline, in this many steps a point.'),
  arc: z.tuple([degrees, degrees]).optional().describe('Part of a round shape: from, to. 0 is -z, and 90 is +x.'),
  square: z.number().min(0).max(0.9).optional().describe('Squares off a round shape: 0 is round.'),
  folds: z
    .tuple([z.int().min(1).max(32), z.number().min(0).max(1)])
    .optional()
    .describe('Ripples a round shape: how many folds, and their depth as a share of the radius.'),
  flat: z.boolean().optional().describe('Shows the facets of a round shape.'),
  twoSided: z.boolean().optional().describe('Gives an open shape an inner face, as cloth needs.'),
};

const repeat = z.strictObject({
  count: z.int().min(1).max(256).describe('How many there are in all.'),
  step: point.default([0, 0, 0]).describe('From each to the next.'),
  turn: angles.default([0, 0, 0]).describe("From each to the next, about the parent's origin: pitch, yaw, roll."),
});

const vary = z.strictObject({
  at: point.default([0, 0, 0]).describe('The most that it strays along each axis.'),
  turn: angles.default([0, 0, 0]).describe('The most that it turns: pitch, yaw, roll.'),
  scale: point.default([0, 0, 0]).describe('The most that it grows or shrinks along each axis, as a share.'),
  shade: z.number().min(0).max(1).default(0).describe('The most that it darkens.'),
});

const bend = z.strictObject({
  joint: jointName.describe('The joint that takes over.'),
  along: z.enum(['x', 'y', 'z']).default('y').describe('The axis that `from` and `to` lie on.'),
  from: metres.describe('Where it starts to take over.'),
  to: metres.describe('Where it has taken over.'),
});

const placement = {
  at: point.optional().describe("Where it is, in its parent's frame."),
  turn: angles.optional().describe('Pitch, yaw and roll. Roll is applied first, and yaw last.'),
  scale: extents.optional().describe('Stretches it, before it is turned.'),
  repeat: repeat.optional().describe('Makes a row or a circle of it.'),
  vary: vary.optional().describe('Makes each copy a little different, and the same on every run.'),
  mirror: z.enum(['x', 'y', 'z', 'xy', 'xz']).optional().describe('Adds its reflection along each of these axes.'),
  flip: z.boolean().optional().describe('Reflects it across x, and keeps no original.'),
  joint: jointName.optional().describe("The joint that moves it. By default, its parent's."),
  bends: z.array(bend).max(3).optional().describe('Hands it over gradually to other joints, each in turn.'),
};

const ownKeys = (name: NameSchema) =>
  z.strictObject({
    ...shapes,
    model: name('models').optional().describe("Another model's parts."),
    ...finish,
    material: name('materials').optional().describe("What it is made of. By default, its parent's."),
    colour: z
      .union([colour, z.array(colour).min(1).max(16)])
      .optional()
      .describe("Tints the material. Each copy picks one from a list. By default, its parent's."),
    ...placement,
  });

export type PartSpec = z.output<ReturnType<typeof ownKeys>> & { parts?: PartSpec[] | undefined };

const KINDS = [...Object.keys(shapes), 'model', 'parts'];

function partSchema(name: NameSchema): z.ZodType<PartSpec> {
  const part: z.ZodType<PartSpec> = ownKeys(name)
    .extend({
      parts: z
        .lazy(() => z.array(part).max(256))
        .optional()
        .describe('A group, placed as one.'),
    })
    .refine((keys) => KINDS.filter((kind) => kind in keys).length === 1, `A part has one of: ${KINDS.join(', ')}.`);
  return part;
}

const joint = z.strictObject({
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
  look: z.number().min(0).max(1).default(0).describe('The share that it takes of turning to where `Head` looks.'),
  foot: z.boolean().default(false).describe('A gait places it, to suit the stride and the way of travel.'),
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
    show: column(z.number().min(-1).max(1)).optional().describe('1 shows a hidden joint, and -1 hides a shown one.'),
    linear: z.boolean().default(false).describe('Goes straight from key to key, with no curve.'),
    mirror: seconds.optional().describe('Its twin does the same, reflected, and this much later in a loop.'),
  })
  .refine((keys) => !keys.at || isTable(keys), 'Each list must be as long as `at`.')
  .refine(({ at = [] }) => at.every((time, key) => key === 0 || time > at[key - 1]), 'The times in `at` must rise.');

const animation = z.strictObject({
  seconds: seconds.positive().default(1).describe('How long it lasts.'),
  loop: z.boolean().default(false).describe('It runs from its last key round to its first. If not, it stays there.'),
  fade: seconds.default(0.25).describe('How long it takes to blend in and, for an action, out.'),
  rewind: seconds.default(0).describe('A stance that does not loop is left by playing it backwards in this time.'),
  limp: z.boolean().default(false).describe('In this stance the figure does not walk, look, act or hold.'),
  hidden: z.boolean().default(false).describe('In this stance the figure is not drawn.'),
  still: z.array(jointName).default([]).describe('Joints that a gait leaves alone while this plays.'),
  joints: z.record(jointName, track).default({}).describe('The keys of each joint that it moves.'),
});

const drive = z.strictObject({
  field: z
    .string()
    .regex(/^[^.]+\.[^.]+$/, 'A field is written like "Switch.on".')
    .describe('A number or a flag of the entity, as "Property.field".'),
  animation: animationName.describe('The animation that the field winds through.'),
  range: z.tuple([z.number(), z.number()]).default([0, 1]).describe('The values at its start and at its end.'),
  ease: seconds.default(0).describe('The least time that it takes from start to end.'),
});

const gait = z.strictObject({
  animation: animationName.describe('Two steps, starting as the right foot lands.'),
  speed: extent.describe('The speed, in m/s, at which it plays alone.'),
  stride: extent.describe('The way from one footfall to the next that its keys were written for.'),
});

export const modelSchema = (name: NameSchema) =>
  z.strictObject({
    like: name('models').optional().describe('A model whose parts, joints and movements this one starts from.'),
    material: name('materials').optional().describe('What its parts are made of, unless they say otherwise.'),
    parts: z.array(partSchema(name)).max(256).default([]).describe('Its shapes, as they lie at rest.'),
    joints: z.record(jointName, joint).default({}).describe('The pivots that its parts can move on.'),
    animations: z.record(animationName, animation).default({}).describe('Its movements, by name.'),
    drives: z.array(drive).max(16).default([]).describe("Animations that follow the entity's fields."),
    gaits: z.array(gait).max(8).default([]).describe('Animations that follow `Gait`, blended by speed.'),
    hold: animationName.optional().describe('An animation that overrides stances and actions, as for a burden.'),
  });

export type ModelSpec = z.output<ReturnType<typeof modelSchema>>;
export type JointSpec = z.output<typeof joint>;
export type TrackSpec = z.output<typeof track>;
export type AnimationSpec = z.output<typeof animation>;
export type DriveSpec = z.output<typeof drive>;
