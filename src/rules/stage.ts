import { NOBODY, type Entity, type ReadonlyWorld, type World } from '../ecs/index.ts';
import type { Vec } from '../space/math/vector.ts';
import type { Space } from '../space/space.ts';
import { firstCause, type Cause } from './cause.ts';
import type { Delivery, Reaction, TickRecord } from './record.ts';
import type { Rulebook } from './rulebook.ts';

export interface Stimulation {
  readonly stimulus: Entity;
  readonly receiver: Entity;
  readonly source: Entity;
  readonly intensity: number;
  readonly via: string;
  /** Where it travels from and to, if not between the two middles. */
  readonly from?: Vec;
  readonly to?: Vec;
  /** The way that it took, and what became of it there, for the record. */
  readonly path?: readonly Vec[];
  readonly note?: string;
  /** Sent to all around. It is recorded only where something takes it. */
  readonly broadcast?: boolean;
}

/** What expressions and effects are about. */
export interface Context {
  readonly stage: Stage;
  readonly self: Entity;
  readonly source: Entity;
  readonly it: Entity;
  readonly cause: Cause;
  /** The delivery in hand, which effects may amplify or abort. */
  readonly delivery: { intensity: number; aborted: boolean } | undefined;
  /** Set when a delivery is only rehearsed. Nothing may change; the metaproperties that would be added go here. */
  readonly rehearsal?: { readonly target: Entity; readonly meta: Entity }[];
}

export function contextOf(stage: Stage, self: Entity, cause: Cause = firstCause()): Context {
  return { stage, self, source: NOBODY, it: NOBODY, cause, delivery: undefined };
}

export type Effect = (context: Context) => void;

/** Lets a tool look at the World in the middle of a tick. It must change nothing. */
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
  /** Queues a delivery. With no cause, it is a first cause that its source answers for. False if its chain has been cut. */
  stimulate(stimulation: Stimulation, cause?: Cause): boolean;
}
