import * as arg from '../../rules/language/args.ts';
import { compileArgs, keyed } from '../../rules/language/keyed.ts';
import type { SourceContext } from '../../rules/language/source-context.ts';
import { DEFAULT_STYLE } from '../../rules/names.ts';
import { boxAround, centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { boxIn, pointIn, quarterTurnsOf, type Frame } from '../../space/math/frame.ts';
import { AXES, heading, scale } from '../../space/math/vector.ts';
import { Rooms, type Room } from '../../space/terrain/rooms.ts';
import { DIRECTIONS, SOLID_SHAPES, type Solid } from '../../space/terrain/solids.ts';
import { Terrain, type Moon } from '../../space/terrain/terrain.ts';
import type { Art } from '../art/art.ts';
import { LIMITS } from '../limits.ts';
import type { Catalogue, Definition } from './catalogue.ts';
import { roomsThatFit, solidsThatFit } from './fit-terrain.ts';
import { TURN_ARGS } from './populate.ts';

/** Metres. */
const THINNEST = 0.001;
const material = arg.optional(arg.named('materials'));
const background = arg.optional(arg.namedOrNone('sounds'));
const BOX_ARGS = { min: arg.triple, max: arg.triple };

export const ROOM_ARGS = {
  ...BOX_ARGS,
  name: arg.optional(arg.words),
  view: arg.optional(
    keyed('{ "eye", "yaw", "pitch" }', { eye: arg.triple, yaw: TURN_ARGS.yaw, pitch: TURN_ARGS.pitch }),
  ),
  style: arg.optional(arg.named('styles')),
  floor: material,
  walls: material,
  ceiling: material,
  sky: arg.optional(arg.flag),
  ambient: arg.optional(arg.constant(0, 1)),
  ambientColour: arg.optional(arg.colour),
  fog: arg.optional(arg.constant(0, 1)),
  fogColour: arg.optional(arg.colour),
  rain: arg.optional(arg.constant(0, 1)),
  tone: background,
  music: background,
};

export const SOLID_ARGS = {
  ...BOX_ARGS,
  ...TURN_ARGS,
  shape: arg.withDefault(arg.choice(...SOLID_SHAPES), 'box'),
  rises: arg.withDefault(arg.choice(...DIRECTIONS), '-z'),
  steps: arg.optional(arg.whole(1, LIMITS.steps)),
  material,
};

export const MOON_ARGS = {
  yaw: arg.withDefault(arg.constant(-360, 360), 140),
  pitch: arg.withDefault(arg.constant(5, 90), 48),
  brightness: arg.withDefault(arg.constant(0, 1), 0.2),
};

function boxOf({ min, max }: Box, site: SourceContext): Box {
  const flat = AXES.find((axis) => max[axis] - min[axis] < THINNEST);
  if (flat)
    site
      .at('max', AXES.indexOf(flat))
      .fail(`"max" must be above "min" on every axis, but ${flat} runs from ${min[flat]} to ${max[flat]}.`);
  return { min, max };
}

function readRoom({ key: id, written, site }: Definition, art: Art): Room | undefined {
  const args = compileArgs(ROOM_ARGS, site.record(written, 'a room, with "min" and "max"'), site);
  const { style = DEFAULT_STYLE } = args;
  const box = boxIn(site.scope.frame, boxOf(args, site));
  const usual = art.styles.get(style);
  if (!usual) return undefined;
  const {
    floor = usual.floor,
    walls = usual.walls,
    ceiling = usual.ceiling,
    sky = usual.sky,
    ambient = usual.ambient,
    ambientColour = usual.ambientColour,
    fog = usual.fog,
    fogColour = usual.fogColour,
    rain = usual.rain,
  } = args;
  const air = { sky, ambient, ambientColour, fog, fogColour, rain };
  const { frame } = site.scope;
  const view = args.view && { ...args.view, eye: pointIn(frame, args.view.eye), yaw: frame.yaw + args.view.yaw };
  return { id, name: args.name, view, box, style, floor, walls, ceiling, ...air, tone: args.tone, music: args.music };
}

type Pose = Pick<Solid, 'box' | 'rises' | 'yaw' | 'pitch' | 'roll'>;

/** A solid that lies along the axes still does so after a quarter turn. Any other is turned about its centre. */
function poseIn(frame: Frame, pose: Pose): Pose {
  const { box, rises, yaw, pitch, roll } = pose;
  const quarters = quarterTurnsOf(frame);
  if (quarters === 0 || (quarters !== undefined && pitch === 0 && roll === 0))
    return { ...pose, box: boxIn(frame, box), rises: DIRECTIONS[(DIRECTIONS.indexOf(rises) + quarters) % 4] };
  return { ...pose, box: boxAround(pointIn(frame, centreOf(box)), scale(sizeOf(box), 0.5)), yaw: yaw + frame.yaw };
}

function readSolid({ key: id, written, site }: Definition, rooms: Rooms, art: Art): Solid {
  const args = compileArgs(SOLID_ARGS, site.record(written, 'a solid, with "min" and "max"'), site);
  const { shape, steps, pitch, roll } = args;
  const { box, rises, yaw } = poseIn(site.scope.frame, { ...args, box: boxOf(args, site) });
  const surroundings = rooms.at(centreOf(box)) ?? art.styles.get(DEFAULT_STYLE);
  return { id, box, shape, rises, steps, yaw, pitch, roll, material: args.material ?? surroundings?.walls ?? '' };
}

/** The last file that sets it wins, so a level outranks its libraries. */
function readMoon(catalogue: Catalogue): Moon | undefined {
  const part = catalogue.parts.findLast(({ keys }) => keys.moon !== undefined) ?? catalogue.parts[0];
  const site = catalogue.siteOf(part).at('moon');
  const args = site.attempt(() => compileArgs(MOON_ARGS, site.record(part.keys.moon ?? {}), site));
  return args && { direction: heading(args.yaw, args.pitch), brightness: args.brightness };
}

let last: { readonly plan: string; readonly terrain: Terrain } | undefined;

/** Most edits leave the terrain as it was. It is then kept, with all that has been worked out from it, such as floors. */
function terrainOf(...parts: ConstructorParameters<typeof Terrain>): Terrain {
  const plan = JSON.stringify(parts);
  if (last?.plan !== plan) last = { plan, terrain: new Terrain(...parts) };
  return last.terrain;
}

export function readTerrain(catalogue: Catalogue, art: Art): Terrain {
  const read = catalogue.definitions('rooms').flatMap((each) => each.site.attempt(() => readRoom(each, art)) ?? []);
  const rooms = roomsThatFit(catalogue, read);
  const air = new Rooms(rooms);
  const solids = catalogue
    .definitions('solids')
    .flatMap((each) => each.site.attempt(() => readSolid(each, air, art)) ?? []);
  return terrainOf(rooms, solidsThatFit(catalogue, solids), readMoon(catalogue));
}
