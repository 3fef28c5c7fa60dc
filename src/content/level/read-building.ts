// Reads the keys that shape a room's ceiling, and that make it a building with an outside and a roof.
import * as arg from '../../rules/language/args.ts';
import { compileArgs, keyed } from '../../rules/language/keyed.ts';
import { quote, type SourceContext } from '../../rules/language/source-context.ts';
import type { Compiled } from '../../rules/language/vocabulary.ts';
import { DEFAULT_MATERIALS } from '../../rules/names.ts';
import { smallestRectangle } from '../../space/math/oriented-rectangle.ts';
import { findCrossingEdges, offsetPolygon } from '../../space/math/polygon.ts';
import { MAX_WALL_THICKNESS } from '../../space/terrain/buildings.ts';
import { PITCH_SHAPES, isCurved, type Pitch, type PitchShape } from '../../space/terrain/pitch.ts';
import { PARAPETS, type Exterior, type Room } from '../../space/terrain/room.ts';
import type { StyleSpec } from '../art/styles.ts';
import { MIN_THICKNESS } from './read-footprint.ts';

const material = arg.optional(arg.named('materials'));
const rise = arg.optional(arg.constant(0.1, 100));
const MAX_BANDS = 32;

const EXTERIOR_ARGS = {
  thickness: arg.explained(
    'How thick the outer wall is, in metres. A doorway or a window must reach through it.',
    arg.withDefault(arg.constant(0.1, MAX_WALL_THICKNESS), 0.4),
  ),
  material: arg.explained("The outer wall's material. The default is that of the room's walls.", material),
  trim: arg.explained(
    "The material of its plinth, courses, surrounds and parapet. The default is that of the style's frames.",
    material,
  ),
  taper: arg.explained(
    'How many metres thicker the wall is at the floor than at the top.',
    arg.withDefault(arg.constant(0, 5), 0),
  ),
  bands: arg.explained(
    'Colours that tint the wall in bands of equal height, from the floor up.',
    arg.withDefault(arg.listOf(arg.colour), []),
  ),
  courses: arg.explained(
    'How many string courses run round the wall, evenly spaced.',
    arg.withDefault(arg.whole(0, MAX_BANDS), 0),
  ),
  footing: arg.explained(
    'How many metres the wall goes on below the floor. By default it reaches the building under it, or the floor of the sky room.',
    arg.optional(arg.constant(0.1, 1000)),
  ),
  roofing: arg.explained(
    'The material of a pitched roof.',
    arg.withDefault(arg.named('materials'), DEFAULT_MATERIALS.roofing),
  ),
  overhang: arg.explained(
    'How far the roof reaches beyond the wall, in metres. The default is 0.35 for a roof with straight slopes, and otherwise 0.',
    arg.optional(arg.constant(0, 4)),
  ),
  parapet: arg.explained('What stands round a flat roof.', arg.withDefault(arg.choice(...PARAPETS), 'wall')),
  railing: arg.explained(
    'The material of a railing.',
    arg.withDefault(arg.named('materials'), DEFAULT_MATERIALS.railing),
  ),
};

export const BUILDING_ARGS = {
  ceilingShape: arg.explained(
    "A sloping or vaulted ceiling. Its crown is at the room's top, and it collides.",
    arg.optional(arg.choice(...PITCH_SHAPES)),
  ),
  ceilingRise: arg.explained(
    'Metres from the foot of a shaped ceiling to its crown. The default suits the span, and leaves headroom.',
    rise,
  ),
  exterior: arg.explained(
    'Gives the room an outer wall, so that it stands as a building in the sky room round it. `{}` takes the defaults.',
    arg.optional(keyed('{ "thickness", "material", "trim", "taper", "bands", … }', EXTERIOR_ARGS)),
  ),
  roof: arg.explained(
    'A roof that stands on top of the room, and collides. Any but `none` also gives the room an `exterior`.',
    arg.optional(arg.choice(...PITCH_SHAPES, 'flat', 'none')),
  ),
  roofRise: arg.explained("Metres from the roof's eaves to its crown, or the height of a flat roof's parapet.", rise),
  ridge: arg.explained(
    'The bearing of the ridge of the ceiling and the roof, in degrees: 0 is −z. A lean-to rises to the right of it. By default it runs along the longer side.',
    arg.optional(arg.constant(-360, 360)),
  ),
};

type BuildingArgs = Compiled<typeof BUILDING_ARGS>;

/** The usual rise of each shape, as a fraction of its span. */
const USUAL_RISE: Record<PitchShape, number> = {
  'lean-to': 0.3,
  gable: 0.45,
  hip: 0.4,
  cone: 0.6,
  barrel: 0.42,
  dome: 0.45,
};
/** The metres of wall that a default ceiling leaves, and the least that it rises. */
const HEADROOM = 2.1;
const MIN_RISE = 0.4;

const ridgeOf = ({ ridge }: BuildingArgs, { yaw }: Room): number | undefined =>
  ridge === undefined ? undefined : ridge + yaw;

function readCeiling(args: BuildingArgs, room: Room, site: SourceContext): Pitch | undefined {
  const { ceilingShape: shape, ceilingRise } = args;
  if (!shape) return undefined;
  if (room.sky) site.at('ceilingShape').failAtKey('A room that is open to the sky has no ceiling to shape.');
  const height = room.bounds.max.y - room.bounds.min.y;
  if (ceilingRise !== undefined && ceilingRise > height + MIN_THICKNESS)
    site.at('ceilingRise').fail(`The ceiling cannot rise ${ceilingRise} m in a room that is lower than that.`);
  const usual = USUAL_RISE[shape] * smallestRectangle(room.outline, room.yaw).span;
  const most = Math.max(height - HEADROOM, Math.min(MIN_RISE, height / 2));
  return { shape, rise: ceilingRise ?? Math.min(usual, most), ridge: ridgeOf(args, room) };
}

function readExterior(args: BuildingArgs, room: Room, style: StyleSpec, site: SourceContext): Exterior | undefined {
  const { roof: shape = 'none' } = args;
  if (!args.exterior && shape === 'none') return undefined;
  const { parapet, ...keys } = args.exterior ?? compileArgs(EXTERIOR_ARGS, {}, site);
  const isPitched = shape !== 'none' && shape !== 'flat';
  if (room.sky && isPitched) site.at('roof').fail('A room that is open to the sky cannot have a pitched roof.');
  if (keys.bands.length > MAX_BANDS) site.at('exterior', 'bands').fail(`A wall may have ${MAX_BANDS} bands.`);
  const { material: walls = room.walls, overhang = isPitched && !isCurved(shape) ? 0.35 : 0 } = keys;
  const reach = keys.thickness + Math.max(overhang, keys.taper);
  if ([keys.thickness, reach].some((by) => findCrossingEdges(offsetPolygon(room.outline, by), MIN_THICKNESS / 2)))
    site
      .at(args.exterior ? 'exterior' : 'roof')
      .failAtKey(
        'This outline has a notch that its outer wall or its eaves would fill. Widen the notch, or use less "thickness", "taper" or "overhang".',
      );
  const span = smallestRectangle(room.outline, room.yaw).span + 2 * (keys.thickness + overhang);
  const roof = isPitched
    ? { shape, rise: args.roofRise ?? USUAL_RISE[shape] * span, ridge: ridgeOf(args, room) }
    : shape === 'flat'
      ? { shape, rise: args.roofRise ?? 1, parapet }
      : undefined;
  const trim = keys.trim ?? style.frames?.material ?? walls;
  return { ...keys, material: walls, trim, overhang, roof, isUpperStorey: false };
}

/** Returns the room with its shaped ceiling and its exterior. */
export function readBuilding(args: BuildingArgs, room: Room, style: StyleSpec, site: SourceContext): Room {
  for (const [key, owner] of [
    ['ceilingRise', 'ceilingShape'],
    ['roofRise', 'roof'],
  ] as const)
    if (args[key] !== undefined && !args[owner]) site.at(key).failAtKey(`${quote(key)} needs ${quote(owner)}.`);
  return {
    ...room,
    ceilingPitch: readCeiling(args, room, site),
    exterior: readExterior(args, room, style, site),
    isRoofless: args.roof === 'none',
  };
}
