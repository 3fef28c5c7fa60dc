// The shape of a lamp's beam. A point light is the beam whose cone is the whole sphere.
import type { Entity } from '../../ecs/index.ts';
import { compose, forwardOf, fromAngles } from '../../space/math/quaternion.ts';
import { clamp, cos } from '../../space/math/scalar.ts';
import { ZERO, type Vec } from '../../space/math/vector.ts';
import type { Space } from '../../space/space.ts';
import { Light } from './properties.ts';

/** The fraction of a narrow cone's solid angle over which its edge fades. */
export const PENUMBRA = 0.75;

export interface Beam {
  /** The unit vector along its axis. It is zero for a point light. */
  readonly aim: Vec;
  /** The fraction of the sphere that it lights. */
  readonly spread: number;
}

export const POINT_BEAM: Beam = { aim: ZERO, spread: 1 };

export function beamOf({ world, bodies }: Space, lamp: Entity): Beam {
  const cone = world.get(lamp, Light.cone);
  const body = cone < 360 ? bodies.of(lamp) : undefined;
  if (!body) return POINT_BEAM;
  const aim = forwardOf(compose(body.rotation, fromAngles(0, world.get(lamp, Light.pitch))));
  return { aim, spread: spreadOf(cone) };
}

/** The fraction of the sphere that a cone with this full angle covers. */
export const spreadOf = (cone: number): number => (1 - cos(cone / 2)) / 2;

/**
 * The fraction of a beam's light that leaves in one direction: 1 in its core, and 0 from its edge outwards.
 * @param alignment The cosine of the angle from the axis.
 */
export function beamProfile(spread: number, alignment: number): number {
  if (spread >= 1) return 1;
  // The edge narrows as the cone closes round the lamp, so that a cone of 359° is nearly a point light.
  const inside = clamp((1 - (1 - alignment) / (2 * spread)) / (PENUMBRA * (1 - spread)), 0, 1);
  return inside * inside * (3 - 2 * inside);
}
