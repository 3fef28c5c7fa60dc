// The sloping faces of a ceiling or a roof. Both take the same shapes.
import { rectangleAlong, smallestRectangle } from '../math/oriented-rectangle.ts';
import { cornerAfter, isConvex, type Polygon } from '../math/polygon.ts';
import {
  clipPrismByAll,
  distanceBeyond,
  middleOfPrism,
  oppositeSide,
  prismOver,
  type Prism,
  type Side,
} from '../math/prism.ts';
import { cos, sin } from '../math/scalar.ts';
import { whereUnder, type Slope } from '../math/sloped-prism.ts';
import { addScaled, heading, lengthOf } from '../math/vector.ts';

export const PITCH_SHAPES = ['lean-to', 'gable', 'hip', 'cone', 'barrel', 'dome'] as const;
export type PitchShape = (typeof PITCH_SHAPES)[number];

export interface Pitch {
  readonly shape: PitchShape;
  /** Metres from the eaves to the crown. */
  readonly rise: number;
  /** The bearing of the ridge in degrees. By default it runs along the longer side. */
  readonly ridge: number | undefined;
}

/** One flat face of a pitch. */
export interface Facet {
  readonly plan: Prism;
  readonly slope: Slope;
  /** The edge that it rises from. */
  readonly eaves: Side;
  /** The height of its lower edge, and that edge's distance from the eaves, measured over the surface. */
  readonly foot: number;
  readonly run: number;
}

/** A section from the eaves to the crown, as fractions of the way in and of the way up. */
type Profile = readonly (readonly [number, number])[];

const STRAIGHT: Profile = [
  [0, 0],
  [1, 1],
];
/** An arc that starts a little off the vertical. */
const ARC: Profile = [12, 25, 38, 51, 64, 77, 90].map((angle) => [
  1 - cos(angle) / cos(12),
  (sin(angle) - sin(12)) / (1 - sin(12)),
]);

export const isCurved = (shape: PitchShape): boolean => shape === 'barrel' || shape === 'dome';
export const isPointed = (shape: PitchShape): boolean => shape === 'cone' || shape === 'dome';
const isAllRound = (shape: PitchShape): boolean => shape === 'hip' || isPointed(shape);

/** The most faces that a pitch has over a plan with so many corners. */
export const facetCount = (shape: PitchShape, corners: number): number =>
  (isAllRound(shape) ? corners : 2) * (isCurved(shape) ? ARC.length - 1 : 1);

/** The convex plan that a pitch is laid over: the outline itself if it can be, and otherwise a rectangle round it. */
export function pitchBase(outline: Polygon, yaw: number, { shape, ridge }: Pitch): Prism {
  if (isAllRound(shape) && isConvex(outline)) return prismOver(outline, 0, 0);
  const { origin, along, across, length, span } =
    ridge === undefined ? smallestRectangle(outline, yaw) : rectangleAlong(outline, heading(ridge));
  const far = addScaled(origin, across, span);
  // Sides 0 and 2 lie to the left and to the right of the ridge.
  return prismOver([addScaled(origin, along, length), origin, far, addScaled(far, along, length)], 0, 0);
}

const insetFrom = ({ x, z, offset }: Side): Slope => ({ x: -x, z: -z, offset });
const reachOf = ({ corners }: Prism, side: Side): number =>
  Math.max(...corners.map((corner) => -distanceBeyond(side, corner)));

/** The part of the base that drains to each of its eaves, and how far in from those eaves the crown is. */
function sectorsOf(base: Prism, shape: PitchShape): { plan: Prism; eaves: Side; reach: number }[] {
  const { corners, sides } = base;
  if (shape === 'lean-to') return [{ plan: base, eaves: sides[0], reach: reachOf(base, sides[0]) }];
  if (!isAllRound(shape))
    return [sides[0], sides[2]].map((eaves) => ({ plan: base, eaves, reach: reachOf(base, eaves) / 2 }));
  if (isPointed(shape)) {
    const crown = middleOfPrism(base);
    return sides.map((eaves, index) => ({
      plan: prismOver([corners[index], cornerAfter(corners, index), crown], 0, 0),
      eaves,
      reach: -distanceBeyond(eaves, crown),
    }));
  }
  const hips = sides.flatMap((eaves) => {
    let plan: Prism | undefined = base;
    for (const other of sides) if (other !== eaves) plan &&= whereUnder(plan, insetFrom(eaves), insetFrom(other));
    return plan ? { plan, eaves } : [];
  });
  const reach = Math.max(...hips.map(({ plan, eaves }) => reachOf(plan, eaves)));
  return hips.map((hip) => ({ ...hip, reach }));
}

/** @param height The y of the eaves. */
export function facetsOver(base: Prism, { shape, rise }: Pitch, height: number): Facet[] {
  const profile = isCurved(shape) ? ARC : STRAIGHT;
  return sectorsOf(base, shape).flatMap(({ plan: sector, eaves, reach }) => {
    let run = 0;
    return profile.slice(1).flatMap(([inner, upper], index): Facet[] => {
      const [outer, lower] = profile[index];
      const inset = (fraction: number): Side => ({ ...eaves, offset: eaves.offset - fraction * reach });
      const plan = clipPrismByAll(sector, [inset(outer), oppositeSide(inset(inner))]);
      const [across, up, foot] = [(inner - outer) * reach, (upper - lower) * rise, height + lower * rise];
      const gradient = up / across;
      const slope = { x: -gradient * eaves.x, z: -gradient * eaves.z, offset: foot + gradient * inset(outer).offset };
      const facets = plan ? [{ plan, slope, eaves, foot, run }] : [];
      run += lengthOf(across, up, 0);
      return facets;
    });
  });
}
