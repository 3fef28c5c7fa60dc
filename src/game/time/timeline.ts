import type { Moment, SavedState } from '../../ecs/index.ts';
import type { Delivery } from '../../rules/record.ts';
import { clamp } from '../../space/math/scalar.ts';
import { toTicks } from '../../space/math/time.ts';
import { IDLE, type Command } from '../core/command.ts';
import type { Simulation } from '../simulation.ts';
import { Rewinder } from './rewinder.ts';

const MAX_BYTES = 96 * 1024 * 1024;
/** The approximate size of a delivery, with its reactions and points. */
const DELIVERY_BYTES = 500;
/** The approximate size of a command. Commands are never dropped, so over hours of play they shorten the history. */
const COMMAND_BYTES = 60;
/** The most deliveries kept for one tick. A large fire would otherwise crowd everything else out of the history. */
const MAX_DELIVERIES = 200;

/** Ticks between the hashes that a recording carries. */
const CHECKPOINT_INTERVAL = toTicks(10);

interface Entry {
  readonly moment: Moment;
  readonly deliveries: readonly Delivery[];
  readonly bytes: number;
}

/**
 * A game with its history: a moment for each tick, as far back as the memory limit allows, and every command played.
 */
export class Timeline {
  /** The approximate size of the history. */
  bytes = 0;
  /** The save that the commands start from; undefined if they start with the level. */
  from: SavedState | undefined;
  /** The tick before the first command. */
  began = 0;
  /** The tick of the oldest moment that is kept. */
  oldest = 0;
  private entries: Entry[] = [];
  private played: Command[] = [];
  /** Tick → hash. Like the commands, these are kept after their moments are dropped. */
  private readonly checkpoints = new Map<number, string>();
  private furthest = 0;

  constructor(
    /** A caller that replaces this must first bring the new game to the same state. */
    public game: Simulation,
    private readonly maxBytes = MAX_BYTES,
  ) {
    this.begin();
  }

  get newest(): number {
    return this.oldest + this.entries.length - 1;
  }

  /**
   * The earliest tick that the player may rewind to. It counts from the furthest tick, so repeated rewinds do not add
   * up.
   */
  get earliest(): number {
    return Math.max(this.oldest, this.furthest - toTicks(this.reach));
  }

  /** Seconds that the difficulty lets the player rewind. */
  get reach(): number {
    const { world, rules, difficulty, player } = this.game;
    return world.get(world.exists(player) ? player : rules.types.Player, Rewinder[difficulty]);
  }

  /** The commands that led to the game's current tick. */
  get commands(): readonly Command[] {
    return this.played.slice(0, this.game.tick - this.began);
  }

  /** Forgets the past, after a restart or a load. */
  begin(from?: SavedState): void {
    this.from = from;
    this.began = this.oldest = this.furthest = this.game.tick;
    this.entries = [];
    this.played = [];
    this.checkpoints.clear();
    this.bytes = 0;
    this.keep();
  }

  /** Plays one tick. If the game has been rewound, the history after its current tick is dropped. */
  step(command: Command): void {
    const { game } = this;
    if (game.tick < this.newest) {
      for (const { bytes } of this.entries.splice(game.tick - this.oldest + 1)) this.bytes -= bytes;
      this.bytes -= COMMAND_BYTES * this.played.splice(game.tick - this.began).length;
      game.record.forgetAfter(game.tick);
    }
    // Record the command first, so that a tick that throws is in the bug report.
    this.played.push(command);
    this.bytes += COMMAND_BYTES;
    game.step(command);
    this.furthest = Math.max(this.furthest, game.tick);
    if (game.tick % CHECKPOINT_INTERVAL === 0) this.checkpoints.set(game.tick, game.hash());
    this.keep();
    // Tick 0 is always dropped: a level has not settled before its first tick, so it is no state to rewind to.
    while (this.entries.length > 1 && (this.bytes > this.maxBytes || this.oldest === 0)) {
      this.bytes -= this.entries.shift()?.bytes ?? 0;
      this.oldest++;
    }
  }

  /** Takes the game to a tick, or as near as the history goes. */
  seek(tick: number): void {
    const { moment, deliveries } = this.entryAt(tick);
    this.game.goTo(moment);
    this.game.record.deliveries = [...deliveries];
  }

  momentAt(tick: number): Moment {
    return this.entryAt(tick).moment;
  }

  deliveriesAt(tick: number): readonly Delivery[] {
    return this.entryAt(tick).deliveries;
  }

  /** The command that led to a tick. */
  commandAt(tick: number): Command {
    return this.played[tick - this.began - 1] ?? IDLE;
  }

  /** The hash that the game had at a tick up to the present, if one was taken then. */
  checkpointAt(tick: number): string | undefined {
    return tick === this.game.tick ? this.game.hash() : this.checkpoints.get(tick);
  }

  private entryAt(tick: number): Entry {
    return this.entries[clamp(Math.round(tick), this.oldest, this.newest) - this.oldest];
  }

  private keep(): void {
    const moment = this.game.moment();
    const all = this.game.record.deliveries;
    const deliveries = all.filter(({ happenings }, index) => index < MAX_DELIVERIES || happenings.length > 0);
    const bytes = moment.bytes + deliveries.length * DELIVERY_BYTES;
    this.entries.push({ moment, deliveries, bytes });
    this.bytes += bytes;
  }
}
