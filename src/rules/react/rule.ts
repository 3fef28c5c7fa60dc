import type { Entity } from '../../ecs/index.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Context, Effect, Stage } from '../stage.ts';

/** What receptrons and sources have in common. */
export interface Rule {
  /** Unique in the level. The `Receptron` and `Source` links refer to the rule by it. */
  readonly key: string;
  /** The rule's id, or its place in its list. */
  readonly name: string;
  readonly stimulus: Entity;
  readonly test: ((context: Context) => boolean) | undefined;
}

export interface Receptron extends Rule {
  readonly min: number;
  readonly max: number;
  readonly effect: Effect;
}

/** An entity that a firing reaches, or would have reached if it were not `blocked`. */
export interface Reached {
  readonly entity: Entity;
  /** The fraction of the intensity that arrives. */
  readonly share: number;
  readonly to?: Vec;
  readonly path?: readonly Vec[];
  readonly note?: string;
  readonly blocked?: { readonly reason: string; readonly at: Vec | undefined };
}

/** How far a source reaches, for the overlay to draw. */
export type Extent =
  | { readonly kind: 'sphere'; readonly radius: number }
  | { readonly kind: 'box'; readonly size: Vec }
  | { readonly kind: 'room' | 'body' | 'none' };

export interface Touch {
  readonly needsSpeed: boolean;
  /** The fraction of the intensity that a touch at this speed delivers, or undefined if the touch does not count. */
  readonly share: (stage: Stage, bearer: Entity, other: Entity, speed: number) => number | undefined;
}

/** A compiled propagator, which finds the entities that a source reaches. */
export interface Propagation {
  readonly extent: Extent;
  reach(stage: Stage, bearer: Entity, intensity: number, stimulus: Entity): Reached[];
  /** Set if the source, given no period, fires at each new touch. */
  readonly touch?: Touch;
}

export interface Source extends Rule {
  readonly via: string;
  readonly intensity: (context: Context) => number;
  /** Ticks between firings; 0 if the source does not repeat. */
  readonly period: number;
  readonly firings: number;
  readonly propagation: Propagation;
}
