import type { Entity, Lineage } from '../../ecs/index.ts';
import type { Channel } from '../rulebook.ts';
import type { Context } from '../stage.ts';

/** A stimulus has arrived, and no receptron has run yet. */
export const STIMULATED: Channel<Entity> = {};
/** A look-up order has changed, from this one. */
export const ALTERED: Channel<Lineage> = {};
export const SPAWNED: Channel<undefined> = {};
/** It is still there. */
export const DESTROYED: Channel<undefined> = {};

/** The variable with this key has a new value. */
export const ASSIGNED: Channel<string> = {};
/** This tick is being played. */
export const TICKED: Channel<number> = { isClock: true };
/** This name was typed at the console. */
export const TYPED: Channel<string> = {};
/** A happening with this key has gone into the chronicle. */
export const HAPPENED: Channel<string> = {};

export function announce<Detail>(context: Context, channel: Channel<Detail>, subject: Entity, detail: Detail): void {
  context.stage.rules.listeners.tell(
    channel,
    subject === context.self ? context : { ...context, self: subject },
    detail,
  );
}
