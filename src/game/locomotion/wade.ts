import type { Entity } from '../../ecs/index.ts';
import { clamp } from '../../space/math/scalar.ts';
import { ZERO, raise, scale, type Vec } from '../../space/math/vector.ts';
import { Shape, positionOf } from '../../space/placement.ts';
import type { Space } from '../../space/space.ts';
import { immersionAt } from '../fluids/immersion.ts';

/** Liquid hinders a walker from this depth in metres, and hinders most at this one. */
const ANKLE_DEPTH = 0.12;
const HIP_DEPTH = 1;
/** The share of its speed that a walker loses, and the dB that its steps gain, when it wades hip deep. */
const MAX_SLOWING = 0.45;
const MAX_LOUDNESS = 4;
/** A walker keeps its footing in a current of up to this many m/s. */
const MAX_RESISTED_CURRENT = 0.15;

/** What the liquid round a walker's legs does to it. */
export interface Wading {
  /** The share of its speed that the walker keeps. */
  readonly pace: number;
  /** The dB that are added to its steps. */
  readonly loudness: number;
  /** The velocity at which the current takes it along. */
  readonly drift: Vec;
}

const DRY: Wading = { pace: 1, loudness: 0, drift: ZERO };

export function wadingOf(space: Space, walker: Entity): Wading {
  const feet = positionOf(space.world, walker);
  const liquid = immersionAt(space, raise(feet, ANKLE_DEPTH));
  if (!liquid) return DRY;
  const depth = liquid.surface - feet.y - ANKLE_DEPTH;
  const deepness = clamp(depth / (HIP_DEPTH - ANKLE_DEPTH), 0, 1);
  // A person who lies or crouches is carried by shallower water than one who stands.
  const drift = scale(liquid.current, clamp((1.5 * depth) / space.world.get(walker, Shape.height), 0, 1));
  return {
    pace: 1 - MAX_SLOWING * deepness,
    loudness: MAX_LOUDNESS * deepness,
    drift: Math.abs(drift.x) + Math.abs(drift.z) > MAX_RESISTED_CURRENT ? drift : ZERO,
  };
}
