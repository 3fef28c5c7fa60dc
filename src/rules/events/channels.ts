import type { Entity, Lineage } from '../../ecs/index.ts';
import type { EventChannel } from '../rulebook.ts';
import type { Context } from '../stage.ts';

/** A stimulus has arrived, and no receptron has run yet. The detail is the stimulus. */
export const STIMULATED: EventChannel<Entity> = {};
/** An entity's look-up order has changed. The detail is the order that it had before. */
export const LINEAGE_CHANGED: EventChannel<Lineage> = {};
export const SPAWNED: EventChannel<undefined> = {};
/** An entity is about to be destroyed, and still exists. */
export const DESTROYED: EventChannel<undefined> = {};

/** A variable has a new value. The detail is its key. */
export const VARIABLE_CHANGED: EventChannel<string> = {};
/** A tick is being played. The detail is its number. */
export const TICKED: EventChannel<number> = { isClock: true };
/** A name was typed at the console. The detail is the name. */
export const COMMAND_TYPED: EventChannel<string> = {};
/** A happening has been recorded in the chronicle. The detail is its key. */
export const HAPPENED: EventChannel<string> = {};

/** Dispatches an occurrence to the triggers on a channel, with `subject` as `$self`. */
export function dispatchTriggers<Detail>(
  context: Context,
  channel: EventChannel<Detail>,
  subject: Entity,
  detail: Detail,
): void {
  context.stage.rules.listeners.dispatch(
    channel,
    subject === context.self ? context : { ...context, self: subject },
    detail,
  );
}
