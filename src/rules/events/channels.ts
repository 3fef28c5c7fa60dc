import type { Entity, Lineage } from '../../ecs/index.ts';
import type { Channel, Context } from '../stage.ts';

/** A stimulus has arrived, and no receptron has run yet. */
export const STIMULATED: Channel<Entity> = {};
/** A look-up order has changed, from this one. */
export const ALTERED: Channel<Lineage> = {};
export const SPAWNED: Channel<undefined> = {};
/** It is still there. */
export const DESTROYED: Channel<undefined> = {};

export function announce<Detail>(context: Context, channel: Channel<Detail>, subject: Entity, detail: Detail): void {
  context.stage.book.listeners.tell(
    channel,
    subject === context.self ? context : { ...context, self: subject },
    detail,
  );
}
