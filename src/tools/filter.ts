import { NOBODY, type Entity, type ReadonlyWorld } from '../ecs/index.ts';
import type { Timeline } from '../game/time/timeline.ts';
import type { Delivery } from '../rules/record.ts';

export interface Filter {
  /** It takes in the stimulus's subtypes. `NOBODY` lets any through. */
  readonly stimulus: Entity;
  /** A part of the name of the source or the receiver. */
  readonly entity: string;
}

export const NO_FILTER: Filter = { stimulus: NOBODY, entity: '' };

export function mentions({ entity }: Filter, name: string): boolean {
  return name.toLowerCase().includes(entity.trim().toLowerCase());
}

export function passes(
  world: ReadonlyWorld,
  filter: Filter,
  { stimulus, sourceName, receiverName }: Delivery,
): boolean {
  return (
    (filter.stimulus === NOBODY || world.is(stimulus, filter.stimulus)) &&
    (mentions(filter, sourceName) || mentions(filter, receiverName))
  );
}

/** The latest deliveries that pass, up to a tick, newest first. */
export function latestDeliveries(timeline: Timeline, filter: Filter, until: number, most: number): Delivery[] {
  const found: Delivery[] = [];
  for (let tick = until; tick >= timeline.oldest && found.length < most; tick--) {
    const passing = timeline.deliveriesAt(tick).filter((each) => passes(timeline.game.world, filter, each));
    found.push(...passing.slice(found.length - most).toReversed());
  }
  return found;
}

/** How many deliveries pass in one stretch of the timeline, and the stimulus of the last. */
interface Bar {
  count: number;
  stimulus: Entity;
}

export function barsOf(timeline: Timeline, filter: Filter, stretches: number): Bar[] {
  const { oldest, newest, game } = timeline;
  const bars = Array.from({ length: stretches }, (): Bar => ({ count: 0, stimulus: NOBODY }));
  for (let tick = oldest; tick <= newest; tick++) {
    const bar = bars[Math.round(((tick - oldest) / Math.max(1, newest - oldest)) * (stretches - 1))];
    for (const delivery of timeline.deliveriesAt(tick)) {
      if (!passes(game.world, filter, delivery)) continue;
      bar.count++;
      bar.stimulus = delivery.stimulus;
    }
  }
  return bars;
}
