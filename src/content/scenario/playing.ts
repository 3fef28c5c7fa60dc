import type { Command } from '../../game/command.ts';
import type { Simulation } from '../../game/simulation.ts';
import { contextOf, type Context } from '../../rules/stage.ts';

/** Ends a scenario, and says why. */
export class StepFailure extends Error {}

/** What a step plays on: a simulation, and whoever watches each tick. */
export class Playing {
  constructor(
    readonly game: Simulation,
    private readonly onTick?: (command: Command) => void,
  ) {}

  get context(): Context {
    return contextOf(this.game, this.game.player);
  }

  play(command: Command, ticks = 1): void {
    for (let tick = 0; tick < ticks; tick++) {
      this.game.step(command);
      this.onTick?.(command);
    }
  }

  needPlayer(): void {
    if (!this.game.world.exists(this.game.player))
      throw new StepFailure('There is no player. Add a PlayerStart to the level.');
  }
}
