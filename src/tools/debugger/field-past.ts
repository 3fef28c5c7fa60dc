import { originOf, type Entity, type Field, type Property, type Value } from '../../ecs/index.ts';
import type { Simulation } from '../../game/simulation.ts';
import type { Timeline } from '../../game/time/timeline.ts';
import { nameOf } from '../../rules/names.ts';
import type { Delivery } from '../../rules/record.ts';
import { headlineOf, originName } from '../overlay/wording.ts';

export interface FieldOf {
  readonly property: Property;
  readonly field: Field;
}

/** None while the entity or its property is not there. */
export type Reading = Value | undefined;

export interface Writer {
  readonly text: string;
  readonly delivery?: Delivery;
}

/** A tick that left the field with another value. */
export interface Write {
  readonly tick: number;
  readonly before: Reading;
  readonly after: Reading;
  /** Who in the look-up order gives the new value. */
  readonly origin: string;
  /** In order. None until that tick has been played again. */
  writers?: readonly Writer[];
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

  /** @param scratch A fork of the game, which this moves about. */
  constructor(
    private readonly timeline: Timeline,
    private readonly scratch: Simulation,
    readonly entity: Entity,
    readonly of: FieldOf,
  ) {
    this.from = this.to = timeline.game.tick;
  }

  get now(): Reading {
    return this.read(this.timeline.game);
  }

  /** Those round the playhead, oldest first. */
  get shown(): Write[] {
    const passed = this.writes.findLastIndex(({ tick }) => tick <= this.timeline.game.tick) + 1;
    return this.writes.slice(Math.max(0, passed - SHOWN.before), passed + SHOWN.after);
  }

  /** A tick that is played in the past puts an end to what had followed. */
  afterTick(): void {
    const kept = this.timeline.game.tick - 1;
    if (this.to <= kept) return;
    this.writes = this.writes.filter(({ tick }) => tick <= kept);
    [this.from, this.to] = [Math.min(this.from, kept), kept];
  }

  /** Does one small piece of the work. False if there was none left. */
  advance(): boolean {
    const { oldest, newest } = this.timeline;
    if (this.from < oldest) {
      this.writes = this.writes.filter(({ tick }) => tick > oldest);
      [this.from, this.to] = [oldest, Math.max(this.to, oldest)];
    }
    const unexplained = this.shown.findLast(({ writers }) => !writers);
    if (this.to < newest) this.writes.push(...this.writeAt(++this.to));
    else if (unexplained) unexplained.writers = this.writersAt(unexplained.tick);
    else if (this.from > oldest) this.writes.unshift(...this.writeAt(this.from--));
    else return false;
    return true;
  }

  private read({ world }: Simulation): Reading {
    return world.has(this.entity, this.of.property) ? world.get(this.entity, this.of.field) : undefined;
  }

  private readAt(tick: number): Reading {
    this.scratch.goTo(this.timeline.momentAt(tick));
    return this.read(this.scratch);
  }

  private writeAt(tick: number): Write[] {
    const { entity, of, scratch } = this;
    const [before, after] = [this.readAt(tick - 1), this.readAt(tick)];
    if (before === after) return [];
    const holder = originOf(scratch.world, entity, of.property, of.field);
    return [{ tick, before, after, origin: after === undefined ? '' : originName(scratch.world, entity, holder) }];
  }

  /** Plays the tick again, and looks at the field after each system and each receptron. */
  private writersAt(tick: number): Writer[] {
    const { scratch, timeline } = this;
    const writers: Writer[] = [];
    let last = this.readAt(tick - 1);
    const watch = (writer: () => Writer): void => {
      const reading = this.read(scratch);
      if (reading !== last) writers.push(writer());
      last = reading;
    };
    scratch.probe = {
      afterSystem: (name) => watch(() => ({ text: `system ${name}` })),
      afterReaction: (again, { rule, holder }) =>
        watch(() => ({
          text: `receptron ${rule} of ${nameOf(scratch.world, holder)}, on ${headlineOf(scratch.world, again)}`,
          // Only the first playing knows what led up to it.
          delivery: timeline.deliveriesAt(tick)[scratch.record.deliveries.indexOf(again)],
        })),
    };
    scratch.step(timeline.commandAt(tick));
    scratch.probe = undefined;
    return writers;
  }
}
