import { z } from 'zod';
import type { NameSchema } from '../names.ts';
import { colourSchema, fraction, numberBetween } from '../values.ts';
import {
  UNEVEN_COLUMNS_MESSAGE,
  anglesSchema,
  columnSchema,
  degreesSchema,
  extentSchema,
  extentsSchema,
  hasEqualColumns,
  jointName,
  listSchema,
  metresSchema,
  pointSchema,
} from './values.ts';

const lathe = z
  .strictObject({
    y: listSchema(metresSchema).describe(
      'The height of each ring. Going up makes an outer face, and going down an inner one.',
    ),
    radius: columnSchema(metresSchema.min(0)).describe('Half its width.'),
    depth: columnSchema(metresSchema.min(0)).optional().describe('Half its depth, where that differs.'),
    z: columnSchema(metresSchema).optional().describe('How far back its centre lies.'),
  })
  .refine(hasEqualColumns, UNEVEN_COLUMNS_MESSAGE);

const tube = z
  .strictObject({
    x: columnSchema(metresSchema).default(0).describe('The x of each point of the path.'),
    y: columnSchema(metresSchema).default(0).describe('The y of each point of the path.'),
    z: columnSchema(metresSchema).default(0).describe('The z of each point of the path.'),
    radius: columnSchema(metresSchema.min(0)).describe('Half its thickness there.'),
  })
  .refine(hasEqualColumns, UNEVEN_COLUMNS_MESSAGE);

const extrusion = z
  .strictObject({
    x: listSchema(metresSchema).min(3).describe('The x of each corner of the outline.'),
    y: listSchema(metresSchema).min(3).describe('The y of each corner of the outline.'),
    depth: extentSchema.describe('Its thickness along z, centred.'),
  })
  .refine(hasEqualColumns, UNEVEN_COLUMNS_MESSAGE);

const shapes = {
  box: z.tuple([extentSchema, extentSchema, extentSchema]).optional().describe('A centred box: width, height, depth.'),
  cylinder: z
    .tuple([extentSchema, extentSchema, metresSchema.min(0).optional()])
    .optional()
    .describe('A centred, upright cylinder: radius, height and, for a cone, the radius of its top.'),
  sphere: extentsSchema.optional().describe('A ball: one radius, or one for each axis.'),
  boulder: extentsSchema
    .optional()
    .describe('A chipped rock: one radius, or one for each axis. Each size has its own shape.'),
  ring: z
    .tuple([extentSchema, extentSchema])
    .optional()
    .describe('A ring lying flat: its radius, and that of its wire.'),
  lathe: lathe.optional().describe('A surface of revolution through a stack of rings around the y axis.'),
  tube: tube.optional().describe('A rod along a path.'),
  extrude: extrusion.optional().describe('A flat outline with a thickness.'),
};

const finish = {
  bevel: metresSchema.min(0).optional().describe('How much is taken off the edges of a box or an extrusion.'),
  taper: z
    .tuple([extentSchema, extentSchema])
    .optional()
    .describe("A box's top as a share of its bottom: width, depth."),
  sides: z.int().min(1).max(64).optional().describe('How many sides a round shape has. By default, to suit its size.'),
  smooth: z.int().min(1).max(8).optional().describe('Curves a lathe, tube or outline, in this many steps a point.'),
  arc: z
    .tuple([degreesSchema, degreesSchema])
    .optional()
    .describe('Part of a round shape: from, to. 0 is -z, and 90 is +x.'),
  square: numberBetween(0, 0.9).optional().describe('Squares off a round shape: 0 is round.'),
  folds: z
    .tuple([z.int().min(1).max(32), fraction])
    .optional()
    .describe('Ripples a round shape: how many folds, and their depth as a share of the radius.'),
  flat: z.boolean().optional().describe('Shows the facets of a round shape.'),
  twoSided: z.boolean().optional().describe('Gives an open shape an inner face, as cloth needs.'),
};

const repeat = z.strictObject({
  count: z.int().min(1).max(256).describe('The total number of copies.'),
  step: pointSchema.default([0, 0, 0]).describe('The offset from each copy to the next.'),
  turn: anglesSchema
    .default([0, 0, 0])
    .describe("The rotation from each copy to the next, about the parent's origin: pitch, yaw, roll."),
});

const vary = z.strictObject({
  at: pointSchema.default([0, 0, 0]).describe('The most that it strays along each axis.'),
  turn: anglesSchema.default([0, 0, 0]).describe('The most that it turns: pitch, yaw, roll.'),
  scale: pointSchema.default([0, 0, 0]).describe('The most that it grows or shrinks along each axis, as a share.'),
  shade: fraction.default(0).describe('The most that it darkens.'),
});

const bend = z.strictObject({
  joint: jointName.describe('The joint that the part blends to.'),
  along: z.enum(['x', 'y', 'z']).default('y').describe('The axis that `from` and `to` lie on.'),
  from: metresSchema.describe('Where along that axis the blend starts.'),
  to: metresSchema.describe('Where along that axis the blend is complete.'),
});

const placement = {
  at: pointSchema.optional().describe("Where it is, in its parent's frame."),
  turn: anglesSchema.optional().describe('Pitch, yaw and roll. Roll is applied first, and yaw last.'),
  scale: extentsSchema.optional().describe('Stretches it, before it is turned.'),
  repeat: repeat.optional().describe('Makes a row or a circle of it.'),
  vary: vary.optional().describe('Makes each copy a little different, and the same on every run.'),
  mirror: z.enum(['x', 'y', 'z', 'xy', 'xz']).optional().describe('Adds its reflection along each of these axes.'),
  flip: z.boolean().optional().describe('Reflects it across x, and keeps no original.'),
  joint: jointName.optional().describe("The joint that moves it. By default, its parent's."),
  bends: z.array(bend).max(3).optional().describe('Skins it: blends its vertices to other joints, each in turn.'),
};

const ownKeys = (name: NameSchema) =>
  z.strictObject({
    ...shapes,
    model: name('models').optional().describe("Another model's parts."),
    ...finish,
    material: name('materials').optional().describe("What it is made of. By default, its parent's."),
    colour: z
      .union([colourSchema, z.array(colourSchema).min(1).max(16)])
      .optional()
      .describe(
        "Tints the material. Each copy picks one from a list. By default, its parent's, if that is of the same material.",
      ),
    ...placement,
  });

export type PartSpec = z.output<ReturnType<typeof ownKeys>> & { parts?: PartSpec[] | undefined };

const KINDS = [...Object.keys(shapes), 'model', 'parts'];

export function partSchema(name: NameSchema): z.ZodType<PartSpec> {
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
