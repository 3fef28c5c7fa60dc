import { z } from 'zod';
import type { NameSchema } from './names.ts';
import { colourSchema, fraction, numberBetween } from './values.ts';

export const styleSchema = (name: NameSchema) => {
  const material = (help = 'What it is made of.') => name('materials').describe(help);
  const trim = <S extends z.ZodRawShape>(help: string, shape: S) =>
    z
      .strictObject({ material: material(), ...shape })
      .optional()
      .describe(help);

  return z.strictObject({
    floor: material('The floor, unless the room names another.'),
    walls: material('The walls, unless the room names another.'),
    ceiling: material('The ceiling, unless the room names another.'),
    sky: z.boolean().default(false).describe('The room is open to the night.'),
    open: z
      .boolean()
      .default(false)
      .describe('A room with `sky` has no visible walls, so the view runs on to the horizon.'),
    cave: z.boolean().default(false).describe('The walls and the ceiling are natural rock.'),
    ambient: fraction.default(0.03).describe('The ambient light: the minimum light level in the room.'),
    ambientColour: colourSchema.default('#99bdff').describe('The colour of the ambient light.'),
    fog: fraction.default(0).describe('How thick the fog is.'),
    fogColour: colourSchema.default('#90b4f0').describe('The colour of the fog.'),
    rain: fraction.default(0).describe('How hard it rains, if the room is open to the night.'),
    bay: numberBetween(1, 12).default(3).describe('About how many metres lie between pilasters, beams and arches.'),
    plinth: trim('A footing along the walls.', {
      height: numberBetween(0.05, 2).default(0.4).describe('Its height, in metres.'),
      depth: numberBetween(0.01, 0.12).default(0.06).describe('How far it stands out, in metres.'),
    }),
    wainscot: trim('A lining of the lower walls, under a rail.', {
      height: numberBetween(0.3, 4).default(1).describe('Its height, in metres.'),
      rail: material('What the rail is made of.'),
    }),
    cornice: trim('A moulding where the walls meet the ceiling.', {
      height: numberBetween(0.05, 1).default(0.24).describe('Its height, in metres.'),
    }),
    pilasters: trim('Flat columns on the walls, between the bays.', {
      width: numberBetween(0.1, 1.5).default(0.45).describe('Their width, in metres.'),
    }),
    timbering: trim('Posts, rails and braces in the walls.', {}),
    beams: trim("Beams across the ceiling's shorter span, between the bays.", {
      joists: z.boolean().default(true).describe('Lighter timbers run across them.'),
      braces: numberBetween(0, 4)
        .default(0)
        .describe('How far a brace reaches from the wall, in metres. It stays overhead.'),
    }),
    arches: trim("Arches across the room's shorter span, between the bays. They stay overhead.", {}),
    frames: trim('Surrounds for doorways and windows.', {
      build: z.enum(['posts', 'stones']).default('posts').describe('Posts and a lintel, or quoins and a flat arch.'),
    }),
    houses: z
      .strictObject({
        storey: numberBetween(2.2, 6).default(2.9).describe('The height of a storey, in metres.'),
        upper: material('The walls above the ground floor.'),
        washes: z
          .array(colourSchema)
          .min(1)
          .default(['#ffffff'])
          .describe('Each house tints those walls with one of these.'),
        timber: material('Framing, bands and eaves.'),
        shutters: material('Shutters.'),
        paints: z
          .array(colourSchema)
          .min(1)
          .default(['#ffffff'])
          .describe('Each house tints its shutters with one of these.'),
        roof: material('Roofs.'),
        chimneys: material('Chimneys.'),
        pane: material('Dark windows.'),
        litPane: material('Lit windows.'),
        lit: fraction.default(0.25).describe('The share of windows that are lit.'),
      })
      .optional()
      .describe('Makes the walls of a room under the sky into house fronts, with roofs and a town behind them.'),
  });
};

export type StyleSpec = z.output<ReturnType<typeof styleSchema>>;
