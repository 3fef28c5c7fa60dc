import { Hull } from '../collision/hull.ts';
import { CUBE, CYLINDER, WEDGE } from '../collision/polyhedra.ts';
import { centreOf, sizeOf, type Box } from '../math/box.ts';
import { compose, fromAngles, rotate } from '../math/quaternion.ts';
import { add, scale, vec, type Vec } from '../math/vector.ts';

export const SOLID_SHAPES = ['box', 'ramp', 'stairs', 'cylinder'] as const;
export const DIRECTIONS = ['-z', '-x', '+z', '+x'] as const;

/** Static geometry inside a room (F1). It fills `box`, and is then rotated about the box's centre. */
export interface Solid {
  readonly id: string;
  readonly box: Box;
  readonly shape: (typeof SOLID_SHAPES)[number];
  /** The direction in which a ramp or stairs rise. */
  readonly rises: (typeof DIRECTIONS)[number];
  readonly steps: number | undefined;
  readonly yaw: number;
  readonly pitch: number;
  readonly roll: number;
  readonly material: string;
}

/** The greatest height of one stair, in metres. Two stairs together are then no higher than a walker can step. */
export const MAX_RISER = 0.175;

export function hullsOf(solid: Solid): Hull[] {
  const centre = centreOf(solid.box);
  const half = scale(sizeOf(solid.box), 0.5);
  const rotation = fromAngles(solid.yaw, solid.pitch, solid.roll);
  if (solid.shape === 'box') return [new Hull(CUBE, centre, half, rotation)];
  if (solid.shape === 'cylinder') return [new Hull(CYLINDER, centre, half, rotation)];

  // Slopes are built rising towards -z, and then faced the right way.
  const quarters = DIRECTIONS.indexOf(solid.rises);
  const faced = compose(rotation, fromAngles(90 * quarters));
  const slope: Vec = quarters % 2 === 0 ? half : vec(half.z, half.y, half.x);
  if (solid.shape === 'ramp') return [new Hull(WEDGE, centre, slope, faced)];

  const steps = solid.steps ?? Math.ceil((2 * slope.y) / MAX_RISER - 1e-9);
  return Array.from({ length: steps }, (_, step) => {
    const size = vec(slope.x, (slope.y * (step + 1)) / steps, slope.z / steps);
    const middle = vec(0, size.y - slope.y, slope.z - size.z * (2 * step + 1));
    return new Hull(CUBE, add(centre, rotate(faced, middle)), size, faced);
  });
}
