// Reads the shape that rooms and solids share: a box, an outline or a regular polygon.
import * as arg from '../../rules/language/args.ts';
import { quote, wrongKind, type SourceContext } from '../../rules/language/source-context.ts';
import type { Arg, Compiled } from '../../rules/language/vocabulary.ts';
import { boundsOf, centreOf, type Box } from '../../space/math/box.ts';
import { pointFromFrame, type Frame } from '../../space/math/frame.ts';
import {
  findCrossingEdges,
  normalisePolygon,
  polygonArea,
  rectangleOf,
  regularPolygon,
  type Polygon,
} from '../../space/math/polygon.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { AXES, flatDistance, flatten, subtract, vec, type Vec } from '../../space/math/vector.ts';
import { WORLD_EXTENT } from '../../space/placement.ts';
import { extrude, type Extrusion } from '../../space/terrain/room.ts';
import { LEVEL_LIMITS } from '../limits.ts';

/** The smallest size in metres of a room or a solid, on any axis. Nearer points of an outline are one point. */
export const MIN_THICKNESS = 0.001;
export const DEFAULT_SIDES = 24;
const MIN_RADIUS = 0.01;

const coordinate = arg.constant(-WORLD_EXTENT, WORLD_EXTENT);

function pairOf(...parts: [string, string]): Arg<readonly [number, number]> {
  const shape = `[${parts.join(', ')}]`;
  return {
    shape,
    form: { is: 'list', of: coordinate.form, length: 2, parts },
    compile(written, site) {
      const values = arg.listOf(coordinate).compile(written, site);
      return values.length === 2 ? [values[0], values[1]] : site.fail(wrongKind(shape, written));
    },
  };
}

const planPair = pairOf('x', 'z');

/** A point on the plan. It compiles to a vector at y = 0. */
export const planPoint: Arg<Vec> = {
  ...planPair,
  compile(written, site) {
    const [x, z] = planPair.compile(written, site);
    return vec(x, 0, z);
  },
};

export const FOOTPRINT_ARGS = {
  min: arg.explained("A box's lowest corner on every axis, in metres, with y up.", arg.optional(arg.triple)),
  max: arg.explained("A box's highest corner on every axis, in metres, with y up.", arg.optional(arg.triple)),
  outline: arg.explained(
    'In place of a box: the corners of its plan, in order and in either direction. It may be concave.',
    arg.optional(arg.listOf(planPoint)),
  ),
  centre: arg.explained('In place of a box: the centre of a round plan.', arg.optional(planPoint)),
  radius: arg.explained(
    'The distance from `centre` to each corner of a round plan.',
    arg.optional(arg.constant(MIN_RADIUS, WORLD_EXTENT)),
  ),
  sides: arg.explained(
    `How many sides a round plan has. The default is ${DEFAULT_SIDES}.`,
    arg.optional(arg.whole(3, LEVEL_LIMITS.corners)),
  ),
  y: arg.explained(
    'The heights of its bottom and its top, with `outline` or `centre`.',
    arg.optional(pairOf('bottom', 'top')),
  ),
};

export type FootprintArgs = Compiled<typeof FOOTPRINT_ARGS>;
type FootprintKey = keyof FootprintArgs;

const FORMS = {
  box: { needs: ['min', 'max'], may: [] },
  outline: { needs: ['outline', 'y'], may: [] },
  round: { needs: ['centre', 'radius', 'y'], may: ['sides'] },
} satisfies Record<string, { needs: FootprintKey[]; may: FootprintKey[] }>;
/** The keys that each form needs. */
export const FOOTPRINT_ALTERNATIVES = Object.values(FORMS).map(({ needs }) => needs);
const FOOTPRINT_KEYS = Object.keys(FOOTPRINT_ARGS) as FootprintKey[];
const CHOICES = 'Give "min" and "max"; or "outline" and "y"; or "centre", "radius" and "y".';

/** A shape as it is written, in the coordinates of its group. */
export interface Footprint {
  readonly form: keyof typeof FORMS;
  readonly corners: Polygon;
  readonly bottom: number;
  readonly top: number;
  /** The point that `yaw` turns it about: the centre of its circle, or else of its bounds. */
  readonly pivot: Vec;
}

export function checkBox({ min, max }: Box, site: SourceContext): Box {
  const flat = AXES.find((axis) => max[axis] - min[axis] < MIN_THICKNESS);
  if (flat)
    site
      .at('max', AXES.indexOf(flat))
      .fail(`"max" must be above "min" on every axis, but ${flat} runs from ${min[flat]} to ${max[flat]}.`);
  return { min, max };
}

function checkOutline(points: Polygon, site: SourceContext): Polygon {
  const differs = (a: Vec, b: Vec): boolean => flatDistance(a, b) >= MIN_THICKNESS;
  const kept: { point: Vec; index: number }[] = [];
  points.forEach((point, index) => {
    if (index === 0 || differs(point, kept[kept.length - 1].point)) kept.push({ point, index });
  });
  while (kept.length > 1 && !differs(kept[0].point, kept[kept.length - 1].point)) kept.pop();
  if (kept.length > LEVEL_LIMITS.corners)
    site.fail(`An outline may have ${LEVEL_LIMITS.corners} corners, but this has ${kept.length}. Split it in two.`);
  if (kept.length < 3) site.fail(`An outline needs at least 3 different points, but this has ${kept.length}.`);

  const corners = kept.map(({ point }) => point);
  const crossing = findCrossingEdges(corners, MIN_THICKNESS / 2);
  if (!crossing) return normalisePolygon(corners);
  const [first, second] = crossing.map((edge) => {
    const [from, to] = [corners[edge], corners[(edge + 1) % corners.length]];
    return `the edge from [${from.x}, ${from.z}] to [${to.x}, ${to.z}]`;
  });
  return site
    .at(kept[crossing[1]].index)
    .fail(`This outline crosses itself: ${first} meets ${second}. List the corners in order round the shape.`);
}

export function readFootprint(args: FootprintArgs, site: SourceContext): Footprint {
  const { min, max, outline, centre, radius, sides = DEFAULT_SIDES, y } = args;
  const form = outline ? 'outline' : (min ?? max) || !(centre ?? radius) ? 'box' : 'round';
  const { needs, may }: Record<string, readonly FootprintKey[]> = FORMS[form];
  const given = FOOTPRINT_KEYS.filter((key) => args[key] !== undefined);
  const lead = needs.find((key) => given.includes(key));
  if (!lead) return site.fail(`This has no shape. ${CHOICES}`);
  const extra = given.find((key) => !needs.includes(key) && !may.includes(key));
  if (extra) site.at(extra).failAtKey(`${quote(extra)} does not go with ${quote(lead)}. ${CHOICES}`);
  const missing = needs.find((key) => !given.includes(key));
  if (missing)
    site.fail(`${quote(missing)} is missing here (${FOOTPRINT_ARGS[missing].shape.replace(', optional', '')}).`);

  const box = min && max && checkBox({ min, max }, site);
  const [bottom, top] = box ? [box.min.y, box.max.y] : (y ?? [0, 0]);
  if (top - bottom < MIN_THICKNESS)
    site.at('y', 1).fail(`The top must be above the bottom, but "y" runs from ${bottom} to ${top}.`);
  if (centre && radius) return { form, corners: regularPolygon(centre, radius, sides), bottom, top, pivot: centre };
  const corners = box ? rectangleOf(box) : checkOutline(outline ?? [], site.at('outline'));
  return { form, corners, bottom, top, pivot: flatten(centreOf(boundsOf(corners))) };
}

/** Turns a footprint about its pivot, and puts it where its group is placed. */
export function placeFootprint({ corners, bottom, top, pivot }: Footprint, yaw: number, frame: Frame): Extrusion {
  const turned = yaw === 0 ? corners : corners.map((each) => pointFromFrame({ at: pivot, yaw }, subtract(each, pivot)));
  const heightOf = (y: number): number => pointFromFrame(frame, vec(0, y, 0)).y;
  const placed = turned.map((corner) => flatten(pointFromFrame(frame, corner)));
  // The volume decides which of two rooms is the smaller, so the rounding of turned corners must not change it.
  const volume = polygonArea(corners) * (top - bottom);
  return { ...extrude(placed, heightOf(bottom), heightOf(top), wrapAngle(yaw + frame.yaw)), volume };
}
