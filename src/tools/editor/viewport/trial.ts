import { IDLE } from '../../../game/core/command.ts';
import type { Simulation } from '../../../game/simulation.ts';
import type { Delivery } from '../../../rules/record.ts';
import { TICK, toTicks } from '../../../space/math/time.ts';
import { Traffic } from '../../overlay/traffic.ts';

const LONGEST = toTicks(30);
const MAX_TICKS_A_FRAME = 10;
/** Milliseconds that a frame's ticks may take. Past that, the trial slows. */
const TICKING = 50;
const MAX_TOLD = 80;

/** A `stimulate` effect, as a level would write it. */
export interface Shot {
  readonly stimulus: string;
  readonly intensity: number;
  readonly target: unknown;
}

/** A fork of the level, which plays out what one stimulus sets off. */
export class Trial {
  readonly game: Simulation;
  readonly traffic: Traffic;
  /** The stimulus and all that came of it, oldest first. What is repeated is told once. */
  readonly told: Delivery[] = [];
  private readonly followers = new WeakSet<Delivery>();
  private readonly kinds = new Set<string>();
  private owed = 0;

  constructor(
    from: Simulation,
    readonly title: string,
    shot: Shot,
  ) {
    const game = (this.game = from.fork());
    const stimulus = game.world.type(game.level.scope.keys('types').get(shot.stimulus) ?? '');
    this.traffic = new Traffic(game);
    // The first tick settles the level.
    game.step();
    game.step({ ...IDLE, effects: [{ do: 'stimulate', ...shot }] });
    for (const delivery of game.record.deliveries)
      if (delivery.stimulus === stimulus && delivery.source === game.player) this.followers.add(delivery);
    this.follow();
  }

  get isOver(): boolean {
    return this.game.tick >= LONGEST;
  }

  advance(seconds: number, afterTick: () => void): void {
    this.owed = Math.min(this.owed + seconds / TICK, MAX_TICKS_A_FRAME);
    const until = performance.now() + TICKING;
    for (; this.owed >= 1 && !this.isOver && performance.now() < until; this.owed--) {
      this.game.step();
      this.follow();
      afterTick();
    }
  }

  private follow(): void {
    const { deliveries } = this.game.record;
    for (const delivery of deliveries) {
      const { because, stimulus, receiver, reactions } = delivery;
      if (because && this.followers.has(because)) this.followers.add(delivery);
      const kind = [stimulus, receiver, ...reactions.map(({ outcome }) => outcome)].join();
      const isNews = this.followers.has(delivery) && !this.kinds.has(kind) && (!delivery.blocked || !because);
      if (isNews && this.told.length < MAX_TOLD) this.told.push(delivery);
      if (isNews) this.kinds.add(kind);
    }
    this.traffic.note(deliveries.filter((delivery) => this.followers.has(delivery)));
  }
}
