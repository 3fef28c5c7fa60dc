import type { Entity, Lineage } from '../../ecs/index.ts';
import type { Channel } from '../rulebook.ts';
import type { Context } from '../stage.ts';

/** A stimulus has arrived, and no receptron has run yet. The detail is the stimulus. */
export const STIMULATED: Channel<Entity> = {};
/** An entity's look-up order has changed. The detail is the order that it had before. */
export const ALTERED: Channel<Lineage> = {};
export const SPAWNED: Channel<undefined> = {};
/** An entity is about to be destroyed, and still exists. */
export const DESTROYED: Channel<undefined> = {};

/** A variable has a new value. The detail is its key. */
export const ASSIGNED: Channel<string> = {};
/** A tick is being played. The detail is its number. */
export const TICKED: Channel<number> = { isClock: true };
/** A name was typed at the console. The detail is the name. */
export const TYPED: Channel<string> = {};
/** A happening has been recorded in the chronicle. The detail is its key. */
export const HAPPENED: Channel<string> = {};

/** Dispatches an occurrence to the triggers on a channel, with `subject` as `$self`. */
export function announce<Detail>(context: Context, channel: Channel<Detail>, subject: Entity, detail: Detail): void {
  context.stage.rules.listeners.tell(
    channel,
    subject === context.self ? context : { ...context, self: subject },
    detail,
  );
}
