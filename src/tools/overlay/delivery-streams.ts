import type { Entity } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Delivery } from '../../rules/record.ts';
import { toTicks } from '../../space/math/time.ts';

/** A run of deliveries that differ only in time and intensity, such as those of one periodic source. */
export interface DeliveryStream {
  readonly latest: Delivery;
  readonly count: number;
  /** The tick at which the first delivery's animation starts. */
  readonly since: number;
  /** The animation's delay in ticks, so that a chain that ran within one tick is shown a step at a time. */
  readonly lag: number;
}

/** Ticks that a delivery's animation takes to reach the receiver, and ticks that its line then stays. */
export const TRAVEL_TICKS = toTicks(0.45);
const LINGER_TICKS = toTicks(5);
const MAX_LAG = 8 * TRAVEL_TICKS;
const MAX_STREAMS = 600;
/** The cap on deliveries read per tick. A runaway loop makes thousands of identical ones. */
const MAX_PER_TICK = 1000;
export const MAX_REBUILT_DELIVERIES = 3000;

/** Merges recent deliveries into streams, for the overlay to draw and list. */
export class DeliveryStreams {
  /** In least recently updated order. */
  private readonly byKey = new Map<string, DeliveryStream>();

  constructor(private readonly game: Pick<ReadonlyGame, 'record' | 'tick'>) {}

  /**
   * Rebuilds the streams from past deliveries, oldest first, so that those before an opening or a seek can be
   * inspected.
   */
  rebuild(past: readonly Delivery[]): void {
    this.byKey.clear();
    this.add(past);
  }

  afterTick(): void {
    this.add(this.game.record.deliveries.slice(0, MAX_PER_TICK));
  }

  /** The streams that have not yet faded. */
  live(): DeliveryStream[] {
    return [...this.byKey.values()].filter((stream) => ticksUntilFaded(stream, this.game.tick) > 0);
  }

  /** The streams to or from an entity, newest first. */
  involving(entity: Entity): DeliveryStream[] {
    return [...this.byKey.values()]
      .filter(({ latest }) => latest.receiver === entity || latest.source === entity)
      .toReversed();
  }

  add(deliveries: readonly Delivery[]): void {
    const lags = new Map<number, number>();
    for (const latest of deliveries) {
      const { id, tick, parent, stimulus, source, receiver, via, blocked, reactions } = latest;
      const lag = parent?.tick === tick ? Math.min(MAX_LAG, (lags.get(parent.id) ?? 0) + TRAVEL_TICKS) : 0;
      lags.set(id, lag);
      const key = [stimulus, source, receiver, via, blocked?.reason, ...reactions.map(({ outcome }) => outcome)].join();
      const known = this.byKey.get(key);
      const active = known && ticksUntilFaded(known, tick) > 0 ? known : undefined;
      this.byKey.delete(key);
      this.byKey.set(key, { latest, count: (active?.count ?? 0) + 1, since: active?.since ?? tick + lag, lag });
    }
    for (const key of this.byKey.keys()) {
      if (this.byKey.size <= MAX_STREAMS) break;
      this.byKey.delete(key);
    }
  }
}

export function ticksUntilFaded({ latest, lag }: DeliveryStream, now: number): number {
  return latest.tick + lag + TRAVEL_TICKS + LINGER_TICKS - now;
}
