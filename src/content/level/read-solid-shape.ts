// Reads the shape of a solid, in the coordinates of its group.
import * as arg from '../../rules/language/args.ts';
import { quote, type SourceContext } from '../../rules/language/source-context.ts';
import type { Compiled } from '../../rules/language/vocabulary.ts';
import { convexHullOf } from '../../space/collision/convex-hull.ts';
import { EPSILON, boundsOf, centreOf, sizeOf, type Box } from '../../space/math/box.ts';
import { boundsOver } from '../../space/math/prism.ts';
import { AXES, subtract, vec } from '../../space/math/vector.ts';
import { roughen } from '../../space/terrain/roughen.ts';
import { BOX_SHAPES, DIRECTIONS, stepsFor, type Solid } from '../../space/terrain/solids.ts';
import { spiralHeadroom } from '../../space/terrain/spiral.ts';
import { LEVEL_LIMITS } from '../limits.ts';
import { FOOTPRINT_ALTERNATIVES, FOOTPRINT_ARGS, MIN_THICKNESS, checkBox, readFootprint } from './read-footprint.ts';

/** The size in metres of the person for whom a spiral stair must have room. */
const PERSON = { radius: 0.3, height: 1.8 };
const MIN_SPIRAL_RADIUS = 0.75;
const MIN_TURNS = 0.05;
/** A spiral has at least this many treads in a turn: by default, and if `steps` is given. */
const TREADS_PER_TURN = { usual: 12, fewest: 4 };
/** The least distance in metres between the points of a height field. */
const MIN_SPACING = 0.05;

export const SHAPE_ARGS = {
  ...FOOTPRINT_ARGS,
  shape: arg.explained(
    'What it is. A `hull` needs `points`; `ground` needs a box and `heights`; a `spiral` needs `centre`, `radius`, `y` and `turns`.',
    arg.withDefault(arg.choice(...BOX_SHAPES, 'hull', 'ground', 'spiral'), 'box'),
  ),
  rises: arg.explained(
    'The direction in which a ramp or stairs go up.',
    arg.withDefault(arg.choice(...DIRECTIONS), '-z'),
  ),
  steps: arg.explained(
    'How many steps the stairs or the spiral have. By default, enough to walk up easily.',
    arg.optional(arg.whole(1, LEVEL_LIMITS.steps)),
  ),
  points: arg.explained('The points that a `hull` is wrapped round.', arg.optional(arg.listOf(arg.triple))),
  heights: arg.explained(
    'The surface of `ground`, in metres above `min`. Rows run from min z to max z, and columns from min x to max x.',
    arg.optional(arg.listOf(arg.listOf(arg.constant()))),
  ),
  rough: arg.explained(
    'Turns a few `heights` into natural ground, with ragged contours and cliffs: from 0, for none, to 1.',
    arg.optional(arg.constant(0, 1)),
  ),
  turns: arg.explained(
    'How many times a `spiral` goes round. It starts to −z of its centre, and positive turns go on to −x.',
    arg.optional(arg.constant(-40, 40)),
  ),
};

/** A solid needs all the keys of one of these lists. */
export const SHAPE_ALTERNATIVES = [...FOOTPRINT_ALTERNATIVES, ['points']];

type ShapeArgs = Compiled<typeof SHAPE_ARGS>;
type ShapeKey = keyof ShapeArgs;
type Unplaced<T> = T extends Solid ? Omit<T, 'id' | 'material' | 'yaw' | 'pitch' | 'roll'> : never;
export type SolidShape = Unplaced<Solid>;

const OWN_KEYS = [
  ['points', 'hull'],
  ['heights', 'ground'],
  ['rough', 'ground'],
  ['turns', 'spiral'],
] as const;

/** Returns the keys that a shape needs. It fails if one is missing, or if a key of another kind of plan is given. */
function requireKeys<K extends ShapeKey>(
  args: ShapeArgs,
  site: SourceContext,
  ...needs: K[]
): { [Key in K]: NonNullable<ShapeArgs[Key]> } {
  const advice = `The shape ${quote(args.shape)} takes ${needs.map(quote).join(', ')}.`;
  const extra = (Object.keys(FOOTPRINT_ARGS) as K[]).find((key) => args[key] !== undefined && !needs.includes(key));
  if (extra) site.at(extra).failAtKey(`${quote(extra)} does not belong here. ${advice}`);
  const missing = needs.find((key) => args[key] === undefined);
  if (missing) site.fail(`${quote(missing)} is missing here. ${advice}`);
  return args as { [Key in K]: NonNullable<ShapeArgs[Key]> };
}

/** Refuses a list that is past its limit, before any of it is compiled. */
export function checkShapeLimits({ points, heights }: Record<string, unknown>, site: SourceContext): void {
  const { hullPoints, groundSide } = LEVEL_LIMITS;
  if (Array.isArray(points) && points.length > hullPoints)
    site.at('points').fail(`A hull may have ${hullPoints} points, but this has ${points.length}.`);
  const isLong = (list: unknown): boolean => Array.isArray(list) && list.length > groundSide;
  if (isLong(heights) || (Array.isArray(heights) && heights.some(isLong)))
    site.at('heights').fail(`"heights" may have ${groundSide} rows of ${groundSide}. Use fewer, or split the ground.`);
}

function readHull(args: ShapeArgs, site: SourceContext): SolidShape {
  const { points } = requireKeys(args, site, 'points');
  const at = site.at('points');
  if (points.length < 4) at.fail(`A hull needs at least 4 points, but this has ${points.length}.`);
  const mesh = convexHullOf(points);
  const box = boundsOf(mesh?.corners ?? points);
  if (!mesh || AXES.some((axis) => sizeOf(box)[axis] < MIN_THICKNESS))
    return at.fail('These points lie in one plane, so their hull has no thickness. Move one out of it.');
  if (mesh.corners.length > LEVEL_LIMITS.corners)
    at.fail(`A hull may have ${LEVEL_LIMITS.corners} corners, but this has ${mesh.corners.length}.`);
  const centre = centreOf(box);
  return { shape: 'hull', box, mesh: { ...mesh, corners: mesh.corners.map((corner) => subtract(corner, centre)) } };
}

function readGround(args: ShapeArgs, site: SourceContext): SolidShape {
  const { min, max, heights } = requireKeys(args, site, 'min', 'max', 'heights');
  const box = checkBox({ min, max }, site);
  const size = sizeOf(box);
  const at = site.at('heights');
  if (heights.length < 2) at.fail(`"heights" needs at least 2 rows, but has ${heights.length}.`);
  const columns = heights[0].length;
  if (columns < 2) at.at(0).fail(`A row of "heights" needs at least 2 numbers, but this has ${columns}.`);
  heights.forEach((row, index) => {
    if (row.length !== columns)
      at.at(index).fail(
        `The rows of "heights" must be equally long. This has ${row.length}, and the first ${columns}.`,
      );
    const column = row.findIndex((height) => height < 0 || height > size.y + EPSILON);
    if (column < 0) return;
    at.at(index, column).fail(
      `A height is measured up from "min", and must lie in the box: from 0 to ${Number(size.y.toFixed(6))}. This is ${row[column]}.`,
    );
  });
  if (Math.min(size.x / (columns - 1), size.z / (heights.length - 1)) < MIN_SPACING - EPSILON)
    at.fail(`The points of "heights" must be at least ${MIN_SPACING} m apart. Use fewer, or a larger box.`);
  return { shape: 'ground', box, heights: args.rough ? roughen(heights, size, args.rough) : heights };
}

function boxRound({ x, z }: Box['min'], radius: number, bottom: number, top: number): Box {
  return { min: vec(x - radius, bottom, z - radius), max: vec(x + radius, top, z + radius) };
}

function readSpiral(args: ShapeArgs, site: SourceContext): SolidShape {
  const { centre, radius, turns } = requireKeys(args, site, 'centre', 'radius', 'y', 'turns');
  const { bottom, top } = readFootprint(args, site);
  const [height, rounds] = [top - bottom, Math.abs(turns)];
  if (rounds < MIN_TURNS)
    site.at('turns').fail(`A spiral needs at least ${MIN_TURNS} turns, either way round, but this has ${turns}.`);
  if (radius < MIN_SPIRAL_RADIUS)
    site.at('radius').fail(`A spiral needs a radius of ${MIN_SPIRAL_RADIUS} m for a person to fit on it.`);
  const { steps = Math.max(stepsFor(height), Math.ceil(TREADS_PER_TURN.usual * rounds)) } = args;
  if (steps < TREADS_PER_TURN.fewest * rounds)
    site.at('steps').fail(`A spiral needs at least ${TREADS_PER_TURN.fewest} steps in each turn.`);
  const headroom = spiralHeadroom({ radius, height, turns, steps }, PERSON.radius);
  if (rounds > 1 && headroom < PERSON.height)
    site
      .at('turns')
      .fail(
        `This spiral leaves ${Math.max(0, Math.floor(100 * headroom) / 100)} m of headroom under each turn, and a person needs ${PERSON.height} m. Give it fewer turns, or make it taller.`,
      );
  return { shape: 'spiral', box: boxRound(centre, radius, bottom, top), turns, steps };
}

export function readSolidShape(args: ShapeArgs, site: SourceContext): SolidShape {
  const { shape, rises, steps, radius } = args;
  for (const [key, owner] of OWN_KEYS)
    if (args[key] !== undefined && shape !== owner) site.at(key).failAtKey(`${quote(key)} needs "shape": "${owner}".`);
  if (shape === 'hull') return readHull(args, site);
  if (shape === 'ground') return readGround(args, site);
  if (shape === 'spiral') return readSpiral(args, site);
  if (shape === 'ramp' || shape === 'stairs' || (shape === 'cylinder' && args.outline))
    requireKeys(args, site, 'min', 'max');

  const { form, corners, bottom, top, pivot } = readFootprint(args, site);
  const box = radius ? boxRound(pivot, radius, bottom, top) : boundsOver(corners, bottom, top);
  if (form === 'box') return { shape, box, rises, steps };
  return { shape: 'prism', box, outline: corners.map((corner) => subtract(corner, pivot)), isRound: form === 'round' };
}
