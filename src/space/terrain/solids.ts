import type { ConvexMesh } from '../collision/convex-hull.ts';
import { Hull } from '../collision/hull.ts';
import { CUBE, CYLINDER, WEDGE } from '../collision/polyhedra.ts';
import { centreOf, sizeOf, type Box } from '../math/box.ts';
import { convexPartsOf, type Polygon } from '../math/polygon.ts';
import { prismOver } from '../math/prism.ts';
import { compose, fromAngles, rotate, type Quat } from '../math/quaternion.ts';
import { add, scale, vec, type Vec } from '../math/vector.ts';
import { spiralHulls } from './spiral.ts';

/** The shapes that need nothing but a box. */
export const BOX_SHAPES = ['box', 'ramp', 'stairs', 'cylinder'] as const;
export const DIRECTIONS = ['-z', '-x', '+z', '+x'] as const;

/** Where a solid is: it fills `box`, and is then rotated about the box's centre. */
export interface SolidPose {
  readonly box: Box;
  readonly yaw: number;
  readonly pitch: number;
  readonly roll: number;
}

interface SolidBase extends SolidPose {
  /** The copies of a repeated solid share one id. */
  readonly id: string;
  readonly material: string;
}

export interface BoxSolid extends SolidBase {
  readonly shape: (typeof BOX_SHAPES)[number];
  /** The direction in which a ramp or stairs rise. */
  readonly rises: (typeof DIRECTIONS)[number];
  readonly steps: number | undefined;
}

/** An extruded outline, or a regular polygon. */
export interface PrismSolid extends SolidBase {
  readonly shape: 'prism';
  /** It is measured from the centre of the box, and may be concave. */
  readonly outline: Polygon;
  readonly isRound: boolean;
}

export interface HullSolid extends SolidBase {
  readonly shape: 'hull';
  /** It is measured from the centre of the box. `convexHullOf` makes one from points. */
  readonly mesh: ConvexMesh;
}

/** A height field. It has no pitch or roll, and `HeightField` gives its surface. */
export interface GroundSolid extends SolidBase {
  readonly shape: 'ground';
  /** Metres above the bottom of the box. Rows run from min z to max z, and columns from min x to max x. */
  readonly heights: readonly (readonly number[])[];
}

/** A spiral stair, as wide as its box. */
export interface SpiralSolid extends SolidBase {
  readonly shape: 'spiral';
  /** It starts towards -z, and positive turns go on to -x. */
  readonly turns: number;
  readonly steps: number;
}

/** Static geometry inside a room (F1). It is plain data. */
export type Solid = BoxSolid | PrismSolid | HullSolid | GroundSolid | SpiralSolid;

/** The greatest height of one stair, in metres. Two stairs together are then no higher than a walker can step. */
export const MAX_RISER = 0.175;

export const stepsFor = (height: number): number => Math.max(1, Math.ceil(height / MAX_RISER - 1e-9));

export const rotationOfSolid = ({ yaw, pitch, roll }: SolidPose): Quat => fromAngles(yaw, pitch, roll);

/** The convex pieces of a solid. Ground has none, because `HeightField` makes its pieces only where they are needed. */
export function hullsOf(solid: Solid): Hull[] {
  const centre = centreOf(solid.box);
  const half = scale(sizeOf(solid.box), 0.5);
  const rotation = rotationOfSolid(solid);
  const place = (hull: Hull): Hull => hull.placed(centre, rotation);
  switch (solid.shape) {
    case 'box':
      return [new Hull(CUBE, centre, half, rotation)];
    case 'cylinder':
      return [new Hull(CYLINDER, centre, half, rotation)];
    case 'prism':
      return convexPartsOf(solid.outline).map((part) => place(Hull.ofPrism(prismOver(part, -half.y, half.y))));
    case 'hull':
      return [place(Hull.ofCorners(solid.mesh.corners, solid.mesh.faces))];
    case 'spiral':
      return spiralHulls({ ...solid, radius: half.x, height: 2 * half.y }).map(place);
    case 'ground':
      return [];
    default:
      return slopeHulls(solid, centre, half, rotation);
  }
}

function slopeHulls(solid: BoxSolid, centre: Vec, half: Vec, rotation: Quat): Hull[] {
  // Slopes are built rising towards -z, and then faced the right way.
  const quarters = DIRECTIONS.indexOf(solid.rises);
  const faced = compose(rotation, fromAngles(90 * quarters));
  const slope: Vec = quarters % 2 === 0 ? half : vec(half.z, half.y, half.x);
  if (solid.shape === 'ramp') return [new Hull(WEDGE, centre, slope, faced)];

  const steps = solid.steps ?? stepsFor(2 * slope.y);
  return Array.from({ length: steps }, (_, step) => {
    const size = vec(slope.x, (slope.y * (step + 1)) / steps, slope.z / steps);
    const middle = vec(0, size.y - slope.y, slope.z - size.z * (2 * step + 1));
    return new Hull(CUBE, add(centre, rotate(faced, middle)), size, faced);
  });
}
