import type { Declarations, Moment } from '../../ecs/index.ts';
import type { Scope } from '../../rules/language/source-context.ts';
import type { Rulebook } from '../../rules/rulebook.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';

/** How a material sounds when it is walked on. */
export interface FootstepSurface {
  readonly footstep: string;
  /** Loudness in dB, relative to stone. */
  readonly loudness: number;
}

/** A level, loaded and checked. It never changes, and any number of simulations can be played from one. */
export interface Level {
  readonly declarations: Declarations;
  /** The World with the level's types and entities in it, before anything has run. */
  readonly origin: Moment;
  readonly terrain: Terrain;
  readonly rules: Rulebook;
  /** The scope in which the level's scenarios and its console resolve names. */
  readonly scope: Scope;
  readonly surfaces: ReadonlyMap<string, FootstepSurface>;
}
