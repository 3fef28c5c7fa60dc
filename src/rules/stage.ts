import { NOBODY, type Entity, type ReadonlyWorld, type World } from '../ecs/index.ts';
import type { Vec } from '../space/math/vector.ts';
import type { Space } from '../space/space.ts';
import { firstCause, type Cause } from './cause.ts';
import type { Delivery, Reaction, TickRecord } from './record.ts';
import type { Rulebook } from './rulebook.ts';

/** A request to deliver one stimulus to one receiver. */
export interface Stimulation {
  readonly stimulus: Entity;
  readonly receiver: Entity;
  readonly source: Entity;
  readonly intensity: number;
  readonly via: string;
  /** Where the stimulus travels from and to. They default to the middles of the source and the receiver. */
  readonly from?: Vec;
  readonly to?: Vec;
  /** The path that it took and a note on what happened on the way, for the tick record. */
  readonly path?: readonly Vec[];
  readonly note?: string;
  /** It was sent to everything in range, and is recorded only if the receiver handles it. */
  readonly broadcast?: boolean;
}

/**
 * What an expression or effect is evaluated with: the game, the pronouns `$self`, `$source` and `$it`, and the cause.
 */
export interface Context {
  readonly stage: Stage;
  readonly self: Entity;
  readonly source: Entity;
  readonly it: Entity;
  readonly cause: Cause;
  /** The current delivery, which effects may amplify or abort. */
  readonly delivery: { intensity: number; aborted: boolean } | undefined;
  /** Set during a dry run, in which nothing may change. The metaproperties that would be added are collected here. */
  readonly dryRun?: { readonly target: Entity; readonly meta: Entity }[];
}

export function contextOf(stage: Stage, self: Entity, cause: Cause = firstCause()): Context {
  return { stage, self, source: NOBODY, it: NOBODY, cause, delivery: undefined };
}

export type Effect = (context: Context) => void;

/** Hooks that let a tool inspect the World in the middle of a tick. They must change nothing. */
export interface Probe {
  beforeSystems?(): void;
  afterSystem?(name: string): void;
  afterReaction?(delivery: Delivery, reaction: Reaction): void;
}

/** The part of a running game that can be read without changing it. */
export interface ReadonlyStage {
  readonly world: ReadonlyWorld;
  readonly space: Space;
  readonly rules: Rulebook;
  readonly record: TickRecord;
  readonly tick: number;
  readonly player: Entity;
  /** Every entity with the type in its look-up order, oldest first. */
  instances(type: Entity): readonly Entity[];
  velocityOf(entity: Entity): Vec;
  /** A context in which to evaluate a level's expressions, such as those of the HUD. Expressions change nothing. */
  contextFor(self: Entity): Context;
}

/** A running game, as rules see it. */
export interface Stage extends ReadonlyStage {
  readonly world: World;
  readonly probe?: Probe;
  /**
   * Queues a delivery. Without `cause`, it starts a new chain with the instigator of its source. Returns false if the
   * chain has been cut.
   */
  stimulate(stimulation: Stimulation, cause?: Cause): boolean;
}
