import { IDLE } from '../../../game/core/command.ts';
import type { Simulation } from '../../../game/simulation.ts';
import type { Delivery } from '../../../rules/record.ts';
import { Pooled } from '../../../space/fields/properties.ts';
import { TICK, toTicks } from '../../../space/math/time.ts';
import { DeliveryStreams } from '../../overlay/delivery-streams.ts';

const DURATION_TICKS = toTicks(30);
const MAX_TICKS_PER_FRAME = 10;
/** Time in milliseconds that one frame may spend on ticks. Beyond that, the trial slows down. */
const TICK_BUDGET_MS = 50;
const MAX_LOG_ENTRIES = 80;

/** The arguments of a `stimulate` effect, as a level would write them. */
export interface TrialStimulus {
  readonly stimulus: string;
  readonly intensity: number;
  readonly target: unknown;
}

/** Simulates the consequences of one stimulus in a fork of the level. */
export class Trial {
  readonly game: Simulation;
  readonly streams: DeliveryStreams;
  /** The stimulus's deliveries and all that they caused, oldest first. Repeats are listed once. */
  readonly log: Delivery[] = [];
  private readonly consequences = new WeakSet<Delivery>();
  private readonly loggedKinds = new Set<string>();
  private pendingTicks = 0;

  constructor(
    from: Simulation,
    readonly title: string,
    args: TrialStimulus,
  ) {
    const game = (this.game = from.fork());
    const stimulus = game.world.type(game.level.scope.keys('types').get(args.stimulus) ?? '');
    this.streams = new DeliveryStreams(game);
    // The first tick settles the level.
    game.step();
    game.step({ ...IDLE, effects: [{ do: 'stimulate', ...args }] });
    for (const delivery of game.record.deliveries)
      if (delivery.stimulus === stimulus && delivery.source === game.player) this.consequences.add(delivery);
    this.collectDeliveries();
  }

  get isOver(): boolean {
    return this.game.tick >= DURATION_TICKS;
  }

  advance(seconds: number, afterTick: () => void): void {
    this.pendingTicks = Math.min(this.pendingTicks + seconds / TICK, MAX_TICKS_PER_FRAME);
    const until = performance.now() + TICK_BUDGET_MS;
    for (; this.pendingTicks >= 1 && !this.isOver && performance.now() < until; this.pendingTicks--) {
      this.game.step();
      this.collectDeliveries();
      afterTick();
    }
  }

  private collectDeliveries(): void {
    const { world, record } = this.game;
    const { deliveries } = record;
    for (const delivery of deliveries) {
      const { parent, stimulus, receiver, receiverName, reactions } = delivery;
      if (parent && this.consequences.has(parent)) this.consequences.add(delivery);
      // The parts that split from a pool count as one receiver, by the type in their names.
      const who = world.has(receiver, Pooled) || !world.exists(receiver) ? receiverName.split('#')[0] : receiver;
      const kind = [stimulus, who, ...reactions.map(({ outcome }) => outcome)].join();
      const isNew = this.consequences.has(delivery) && !this.loggedKinds.has(kind) && (!delivery.blocked || !parent);
      if (isNew && this.log.length < MAX_LOG_ENTRIES) this.log.push(delivery);
      if (isNew) this.loggedKinds.add(kind);
    }
    this.streams.add(deliveries.filter((delivery) => this.consequences.has(delivery)));
  }
}
