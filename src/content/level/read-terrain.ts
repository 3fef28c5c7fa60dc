import * as arg from '../../rules/language/args.ts';
import { compileArgs, keyed } from '../../rules/language/keyed.ts';
import { DEFAULT_STYLE } from '../../rules/names.ts';
import { boxAround, centreOf, sizeOf } from '../../space/math/box.ts';
import { boxFromFrame, pointFromFrame, quarterTurnsOf, type Frame } from '../../space/math/frame.ts';
import { heading, scale } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import { Rooms } from '../../space/terrain/rooms.ts';
import { DIRECTIONS, SOLID_SHAPES, type Solid } from '../../space/terrain/solids.ts';
import { Terrain, type Moon } from '../../space/terrain/terrain.ts';
import type { Art } from '../art/art.ts';
import { LEVEL_LIMITS } from '../limits.ts';
import type { Catalogue, Definition } from './catalogue.ts';
import { checkRoomLimits, checkSolidLimits } from './check-terrain-limits.ts';
import { TURN_ARGS, angle } from './populate.ts';
import { FOOTPRINT_ARGS, checkBox, placeFootprint, readFootprint } from './read-footprint.ts';

const material = arg.optional(arg.named('materials'));
const background = arg.optional(arg.namedOrNone('sounds'));
const BOX_ARGS = {
  min: arg.explained('Its lowest corner on every axis, in metres, with y up.', arg.triple),
  max: arg.explained('Its highest corner on every axis, in metres, with y up.', arg.triple),
};

export const ROOM_ARGS = {
  ...FOOTPRINT_ARGS,
  yaw: arg.explained('Rotation in degrees about its centre. A positive angle turns it left.', angle),
  name: arg.explained(
    "The room's name on the map. `npm run tour` takes a picture of each room that has a name.",
    arg.optional(arg.words),
  ),
  view: arg.explained(
    'The camera for the picture that `npm run tour` takes: its position `eye`, and its `yaw` and `pitch`.',
    arg.optional(keyed('{ "eye", "yaw", "pitch" }', { eye: arg.triple, yaw: angle, pitch: angle })),
  ),
  style: arg.explained(
    'The style that gives the room its trim, and its default materials and lighting.',
    arg.optional(arg.named('styles')),
  ),
  floor: arg.explained(
    "The floor's material, which decides how loud footsteps are. The default is the style's.",
    material,
  ),
  walls: arg.explained("The walls' material. The default is the style's.", material),
  ceiling: arg.explained("The ceiling's material. The default is the style's.", material),
  sky: arg.explained(
    'Whether the room is open to the night sky. Its top lets moonlight in, but is still solid.',
    arg.optional(arg.flag),
  ),
  ambient: arg.explained(
    "The ambient light: the minimum light level in the room. The default is the style's.",
    arg.optional(arg.constant(0, 1)),
  ),
  ambientColour: arg.explained(
    "The colour of the ambient light. The default is the style's.",
    arg.optional(arg.colour),
  ),
  fog: arg.explained("How thick the fog is. The default is the style's.", arg.optional(arg.constant(0, 1))),
  fogColour: arg.explained("The colour of the fog. The default is the style's.", arg.optional(arg.colour)),
  rain: arg.explained(
    "How hard it rains, if the room has `sky`. The default is the style's.",
    arg.optional(arg.constant(0, 1)),
  ),
  tone: arg.explained('A sound that loops while the player is in the room. `""` is silence.', background),
  music: arg.explained('The music that plays while the player is in the room. `""` is none.', background),
};

export const SOLID_ARGS = {
  ...BOX_ARGS,
  ...TURN_ARGS,
  shape: arg.explained('The shape that fills its box.', arg.withDefault(arg.choice(...SOLID_SHAPES), 'box')),
  rises: arg.explained(
    'The direction in which a ramp or stairs go up.',
    arg.withDefault(arg.choice(...DIRECTIONS), '-z'),
  ),
  steps: arg.explained(
    'How many steps the stairs have. By default, enough to walk up easily.',
    arg.optional(arg.whole(1, LEVEL_LIMITS.steps)),
  ),
  material: arg.explained("The solid's material. The default is that of the walls of the room around it.", material),
};

export const MOON_ARGS = {
  yaw: arg.explained(
    "The moon's bearing, in degrees. 0 is −z, and positive angles turn left.",
    arg.withDefault(arg.constant(-360, 360), 140),
  ),
  pitch: arg.explained("The moon's elevation above the horizon, in degrees.", arg.withDefault(arg.constant(5, 90), 48)),
  brightness: arg.explained('The light level that the moon gives.', arg.withDefault(arg.constant(0, 1), 0.2)),
};

function readRoom({ key: id, written, site }: Definition, art: Art): Room | undefined {
  const args = compileArgs(ROOM_ARGS, site.record(written, 'a room, with "min" and "max"'), site);
  const { style = DEFAULT_STYLE } = args;
  const shape = placeFootprint(readFootprint(args, site), args.yaw, site.scope.frame);
  const defaults = art.styles.get(style);
  if (!defaults) return undefined;
  const {
    floor = defaults.floor,
    walls = defaults.walls,
    ceiling = defaults.ceiling,
    sky = defaults.sky,
    ambient = defaults.ambient,
    ambientColour = defaults.ambientColour,
    fog = defaults.fog,
    fogColour = defaults.fogColour,
    rain = defaults.rain,
  } = args;
  const atmosphere = { sky, ambient, ambientColour, fog, fogColour, rain };
  const { frame } = site.scope;
  const view = args.view && { ...args.view, eye: pointFromFrame(frame, args.view.eye), yaw: frame.yaw + args.view.yaw };
  return {
    id,
    name: args.name,
    view,
    ...shape,
    style,
    floor,
    walls,
    ceiling,
    ...atmosphere,
    tone: args.tone,
    music: args.music,
  };
}

type Pose = Pick<Solid, 'box' | 'rises' | 'yaw' | 'pitch' | 'roll'>;

/**
 * Transforms a solid by its group's frame. An axis-aligned solid stays so under quarter turns; any other rotates about
 * its centre.
 */
function poseIn(frame: Frame, pose: Pose): Pose {
  const { box, rises, yaw, pitch, roll } = pose;
  const quarters = quarterTurnsOf(frame);
  if (quarters === 0 || (quarters !== undefined && pitch === 0 && roll === 0))
    return { ...pose, box: boxFromFrame(frame, box), rises: DIRECTIONS[(DIRECTIONS.indexOf(rises) + quarters) % 4] };
  return {
    ...pose,
    box: boxAround(pointFromFrame(frame, centreOf(box)), scale(sizeOf(box), 0.5)),
    yaw: yaw + frame.yaw,
  };
}

function readSolid({ key: id, written, site }: Definition, rooms: Rooms, art: Art): Solid {
  const args = compileArgs(SOLID_ARGS, site.record(written, 'a solid, with "min" and "max"'), site);
  const { shape, steps, pitch, roll } = args;
  const { box, rises, yaw } = poseIn(site.scope.frame, { ...args, box: checkBox(args, site) });
  const surroundings = rooms.at(centreOf(box)) ?? art.styles.get(DEFAULT_STYLE);
  return { id, box, shape, rises, steps, yaw, pitch, roll, material: args.material ?? surroundings?.walls ?? '' };
}

/** The last file that sets `moon` wins, so a level overrides its libraries. */
function readMoon(catalogue: Catalogue): Moon | undefined {
  const part = catalogue.parts.findLast(({ keys }) => keys.moon !== undefined) ?? catalogue.parts[0];
  const site = catalogue.siteOf(part).at('moon');
  const args = site.attempt(() => compileArgs(MOON_ARGS, site.record(part.keys.moon ?? {}), site));
  return args && { direction: heading(args.yaw, args.pitch), brightness: args.brightness };
}

let last: { readonly key: string; readonly terrain: Terrain } | undefined;

/**
 * Reuses the last terrain if it is unchanged, as after most edits. That keeps data derived from it, such as navigation
 * tiles.
 */
function cachedTerrain(...parts: ConstructorParameters<typeof Terrain>): Terrain {
  const key = JSON.stringify(parts);
  if (last?.key !== key) last = { key, terrain: new Terrain(...parts) };
  return last.terrain;
}

export function readTerrain(catalogue: Catalogue, art: Art): Terrain {
  const read = catalogue.definitions('rooms').flatMap((each) => each.site.attempt(() => readRoom(each, art)) ?? []);
  const rooms = checkRoomLimits(catalogue, read);
  const roomIndex = new Rooms(rooms);
  const solids = catalogue
    .definitions('solids')
    .flatMap((each) => each.site.attempt(() => readSolid(each, roomIndex, art)) ?? []);
  return cachedTerrain(rooms, checkSolidLimits(catalogue, solids), readMoon(catalogue));
}
