import { NOBODY, type Entity, type ReadonlyWorld } from '../ecs/index.ts';
import type { Timeline } from '../game/time/timeline.ts';
import type { Delivery } from '../rules/record.ts';

/** The debugger's filter, which narrows the deliveries that are listed and drawn. */
export interface DeliveryFilter {
  /** Matches this stimulus and its subtypes. `NOBODY` matches any stimulus. */
  readonly stimulus: Entity;
  /** A substring of the name of the source or the receiver. */
  readonly entity: string;
}

export const NO_FILTER: DeliveryFilter = { stimulus: NOBODY, entity: '' };

export function nameMatchesFilter({ entity }: DeliveryFilter, name: string): boolean {
  return name.toLowerCase().includes(entity.trim().toLowerCase());
}

export function passesFilter(
  world: ReadonlyWorld,
  filter: DeliveryFilter,
  { stimulus, sourceName, receiverName }: Delivery,
): boolean {
  return (
    (filter.stimulus === NOBODY || world.is(stimulus, filter.stimulus)) &&
    (nameMatchesFilter(filter, sourceName) || nameMatchesFilter(filter, receiverName))
  );
}

/** The latest deliveries that pass the filter, up to a tick, newest first. */
export function latestDeliveries(timeline: Timeline, filter: DeliveryFilter, until: number, limit: number): Delivery[] {
  const found: Delivery[] = [];
  for (let tick = until; tick >= timeline.oldest && found.length < limit; tick--) {
    const passing = timeline.deliveriesAt(tick).filter((each) => passesFilter(timeline.game.world, filter, each));
    found.push(...passing.slice(found.length - limit).toReversed());
  }
  return found;
}

/** The number of deliveries that pass the filter in one interval of the timeline, and the stimulus of the last. */
interface Bar {
  count: number;
  stimulus: Entity;
}

/** Counts the deliveries that pass the filter in equal intervals of the timeline. */
export function deliveryHistogram(timeline: Timeline, filter: DeliveryFilter, intervals: number): Bar[] {
  const { oldest, newest, game } = timeline;
  const bars = Array.from({ length: intervals }, (): Bar => ({ count: 0, stimulus: NOBODY }));
  for (let tick = oldest; tick <= newest; tick++) {
    const bar = bars[Math.round(((tick - oldest) / Math.max(1, newest - oldest)) * (intervals - 1))];
    for (const delivery of timeline.deliveriesAt(tick)) {
      if (!passesFilter(game.world, filter, delivery)) continue;
      bar.count++;
      bar.stimulus = delivery.stimulus;
    }
  }
  return bars;
}
