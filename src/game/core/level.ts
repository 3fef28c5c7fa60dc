import type { Declarations, Moment, ReadonlyWorld } from '../../ecs/index.ts';
import type { Scope } from '../../rules/language/source-context.ts';
import type { Rulebook } from '../../rules/rulebook.ts';
import type { Hull } from '../../space/collision/hull.ts';
import type { Flammability } from '../../space/fields/surface-grid.ts';
import { Space } from '../../space/space.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { Model } from './presentation.ts';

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
  readonly surfaces: ReadonlyMap<string, FootstepSurface & Flammability>;
  /** The convex parts that a model collides by, in its own space. A model with no glTF file has none. */
  readonly modelHulls: (model: string) => readonly Hull[];
}

/** The space of a world in which a level is played. */
export function createSpace(world: ReadonlyWorld, { terrain, modelHulls, surfaces }: Level): Space {
  return new Space(world, terrain, (entity) => modelHulls(world.get(entity, Model.asset)), surfaces);
}
