import { EPSILON } from './box.ts';
import { clipPrism, type Prism } from './prism.ts';
import { lengthOf, type Vec } from './vector.ts';

/** A plane that is not upright, as a height over the plan: `y = x * point.x + z * point.z + offset`. */
export interface Slope {
  readonly x: number;
  readonly z: number;
  readonly offset: number;
}

/** A convex solid with upright sides, between two planes. The heights of `plan` mean nothing. */
export interface SlopedPrism {
  readonly plan: Prism;
  readonly bottom: Slope;
  readonly top: Slope;
}

/** No edge of a sloped prism is thinner than this many metres, so that every face has a plane. */
const MIN_DEPTH = 0.002;

export const levelSlope = (y: number): Slope => ({ x: 0, z: 0, offset: y });
export const raiseSlope = ({ x, z, offset }: Slope, by: number): Slope => ({ x, z, offset: offset + by });
export const heightOn = ({ x, z, offset }: Slope, point: Vec): number => x * point.x + z * point.z + offset;

/** The part of a plan where one plane lies under another. */
export function whereUnder(plan: Prism, low: Slope, high: Slope): Prism | undefined {
  const [x, z, offset] = [low.x - high.x, low.z - high.z, high.offset - low.offset];
  const size = lengthOf(x, 0, z);
  if (size < EPSILON) return offset > 0 ? plan : undefined;
  return clipPrism(plan, { x: x / size, z: z / size, offset: offset / size });
}

/** The solid between two planes over a plan, as a list that is empty if there is none. */
export function solidBetween(plan: Prism | undefined, bottom: Slope, top: Slope): SlopedPrism[] {
  const kept = plan && whereUnder(plan, raiseSlope(bottom, MIN_DEPTH), top);
  return kept ? [{ plan: kept, bottom, top }] : [];
}
