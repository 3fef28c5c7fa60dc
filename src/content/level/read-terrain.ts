import * as arg from '../../rules/language/args.ts';
import { compileArgs, keyed } from '../../rules/language/keyed.ts';
import { DEFAULT_STYLE } from '../../rules/names.ts';
import { pointFromFrame } from '../../space/math/frame.ts';
import { heading } from '../../space/math/vector.ts';
import { isBuilding, standBuildings } from '../../space/terrain/buildings.ts';
import { levelGround } from '../../space/terrain/level-ground.ts';
import type { Room } from '../../space/terrain/room.ts';
import { Rooms } from '../../space/terrain/rooms.ts';
import { Terrain, type Moon } from '../../space/terrain/terrain.ts';
import type { Art } from '../art/art.ts';
import type { Catalogue, Definition } from './catalogue.ts';
import { checkRoomLimits } from './check-terrain-limits.ts';
import { angle } from './populate.ts';
import { BUILDING_ARGS, readBuilding } from './read-building.ts';
import { FOOTPRINT_ARGS, placeFootprint, readFootprint } from './read-footprint.ts';
import { readHorizon } from './read-horizon.ts';
import { readSolids } from './read-solids.ts';

const material = arg.optional(arg.named('materials'));
const background = arg.optional(arg.namedOrNone('sounds'));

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
  ...BUILDING_ARGS,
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
  const atmosphere = { sky, open: sky && defaults.open, ambient, ambientColour, fog, fogColour, rain };
  const { frame } = site.scope;
  const view = args.view && { ...args.view, eye: pointFromFrame(frame, args.view.eye), yaw: frame.yaw + args.view.yaw };
  const room: Room = {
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
  return readBuilding(args, room, defaults, site);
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
  const written = checkRoomLimits(catalogue, read);
  // Buildings cut the sky rooms into more parts, so the limits are checked again.
  const rooms = written.some(isBuilding) ? checkRoomLimits(catalogue, standBuildings(written)) : written;
  const buildings = rooms.filter(isBuilding);
  const solids = readSolids(catalogue, new Rooms(rooms), art).map((solid) =>
    solid.shape === 'ground' && buildings.length > 0 ? levelGround(solid, buildings) : solid,
  );
  return cachedTerrain(rooms, solids, readMoon(catalogue), readHorizon(catalogue));
}
