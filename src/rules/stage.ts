import { NOBODY, type Entity, type World } from '../ecs/index.ts';
import type { Space } from '../space/space.ts';
import type { Vec } from '../space/vector.ts';
import type { EngineTypes } from './names.ts';
import type { Delivery, Reaction, TickRecord } from './record.ts';
import type { Scope } from './language/site.ts';

/** All that follows from one first cause in one tick (S7). */
export interface Chain {
  deliveries: number;
  cut: boolean;
  /** Its number in the World, once a delayed signal must carry it into a later tick; 0 before. */
  id: number;
  /** Who set it off, or `NOBODY`. */
  readonly blame: Entity;
}

export interface Cause {
  readonly chain: Chain;
  /** The id of the delivery that is being answered, or 0. */
  readonly delivery: number;
  /** The number of the chronicle's entry that led to this, or 0. */
  readonly happening: number;
  /** The last entry that this has led to so far, or 0. */
  noted: number;
}

export function firstCause(blame = NOBODY, delivery = 0, happening = 0): Cause {
  return { chain: { deliveries: 0, cut: false, id: 0, blame }, delivery, happening, noted: 0 };
}

/** The chronicle's entry behind whatever follows from a cause. */
export function happeningBehind({ happening, noted }: Cause): number {
  return noted || happening;
}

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

export interface Propagation {
  readonly extent: Extent;
  reach(stage: Stage, bearer: Entity, intensity: number, stimulus: Entity): Reached[];
  /** Set if the source, given no period, fires at each new touch. `share` is what arrives from a touch that fast. */
  readonly touch?: { readonly needsSpeed: boolean; share(speed: number): number | undefined };
}

export interface Source extends Rule {
  readonly via: string;
  readonly intensity: (context: Context) => number;
  /** Ticks; 0 for none. */
  readonly period: number;
  readonly firings: number;
  readonly propagation: Propagation;
}

export type Status = 'running' | 'done' | 'failed';

/** How far a running node has got. It is kept in the World between ticks. */
export interface Progress {
  /** Ticks since it began; 0 on its first run. */
  readonly ticks: number;
  /** The node's own note of where it is; 0 at first. */
  step: number;
}

export interface Thought {
  readonly context: Context;
  /** Runs the node with this number in the tree, and keeps its progress while it is running. */
  run(node: Behaviour, number: number): Status;
}

export interface Behaviour {
  readonly label: string;
  readonly children: readonly Behaviour[];
  /** How many nodes it has, with itself. Nodes are numbered depth first. */
  readonly size: number;
  tick(thought: Thought, number: number, progress: Progress): Status;
}

/** What an overlay does to the picture and the sound. */
export interface Look {
  readonly show: readonly string[];
  readonly hide: readonly string[];
  readonly tint: string | undefined;
  readonly glow: number | undefined;
  readonly material: string | undefined;
  readonly particles: string | undefined;
  readonly sound: string | undefined;
  readonly outline: string | undefined;
  readonly icon: string | undefined;
}

/** An appearance rule: with these states and without those, wear this. */
export interface Overlay {
  readonly meta: Entity;
  readonly priority: number;
  readonly types: { readonly with: readonly Entity[]; readonly without: readonly Entity[] };
  readonly labels: { readonly with: readonly string[]; readonly without: readonly string[] };
  readonly test: ((context: Context) => boolean) | undefined;
  readonly look: Look;
}

export interface Sign {
  readonly particles: string | undefined;
  readonly sound: string | undefined;
  /** The least intensity that shows. */
  readonly min: number;
  /** Metres between bursts along the way, and how far they stray from it. */
  readonly spacing: number;
  readonly jagged: number;
}

/** How a stimulus looks and sounds. */
export interface Signs {
  /** By propagator. */
  readonly travels: ReadonlyMap<string, Sign>;
  readonly lands: Sign | undefined;
  readonly resisted: Sign | undefined;
}

/** A level's rules, compiled once. They hold no state, so worlds can share them. */
export interface Rulebook {
  readonly types: EngineTypes;
  readonly receptrons: ReadonlyMap<string, Receptron>;
  readonly sources: ReadonlyMap<string, Source>;
  readonly behaviours: ReadonlyMap<string, Behaviour>;
  /** By hidden metaproperty, lowest priority first. */
  readonly overlays: ReadonlyMap<Entity, Overlay>;
  readonly signs: ReadonlyMap<Entity, Signs>;
  readonly listeners: Listeners;
  readonly objectives: readonly Objective[];
  /** By tag. */
  readonly scopes: ReadonlyMap<string, Scope>;
}

export interface Objective {
  readonly key: string;
  readonly text: string;
  readonly optional: boolean;
  readonly hidden: boolean;
  /** Once done, it stays done. */
  readonly irreversible: boolean;
  /** It can be done only when all the others that are required are. */
  readonly final: boolean;
  readonly difficulties: readonly string[];
  /** None if it only forbids something. */
  readonly goal: ((context: Context) => boolean) | undefined;
  readonly failure: (context: Context) => boolean;
}

/** Lets a tool look at the World in the middle of a tick. It must change nothing. */
export interface Probe {
  afterSystem?(name: string): void;
  afterReaction?(delivery: Delivery, reaction: Reaction): void;
}

/** Something that triggers can wait for. `Detail` is what they are told of it. */
export interface Channel<Detail = unknown> {
  readonly detail?: Detail;
}

/** The triggers of a level's events and happenings. */
export interface Listeners {
  hears(channel: Channel): boolean;
  /** @param context Has the subject as `$self`. */
  tell<Detail>(channel: Channel<Detail>, context: Context, detail: Detail): void;
  /** Whether a trigger waits for this stimulus to reach this entity, which may have no receptron for it. */
  awaits(world: World, receiver: Entity, stimulus: Entity): boolean;
}

/** A running game, as far as rules can see. */
export interface Stage {
  readonly world: World;
  readonly space: Space;
  readonly book: Rulebook;
  readonly record: TickRecord;
  readonly tick: number;
  readonly player: Entity;
  readonly probe?: Probe;
  /** Queues a delivery. With no cause, it is a first cause that its source answers for. False if its chain has been cut. */
  stimulate(stimulation: Stimulation, cause?: Cause): boolean;
  /** Every entity with the type in its look-up order, oldest first. */
  instances(type: Entity): readonly Entity[];
  velocityOf(entity: Entity): Vec;
}
