import type { Entity } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Delivery } from '../../rules/record.ts';
import { toTicks } from '../../space/math/time.ts';

/** Deliveries that are alike in all but their time and strength, such as those of one periodic source. */
export interface Stream {
  readonly latest: Delivery;
  readonly count: number;
  /** The tick at which its first is shown setting out. */
  readonly since: number;
  /** Ticks that it is shown late, so that a chain that took one tick runs a step at a time. */
  readonly lag: number;
}

/** How long a delivery is shown on its way, and then how long it stays. */
export const TRAVEL_TICKS = toTicks(0.45);
const LINGER_TICKS = toTicks(5);
const MAX_LAG = 8 * TRAVEL_TICKS;
const MAX_STREAMS = 600;
/** A runaway loop makes thousands a tick, and all alike. */
const MAX_A_TICK = 1000;
export const MAX_RECALLED = 3000;

/** The deliveries of late, merged into streams. */
export class Traffic {
  /** The one fed longest ago comes first. */
  private readonly byKey = new Map<string, Stream>();

  constructor(private readonly game: Pick<ReadonlyGame, 'record' | 'tick'>) {}

  /** Starts afresh from past deliveries, oldest first, so that what happened just before can still be asked about. */
  recall(past: readonly Delivery[]): void {
    this.byKey.clear();
    this.note(past);
  }

  afterTick(): void {
    this.note(this.game.record.deliveries.slice(0, MAX_A_TICK));
  }

  /** Those that are on their way, or have not yet faded. */
  live(): Stream[] {
    return [...this.byKey.values()].filter((stream) => lifeLeft(stream, this.game.tick) > 0);
  }

  /** To or from an entity, newest first. */
  about(entity: Entity): Stream[] {
    return [...this.byKey.values()]
      .filter(({ latest }) => latest.receiver === entity || latest.source === entity)
      .toReversed();
  }

  note(deliveries: readonly Delivery[]): void {
    const lags = new Map<number, number>();
    for (const latest of deliveries) {
      const { id, tick, because, stimulus, source, receiver, via, blocked, reactions } = latest;
      const lag = because?.tick === tick ? Math.min(MAX_LAG, (lags.get(because.id) ?? 0) + TRAVEL_TICKS) : 0;
      lags.set(id, lag);
      const key = [stimulus, source, receiver, via, blocked?.reason, ...reactions.map(({ outcome }) => outcome)].join();
      const known = this.byKey.get(key);
      const going = known && lifeLeft(known, tick) > 0 ? known : undefined;
      this.byKey.delete(key);
      this.byKey.set(key, { latest, count: (going?.count ?? 0) + 1, since: going?.since ?? tick + lag, lag });
    }
    for (const key of this.byKey.keys()) {
      if (this.byKey.size <= MAX_STREAMS) break;
      this.byKey.delete(key);
    }
  }
}

/** Ticks until it has faded. */
export function lifeLeft({ latest, lag }: Stream, now: number): number {
  return latest.tick + lag + TRAVEL_TICKS + LINGER_TICKS - now;
}
