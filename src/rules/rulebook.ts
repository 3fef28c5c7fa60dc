import type { Entity, World } from '../ecs/index.ts';
import type { Overlay, StimulusCues } from './appearance/look.ts';
import type { Behaviour } from './behaviour/behaviour.ts';
import type { Scope } from './language/source-context.ts';
import type { EngineTypes } from './names.ts';
import type { Receptron, Source } from './react/rule.ts';
import type { Context } from './stage.ts';

/** A level's compiled rules. They hold no state, so every simulation of the level shares them. */
export interface Rulebook {
  readonly types: EngineTypes;
  readonly receptrons: ReadonlyMap<string, Receptron>;
  readonly sources: ReadonlyMap<string, Source>;
  readonly behaviours: ReadonlyMap<string, Behaviour>;
  /** Keyed by each overlay's hidden metaproperty, lowest priority first. */
  readonly overlays: ReadonlyMap<Entity, Overlay>;
  readonly stimulusCues: ReadonlyMap<Entity, StimulusCues>;
  readonly listeners: TriggerDispatcher;
  readonly objectives: readonly Objective[];
  /** Keyed by `Scope.tag`. */
  readonly scopes: ReadonlyMap<string, Scope>;
}

export interface Objective {
  readonly key: string;
  readonly text: string;
  readonly optional: boolean;
  readonly hidden: boolean;
  /** Once done, it stays done. */
  readonly irreversible: boolean;
  /** It can be completed only after all the other required objectives. */
  readonly final: boolean;
  readonly difficulties: readonly string[];
  /** Undefined if the objective only forbids something. */
  readonly goal: ((context: Context) => boolean) | undefined;
  readonly failure: (context: Context) => boolean;
}

/** A kind of occurrence that triggers can listen for. `Detail` is the data that comes with each occurrence. */
export interface EventChannel<Detail = unknown> {
  readonly detail?: Detail;
  /** Only time causes it, so each event that it triggers is a first cause of its own. */
  readonly isClock?: boolean;
}

/** The triggers of a level's events and happenings. */
export interface TriggerDispatcher {
  hasListeners(channel: EventChannel): boolean;
  /** @param context Has the subject as `$self`. */
  dispatch<Detail>(channel: EventChannel<Detail>, context: Context, detail: Detail): void;
  /** Whether a trigger waits for this stimulus to reach this entity, which may have no receptron for it. */
  awaitsStimulus(world: World, receiver: Entity, stimulus: Entity): boolean;
}
