import type { Entity, World } from '../ecs/index.ts';
import type { Overlay, Signs } from './appearance/look.ts';
import type { Behaviour } from './behaviour/behaviour.ts';
import type { Scope } from './language/source-context.ts';
import type { EngineTypes } from './names.ts';
import type { Receptron, Source } from './react/rule.ts';
import type { Context } from './stage.ts';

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

/** Something that triggers can wait for. `Detail` is what they are told of it. */
export interface Channel<Detail = unknown> {
  readonly detail?: Detail;
  /** Nothing causes it but time, so each event that it sets off is a first cause of its own. */
  readonly isClock?: boolean;
}

/** The triggers of a level's events and happenings. */
export interface Listeners {
  hears(channel: Channel): boolean;
  /** @param context Has the subject as `$self`. */
  tell<Detail>(channel: Channel<Detail>, context: Context, detail: Detail): void;
  /** Whether a trigger waits for this stimulus to reach this entity, which may have no receptron for it. */
  awaits(world: World, receiver: Entity, stimulus: Entity): boolean;
}
