// The one query for being in a liquid. It answers alike for deep water and for the field.
import type { Entity } from '../../ecs/index.ts';
import type { Body } from '../../space/collision/body.ts';
import { Fluid, Liquid } from '../../space/fields/properties.ts';
import { clamp } from '../../space/math/scalar.ts';
import { ZERO, atHeight, clampLength, type Vec } from '../../space/math/vector.ts';
import type { Space } from '../../space/space.ts';

/** The fastest current that carries anything, in m/s. */
const MAX_CURRENT = 4;
/** A body is looked for in liquid this many metres above its base, which may lie just inside the floor. */
const BASE_OFFSET = 0.01;

/** The liquid at a point. */
export interface Immersion {
  /** The deep water, or the pool that lies deepest there. */
  readonly liquid: Entity;
  /** The heights in metres of its top and of its bed. */
  readonly surface: number;
  readonly bed: number;
  /** In m/s. */
  readonly current: Vec;
  /** Relative to water. */
  readonly density: number;
}

/** The liquid of the field that lies on the floor under a point, whether or not it reaches the point. Ice is no liquid. */
export function poolUnder({ world, fields: { liquids } }: Space, point: Vec): Immersion | undefined {
  const cells = liquids.cellsUnder(point).filter(({ owner }) => world.get(owner, Fluid.flows));
  const span = cells.length > 0 ? liquids.spanOf(cells[0]) : undefined;
  if (!span) return undefined;
  const deepest = cells.reduce((a, b) => (b.amount > a.amount ? b : a));
  return {
    liquid: deepest.owner,
    surface: liquids.surfaceOf(span),
    bed: span.floor / 1000,
    current: clampLength(liquids.currentOf(deepest), MAX_CURRENT),
    density: world.get(deepest.owner, Fluid.density),
  };
}

/** The liquid that a point is in, if it is in any. */
export function immersionAt(space: Space, point: Vec): Immersion | undefined {
  const bodies = space.bodies.having(Liquid).within({ min: point, max: point });
  if (bodies.length > 0) {
    const { entity, bounds } = bodies.reduce((a, b) => (b.bounds.max.y > a.bounds.max.y ? b : a));
    return { liquid: entity, surface: bounds.max.y, bed: bounds.min.y, current: ZERO, density: 1 };
  }
  const pool = space.fields.liquids.mayReach(point) ? poolUnder(space, point) : undefined;
  return pool && pool.surface >= point.y ? pool : undefined;
}

/** The liquid that a body's base is in. */
export const immersionOf = (space: Space, { middle, bounds }: Body): Immersion | undefined =>
  immersionAt(space, atHeight(middle, bounds.min.y + BASE_OFFSET));

/** The share of a body's height that is below a surface. */
export const submergedShare = ({ bounds: { min, max } }: Body, surface: number): number =>
  max.y > min.y ? clamp((surface - min.y) / (max.y - min.y), 0, 1) : Number(surface >= min.y);
