import {
  originOf,
  type Entity,
  type Field,
  type Moment,
  type Property,
  type ReadonlyWorld,
  type Value,
} from '../../ecs/index.ts';
import type { Simulation } from '../../game/simulation.ts';
import type { Timeline } from '../../game/time/timeline.ts';
import { nameOf } from '../../rules/names.ts';
import type { Delivery } from '../../rules/record.ts';
import { formatArrival } from '../../rules/why.ts';
import { originName } from '../format.ts';
import { PastWorld } from './past-world.ts';

/** A field, with the property that it belongs to. */
export interface PropertyField {
  readonly property: Property;
  readonly field: Field;
}

/** A field's value, or undefined while the entity or its property does not exist. */
export type FieldSample = Value | undefined;

interface Writer {
  readonly text: string;
  readonly delivery?: Delivery;
}

/** A tick in which the field's value changed. */
interface Write {
  readonly tick: number;
  readonly before: FieldSample;
  readonly after: FieldSample;
  /** The holder in the look-up order that supplies the new value. */
  readonly origin: string;
  /** The systems and receptrons that wrote the field, in order. Undefined until the tick has been replayed. */
  writers?: readonly Writer[];
}

interface Sample {
  readonly moment: Moment;
  readonly reading: FieldSample;
  readonly origin: string;
}

/** How many writes are listed up to the playhead, and how many after it. */
const SHOWN = { before: 30, after: 10 };

/** The changes to one field over the whole timeline. It scans one tick per `advance`, so the caller controls the cost. */
export class FieldHistory {
  /** Oldest first. */
  writes: Write[] = [];
  /** The ticks from `from` to `to` have been scanned. */
  from: number;
  private to: number;
  private readonly startTick: number;
  /** The moment at `to`. If the timeline now has a different one there, the history has been rewritten. */
  private last: Moment;
  private readonly worlds: PastWorld;
  /** A fork of the game, in which ticks are replayed. */
  private readonly scratch: Simulation;
  private sampled: Sample | undefined;

  constructor(
    private readonly timeline: Timeline,
    readonly entity: Entity,
    readonly of: PropertyField,
  ) {
    this.worlds = new PastWorld(timeline);
    this.scratch = timeline.game.fork();
    this.startTick = this.from = this.to = timeline.game.tick;
    this.last = timeline.momentAt(this.to);
  }

  get now(): FieldSample {
    return this.read(this.timeline.game.world);
  }

  /** The writes nearest to the playhead, oldest first. */
  get shown(): Write[] {
    const passed = this.writes.findLastIndex(({ tick }) => tick <= this.timeline.game.tick) + 1;
    return this.writes.slice(Math.max(0, passed - SHOWN.before), passed + SHOWN.after);
  }

  /** Scans or replays one tick. Returns false if no work was left. */
  advance(): boolean {
    const { timeline } = this;
    this.dropStaleWrites();
    // Until the past is scanned, new writes are not replayed. A field that changes every tick would starve the scan.
    const replayLimit = this.from > timeline.oldest ? this.startTick : Infinity;
    const unexplained = this.shown.findLast(({ tick, writers }) => !writers && tick <= replayLimit);
    if (this.to < timeline.newest) {
      this.writes.push(...this.writeAt(++this.to));
      this.last = timeline.momentAt(this.to);
    } else if (unexplained) unexplained.writers = this.writersAt(unexplained.tick);
    else if (this.from > timeline.oldest) this.writes.unshift(...this.writeAt(this.from--));
    else return false;
    return true;
  }

  private dropStaleWrites(): void {
    const { timeline } = this;
    if (timeline.momentAt(this.to) !== this.last) {
      this.writes = [];
      this.from = this.to = timeline.game.tick;
      this.last = timeline.momentAt(this.to);
    } else if (this.from < timeline.oldest) {
      this.writes = this.writes.filter(({ tick }) => tick > timeline.oldest);
      this.from = timeline.oldest;
    }
  }

  private read(world: ReadonlyWorld): FieldSample {
    return world.has(this.entity, this.of.property) ? world.get(this.entity, this.of.field) : undefined;
  }

  private sample(tick: number): Sample {
    const { entity, of } = this;
    const moment = this.timeline.momentAt(tick);
    if (this.sampled?.moment === moment) return this.sampled;
    const world = this.worlds.at(tick);
    const value = this.read(world);
    const holder = originOf(world, entity, of.property, of.field);
    const origin = value === undefined ? '' : originName(world, entity, holder);
    return (this.sampled = { moment, reading: value, origin });
  }

  /** Compares a tick with the one before. It reuses the cached sample, so a scan seeks its world only once per tick. */
  private writeAt(tick: number): Write[] {
    const known = this.sampled?.moment === this.timeline.momentAt(tick) ? this.sampled : undefined;
    const before = this.sample(tick - 1).reading;
    const { reading: after, origin } = known ?? this.sample(tick);
    return before === after ? [] : [{ tick, before, after, origin }];
  }

  /** Replays the tick, and reads the field after each system and each receptron to see which of them changed it. */
  private writersAt(tick: number): Writer[] {
    const { scratch, timeline } = this;
    const writers: Writer[] = [];
    scratch.goTo(timeline.momentAt(tick - 1));
    let last = this.read(scratch.world);
    const watch = (writer: () => Writer): void => {
      const value = this.read(scratch.world);
      if (value !== last) writers.push(writer());
      last = value;
    };
    scratch.probe = {
      afterSystem: (name) => watch(() => ({ text: `system ${name}` })),
      afterReaction: (replayed, { rule, holder }) =>
        watch(() => ({
          text: `receptron ${rule} of ${nameOf(scratch.world, holder)}, on ${formatArrival(scratch.world, replayed)}`,
          delivery: this.originalDelivery(replayed),
        })),
    };
    scratch.step(timeline.commandAt(tick));
    scratch.probe = undefined;
    return writers;
  }

  /**
   * Finds the original of a replayed delivery, because only the original has its chain of causes from earlier ticks.
   * Falls back to the replayed one, since the history does not keep every delivery of a busy tick.
   */
  private originalDelivery(replayed: Delivery): Delivery {
    const first = this.timeline.deliveriesAt(replayed.tick).at(this.scratch.record.deliveries.indexOf(replayed));
    return first?.receiver === replayed.receiver && first.stimulus === replayed.stimulus ? first : replayed;
  }
}
