import { z } from 'zod';
import { colour } from './materials.ts';
import type { NameSchema } from './names.ts';

const metres = (least: number, most: number, usual: number) => z.number().min(least).max(most).default(usual);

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
    ambient: z.number().min(0).max(1).default(0.03).describe('The least light in the room.'),
    ambientColour: colour.default('#99bdff').describe('The hue of that light.'),
    fog: z.number().min(0).max(1).default(0).describe('How thick the fog is.'),
    fogColour: colour.default('#90b4f0').describe('The colour of the fog.'),
    rain: z.number().min(0).max(1).default(0).describe('How hard it rains, if the room is open to the night.'),
    bay: metres(1, 12, 3).describe('About how many metres lie between pilasters, beams and arches.'),
    plinth: trim('A footing along the walls.', {
      height: metres(0.05, 2, 0.4).describe('In metres.'),
      depth: metres(0.01, 0.12, 0.06).describe('How far it stands out, in metres.'),
    }),
    wainscot: trim('A lining of the lower walls, under a rail.', {
      height: metres(0.3, 4, 1).describe('In metres.'),
      rail: material('What the rail is made of.'),
    }),
    cornice: trim('A moulding where the walls meet the ceiling.', {
      height: metres(0.05, 1, 0.24).describe('In metres.'),
    }),
    pilasters: trim('Flat columns on the walls, between the bays.', {
      width: metres(0.1, 1.5, 0.45).describe('In metres.'),
    }),
    timbering: trim('Posts, rails and braces in the walls.', {}),
    beams: trim("Beams across the ceiling's shorter span, between the bays.", {
      joists: z.boolean().default(true).describe('Lighter timbers run across them.'),
      braces: metres(0, 4, 0).describe('How far a brace reaches from the wall, in metres. It stays overhead.'),
    }),
    arches: trim("Arches across the room's shorter span, between the bays. They stay overhead.", {}),
    frames: trim('Surrounds for doorways and windows.', {
      build: z.enum(['posts', 'stones']).default('posts').describe('Posts and a lintel, or quoins and a flat arch.'),
    }),
    houses: z
      .strictObject({
        storey: metres(2.2, 6, 2.9).describe('The height of a storey, in metres.'),
        upper: material('The walls above the ground floor.'),
        washes: z.array(colour).min(1).default(['#ffffff']).describe('Each house tints those walls with one of these.'),
        timber: material('Framing, bands and eaves.'),
        shutters: material('Shutters.'),
        paints: z
          .array(colour)
          .min(1)
          .default(['#ffffff'])
          .describe('Each house tints its shutters with one of these.'),
        roof: material('Roofs.'),
        chimneys: material('Chimneys.'),
        pane: material('Dark windows.'),
        litPane: material('Lit windows.'),
        lit: z.number().min(0).max(1).default(0.25).describe('The share of windows that are lit.'),
      })
      .optional()
      .describe('Makes the walls of a room under the sky into house fronts, with roofs and a town behind them.'),
  });
};

export type StyleSpec = z.output<ReturnType<typeof styleSchema>>;
