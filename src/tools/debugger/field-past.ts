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
import { tellArrival } from '../../rules/why.ts';
import { originName } from '../wording.ts';
import { PastWorld } from './past-world.ts';

export interface FieldOf {
  readonly property: Property;
  readonly field: Field;
}

/** None while the entity or its property is not there. */
export type Reading = Value | undefined;

interface Writer {
  readonly text: string;
  readonly delivery?: Delivery;
}

/** A tick that left the field with another value. */
interface Write {
  readonly tick: number;
  readonly before: Reading;
  readonly after: Reading;
  /** Who in the look-up order gives the new value. */
  readonly origin: string;
  /** In order. None until that tick has been played again. */
  writers?: readonly Writer[];
}

interface Sample {
  readonly moment: Moment;
  readonly reading: Reading;
  readonly origin: string;
}

/** How many writes are shown up to the playhead, and after it. */
const SHOWN = { before: 30, after: 10 };

/** One field through the whole history. It is worked out a tick at a time, so the caller decides how long that takes. */
export class FieldPast {
  /** Oldest first. */
  writes: Write[] = [];
  /** The ticks that have been read. */
  from: number;
  private to: number;
  private readonly askedAt: number;
  /** The moment at `to`. If the history has another there, it has been rewritten. */
  private last: Moment;
  private readonly worlds: PastWorld;
  /** A fork of the game, in which ticks are played again. */
  private readonly scratch: Simulation;
  private sampled: Sample | undefined;

  constructor(
    private readonly timeline: Timeline,
    readonly entity: Entity,
    readonly of: FieldOf,
  ) {
    this.worlds = new PastWorld(timeline);
    this.scratch = timeline.game.fork();
    this.askedAt = this.from = this.to = timeline.game.tick;
    this.last = timeline.momentAt(this.to);
  }

  get now(): Reading {
    return this.read(this.timeline.game.world);
  }

  /** Those round the playhead, oldest first. */
  get shown(): Write[] {
    const passed = this.writes.findLastIndex(({ tick }) => tick <= this.timeline.game.tick) + 1;
    return this.writes.slice(Math.max(0, passed - SHOWN.before), passed + SHOWN.after);
  }

  /** Does one small piece of the work. False if there was none left. */
  advance(): boolean {
    const { timeline } = this;
    this.dropWhatIsGone();
    // A field that changes at every tick of a running game must not keep the past from being read.
    const due = this.from > timeline.oldest ? this.askedAt : Infinity;
    const unexplained = this.shown.findLast(({ tick, writers }) => !writers && tick <= due);
    if (this.to < timeline.newest) {
      this.writes.push(...this.writeAt(++this.to));
      this.last = timeline.momentAt(this.to);
    } else if (unexplained) unexplained.writers = this.writersAt(unexplained.tick);
    else if (this.from > timeline.oldest) this.writes.unshift(...this.writeAt(this.from--));
    else return false;
    return true;
  }

  private dropWhatIsGone(): void {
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

  private read(world: ReadonlyWorld): Reading {
    return world.has(this.entity, this.of.property) ? world.get(this.entity, this.of.field) : undefined;
  }

  private sample(tick: number): Sample {
    const { entity, of } = this;
    const moment = this.timeline.momentAt(tick);
    if (this.sampled?.moment === moment) return this.sampled;
    const world = this.worlds.at(tick);
    const reading = this.read(world);
    const holder = originOf(world, entity, of.property, of.field);
    const origin = reading === undefined ? '' : originName(world, entity, holder);
    return (this.sampled = { moment, reading, origin });
  }

  /** Of the two ticks, the one that was read last is taken first, so a search moves its world once a tick. */
  private writeAt(tick: number): Write[] {
    const known = this.sampled?.moment === this.timeline.momentAt(tick) ? this.sampled : undefined;
    const before = this.sample(tick - 1).reading;
    const { reading: after, origin } = known ?? this.sample(tick);
    return before === after ? [] : [{ tick, before, after, origin }];
  }

  /** Plays the tick again, and looks at the field after each system and each receptron. */
  private writersAt(tick: number): Writer[] {
    const { scratch, timeline } = this;
    const writers: Writer[] = [];
    scratch.goTo(timeline.momentAt(tick - 1));
    let last = this.read(scratch.world);
    const watch = (writer: () => Writer): void => {
      const reading = this.read(scratch.world);
      if (reading !== last) writers.push(writer());
      last = reading;
    };
    scratch.probe = {
      afterSystem: (name) => watch(() => ({ text: `system ${name}` })),
      afterReaction: (again, { rule, holder }) =>
        watch(() => ({
          text: `receptron ${rule} of ${nameOf(scratch.world, holder)}, on ${tellArrival(scratch.world, again)}`,
          delivery: this.asFirstPlayed(again),
        })),
    };
    scratch.step(timeline.commandAt(tick));
    scratch.probe = undefined;
    return writers;
  }

  /** Only the first playing of a delivery knows the ticks that led up to it. A crowded tick does not keep them all. */
  private asFirstPlayed(again: Delivery): Delivery {
    const first = this.timeline.deliveriesAt(again.tick).at(this.scratch.record.deliveries.indexOf(again));
    return first?.receiver === again.receiver && first.stimulus === again.stimulus ? first : again;
  }
}
