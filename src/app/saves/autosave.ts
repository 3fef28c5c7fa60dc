import { Gait, Helpless } from '../../game/core/character.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Health } from '../../game/health/health.ts';
import { Breath } from '../../game/locomotion/properties.ts';
import { Alert } from '../../game/senses/properties.ts';
import { Globals, globalsOf } from '../../rules/globals.ts';
import { toTicks } from '../../space/math/time.ts';
import type { Presenter } from '../session/presenter.ts';

const INTERVAL = toTicks(60);
/** The player must have been safe for this many ticks, so that a lull in a fight or a fire does not count. */
const MIN_SAFE_TICKS = toTicks(3);
/** The `Alert.meter` at which a guard starts to investigate. */
const INVESTIGATING = 2;

/** Decides when to autosave: after each minute of play, as soon as the player is safe. */
export class Autosave implements Presenter {
  private playedTicks = 0;
  private safeTicks = 0;
  private lastHealth = 0;

  constructor(private readonly game: ReadonlyGame) {}

  /** Starts the interval again, as after a load or a restart. */
  reset(): void {
    this.playedTicks = this.safeTicks = 0;
  }

  /** Safety before a jump in time says nothing about the tick that was jumped to. */
  onJump(): void {
    this.safeTicks = 0;
  }

  /** Counts one tick of real play, as opposed to the title's or the debugger's. Returns true if it is time to save. */
  countTick(): boolean {
    const health = this.game.world.get(this.game.player, Health.points);
    this.safeTicks = health >= this.lastHealth && this.isSafe() ? this.safeTicks + 1 : 0;
    this.lastHealth = health;
    if (++this.playedTicks < INTERVAL || this.safeTicks < MIN_SAFE_TICKS) return false;
    this.reset();
    return true;
  }

  private isSafe(): boolean {
    const { world, player } = this.game;
    const outcome = world.get(globalsOf(world), Globals.outcome);
    if (outcome !== 'playing' || !world.has(player, Gait) || world.has(player, Helpless)) return false;
    if (!world.get(player, Gait.grounded) || world.get(player, Breath.under)) return false;
    return world
      .all(Alert)
      .every((other) => world.get(other, Alert.meter) < INVESTIGATING || world.has(other, Helpless));
  }
}
