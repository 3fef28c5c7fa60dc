import type { Entity } from '../ecs/index.ts';
import type { Space } from '../space/space.ts';
import { distance, type Vec } from '../space/vector.ts';

/** How a sound reaches the ear. */
export interface Route {
  /** Where it seems to come from. */
  readonly position: Vec;
  /** Metres that it travels. Never less than the straight line. */
  readonly length: number;
  /** dB lost to what is in the way, besides distance. */
  readonly loss: number;
  /** From 0, clear, to 1, a dull thud. */
  readonly muffle: number;
}

/** Metres. A step is made on a floor and a knock on a wall, and neither is behind it. */
const SURFACE = 0.1;
/** dB. */
const LOSS = { solid: 4, barrier: 12, wall: 18 };
const FULLY_MUFFLED = 20;

/** The one place that decides what lies between a sound and the ear. `maker` never blocks its own sound. */
export function route(space: Space, ear: Vec, source: Vec, maker: Entity): Route {
  const length = distance(ear, source);
  const blocks = (hit: { fraction: number } | undefined): boolean => (1 - (hit?.fraction ?? 1)) * length > SURFACE;
  const hit = space.ray(ear, source, (body) => body.barrier && body.entity !== maker);
  let loss = 0;
  if (blocks(space.terrain.rooms.exit(ear, source))) loss = LOSS.wall;
  else if (blocks(hit)) loss = hit?.solid ? LOSS.solid : LOSS.barrier;
  return { position: source, length, loss, muffle: Math.min(1, loss / FULLY_MUFFLED) };
}
