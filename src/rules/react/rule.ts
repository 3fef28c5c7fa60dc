import type { Entity } from '../../ecs/index.ts';
import type { Vec } from '../../space/math/vector.ts';
import type { Context, Effect, Stage } from '../stage.ts';

export interface Rule {
  /** Unique in the level. The links that stand for the rule hold it. */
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

/** One whom a firing reaches, or would have reached. */
export interface Reached {
  readonly entity: Entity;
  /** How much of the intensity arrives. */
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
  /** How much of the intensity arrives from a touch at that speed, if any does. */
  readonly share: (stage: Stage, bearer: Entity, other: Entity, speed: number) => number | undefined;
}

export interface Propagation {
  readonly extent: Extent;
  reach(stage: Stage, bearer: Entity, intensity: number, stimulus: Entity): Reached[];
  /** Set if the source, given no period, fires at each new touch. */
  readonly touch?: Touch;
}

export interface Source extends Rule {
  readonly via: string;
  readonly intensity: (context: Context) => number;
  /** Ticks; 0 for none. */
  readonly period: number;
  readonly firings: number;
  readonly propagation: Propagation;
}
