import { Gait, Helpless } from '../../game/core/character.ts';
import { Health } from '../../game/health/health.ts';
import { Breath } from '../../game/locomotion/properties.ts';
import { Alert } from '../../game/senses/properties.ts';
import type { Simulation } from '../../game/simulation.ts';
import { toTicks } from '../../space/math/time.ts';

const EVERY = toTicks(60);
/** He must have been safe for this long, so that a lull in a fight or a fire does not count. */
const CALM = toTicks(3);
/** The `Alert.meter` from which someone leaves his post to look. */
const HUNTING = 2;

/** Says when the game should save by itself. */
export class Autosave {
  private played = 0;
  private calm = 0;
  private points = 0;

  constructor(private readonly game: Simulation) {}

  /** After a load or a restart, the wait begins again. */
  postpone(): void {
    this.played = this.calm = 0;
  }

  /** After a jump in time, what has been calm so far says nothing. */
  unsettle(): void {
    this.calm = 0;
  }

  /** Call it after each tick of play. True if it is time. */
  afterTick(): boolean {
    const points = this.game.world.get(this.game.player, Health.points);
    this.calm = points >= this.points && this.isSafe() ? this.calm + 1 : 0;
    this.points = points;
    if (++this.played < EVERY || this.calm < CALM) return false;
    this.postpone();
    return true;
  }

  private isSafe(): boolean {
    const { world, player, outcome } = this.game;
    if (outcome !== 'playing' || !world.has(player, Gait) || world.has(player, Helpless)) return false;
    if (!world.get(player, Gait.grounded) || world.get(player, Breath.under)) return false;
    return world.all(Alert).every((other) => world.get(other, Alert.meter) < HUNTING || world.has(other, Helpless));
  }
}
