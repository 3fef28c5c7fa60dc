import type { Bodies } from '../collision/bodies.ts';
import type { Vec } from '../math/vector.ts';
import { Physics } from './properties.ts';

/** The solver's work is quadratic in the props that overlap, and it cannot push this many apart. */
export const MAX_PROPS_AT_A_POINT = 100;

/** Whether too many props overlap at a point to be simulated. */
export function isJammed(bodies: Bodies, point: Vec): boolean {
  return bodies.having(Physics).within({ min: point, max: point }).length >= MAX_PROPS_AT_A_POINT;
}
