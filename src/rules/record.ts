import type { Entity } from '../ecs/index.ts';
import type { Vec } from '../space/math/vector.ts';

/** What one receptron did with a delivery. */
export interface Reaction {
  /** The entity, type or metaproperty that has the receptron. */
  readonly holder: Entity;
  /** The receptron's id, or its place in its list. */
  readonly rule: string;
  readonly outcome: 'ran' | 'aborted' | 'too weak' | 'too strong' | 'condition failed';
  /** The intensity afterwards. */
  readonly intensity: number;
}

/** A stimulus that reached a receiver, or was stopped on its way. */
export interface Delivery {
  readonly id: number;
  readonly tick: number;
  /** The id of the delivery that led to this one; 0 for a first cause. */
  readonly parentId: number;
  /** That delivery, which stays in memory as long as this one does. It is undefined where a very long chain is cut. */
  readonly parent: Delivery | undefined;
  /** How many deliveries `parent` leads through. */
  readonly depth: number;
  /** The number of the chronicle's entry that led to it, or 0. */
  readonly causeHappening: number;
  readonly stimulus: Entity;
  readonly intensity: number;
  readonly source: Entity;
  readonly receiver: Entity;
  /** The names are stored because either entity may be destroyed before the record is read. */
  readonly sourceName: string;
  readonly receiverName: string;
  /** The name of the instigator, or empty if there is none. */
  readonly blamed: string;
  /** A propagator's name, `signal`, `effect`, or the name of the game's action. */
  readonly via: string;
  readonly from: Vec | undefined;
  readonly to: Vec | undefined;
  /** The path that the stimulus took, if it was not a straight line. */
  readonly path?: readonly Vec[];
  /** A few words on what happened on the way, such as how much a noise lost. */
  readonly note?: string;
  /** Why it never arrived, and where it was stopped. */
  readonly blocked?: { readonly reason: string; readonly at: Vec | undefined };
  readonly reactions: Reaction[];
  /** The chronicle entries that it produced, such as "guard died". */
  readonly happenings: string[];
}

/** Something to be heard, seen or read once. `asset` is a key into the level's sounds or particles. */
export type Cue =
  | {
      readonly kind: 'sound';
      readonly asset: string;
      readonly entity: Entity;
      readonly at: Vec;
      readonly volume: number;
      /** The playback rate: above 1, the sound is faster and higher. */
      readonly rate?: number;
    }
  | { readonly kind: 'particles'; readonly asset: string; readonly entity: Entity; readonly at: Vec }
  | { readonly kind: 'message'; readonly text: string; readonly entity: Entity };

const MAX_DELIVERIES = 20_000;
const MAX_CUES = 400;
const MAX_WARNINGS = 100;

/**
 * A log of deliveries, cues and warnings for presentation and tools. It is capped, and outside the World and its hash.
 */
export class TickRecord {
  /** The deliveries of the last tick. */
  deliveries: Delivery[] = [];
  /** The cues of the last tick. */
  cues: Cue[] = [];
  /** Errors in the level that showed up during play, each reported once. */
  readonly warnings = new Set<string>();
  private readonly history: (Delivery | undefined)[] = [];
  private readonly reasons = new Map<string, Delivery>();
  /** The deliveries recalled in this tick, which may be older than the history. */
  private readonly recalled = new Map<number, Delivery>();
  private lastId = 0;

  beginTick(): void {
    this.deliveries = [];
    this.cues = [];
    this.recalled.clear();
  }

  /** Drops the history after a tick, when the game resumes from there. */
  forgetAfter(tick: number): void {
    this.history.forEach((delivery, index) => {
      if (delivery && delivery.tick > tick) this.history[index] = undefined;
    });
    for (const [subject, delivery] of this.reasons) if (delivery.tick > tick) this.reasons.delete(subject);
  }

  nextId(): number {
    return ++this.lastId;
  }

  keep(delivery: Delivery): void {
    if (this.deliveries.length < MAX_DELIVERIES) this.deliveries.push(delivery);
    this.history[delivery.id % MAX_DELIVERIES] = delivery;
  }

  cue(cue: Cue): void {
    if (this.cues.length < MAX_CUES) this.cues.push(cue);
  }

  warn(message: string): void {
    if (this.warnings.size < MAX_WARNINGS) this.warnings.add(message);
  }

  /** Notes the delivery behind something that acts later, such as a new flame or a delayed signal. */
  remember(subject: string, delivery: number): void {
    this.reasons.delete(subject);
    const reason = this.find(delivery);
    if (reason) this.reasons.set(subject, reason);
    if (this.reasons.size > MAX_DELIVERIES) {
      for (const old of [...this.reasons.keys()].slice(0, MAX_DELIVERIES / 2)) this.reasons.delete(old);
    }
  }

  recall(subject: string): number {
    const reason = this.reasons.get(subject);
    if (reason) this.recalled.set(reason.id, reason);
    return reason?.id ?? 0;
  }

  /** A past delivery, while it is still remembered. */
  find(id: number): Delivery | undefined {
    const found = this.history[id % MAX_DELIVERIES];
    return found?.id === id ? found : this.recalled.get(id);
  }

  /** The newest remembered delivery that passes a test. */
  latest(test: (delivery: Delivery) => boolean): Delivery | undefined {
    for (let id = this.lastId; id > Math.max(0, this.lastId - MAX_DELIVERIES); id--) {
      const delivery = this.find(id);
      if (delivery && test(delivery)) return delivery;
    }
    return undefined;
  }
}
