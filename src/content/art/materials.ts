import { z } from 'zod';
import type { NameSchema } from './names.ts';
import { colourSchema, fraction, numberBetween } from './values.ts';

export const PATTERNS = [
  'plain',
  'blocks',
  'boards',
  'lattice',
  'panels',
  'pebbles',
  'weave',
  'twist',
  'ornament',
  'crags',
] as const;

/** The fraction of sound that a stone room absorbs at each reflection, allowing for furniture and doorways. */
export const HARD_ABSORPTION = 0.13;

const repeats = z.int().min(1).max(128).default(4);

export const materialSchema = (name: NameSchema) =>
  z.strictObject({
    footstep: name('sounds').describe('The sound of a step on it.'),
    loudness: numberBetween(-30, 30).default(0).describe('How much louder than stone a step on it is, in dB.'),
    absorption: numberBetween(0.01, 1)
      .default(HARD_ABSORPTION)
      .describe("The fraction of a room's echo that it absorbs."),
    fuel: numberBetween(0, 3600)
      .default(0)
      .describe('The seconds for which a floor, wall, ceiling or solid of it burns. With 0 it does not.'),
    flameSpeed: numberBetween(0, 1)
      .default(0.1)
      .describe('How fast fire crawls over it on the level, in m/s. Fire climbs four times as fast.'),
    image: name('images').optional().describe('A picture that is laid over the pattern, once in each repeat.'),
    fit: z.boolean().default(false).describe('One repeat is stretched over each face of a solid or a part.'),
    pattern: z.enum(PATTERNS).default('plain').describe('How the surface is divided into pieces.'),
    size: numberBetween(0.05, 8).default(1).describe('The size of one repeat of the texture, in metres.'),
    columns: repeats.describe('Pieces across one repeat.'),
    rows: repeats.describe('Pieces up one repeat. Staggered and chequered patterns need an even number.'),
    stagger: fraction.default(0.5).describe('How far every other row is shifted, as a share of a piece.'),
    uneven: fraction.default(0).describe('How much the pieces differ in size, tilt and outline.'),
    joint: numberBetween(0, 0.2).default(0.01).describe('The width of the gap between pieces, in metres.'),
    bevel: numberBetween(0.001, 0.5).default(0.015).describe("The width of a piece's rounded edge, in metres."),
    lap: fraction.default(0).describe('How much each row lies over the one below, as on a roof.'),
    colour: colourSchema.default('#808080').describe('The main colour.'),
    second: colourSchema.optional().describe('Pieces and patches vary from the main colour to this one.'),
    jointColour: colourSchema.default('#302c28').describe('The colour of the gaps.'),
    chequered: z.boolean().default(false).describe('Pieces take the two colours in turn.'),
    variety: fraction.default(0.3).describe('How much the pieces differ in brightness.'),
    mottle: fraction.default(0.3).describe('Cloudy changes of brightness.'),
    grain: fraction.default(0).describe('Fibres, as of wood or straw. They run up the picture.'),
    rough: fraction.default(0.3).describe('Pits and lumps.'),
    cracks: fraction.default(0).describe('Hairline cracks.'),
    grime: fraction.default(0.2).describe('Stains and streaks.'),
    relief: numberBetween(0, 0.2).default(0.01).describe('Metres from the lowest point to the highest.'),
    gloss: fraction.default(0.1).describe('How sharply and strongly it reflects a flame.'),
    metal: fraction.default(0).describe('How metallic it is: how much its own colour tints reflections.'),
    steep: name('materials').optional().describe('What `ground` of this material is made of on slopes over about 45°.'),
    shore: name('materials')
      .optional()
      .describe('What `ground` of this material is made of beside the sea, and under it.'),
    grass: numberBetween(0, 2)
      .default(0)
      .describe('The height in metres of the grass that grows on it, under the sky.'),
    emission: numberBetween(0, 10).default(0).describe('How brightly it shines in the dark. It lights nothing.'),
    liquid: z
      .strictObject({
        clarity: numberBetween(0, 20).default(0).describe('The depth in metres that hides half of what is under it.'),
        ripples: fraction.default(1).describe('How readily it ripples. A thick liquid has little.'),
        foam: fraction.default(0).describe('How white it turns where it runs fast, or falls.'),
        sheen: fraction.default(0).describe('Bands of colour in its reflections, as on oil.'),
      })
      .optional()
      .describe('How a pool or deep water of this material looks.'),
  });

export type MaterialSpec = z.output<ReturnType<typeof materialSchema>>;
