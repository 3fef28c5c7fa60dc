import type { Delta, Moment } from '../../ecs/index.ts';
import type { Command } from '../core/command.ts';
import type { Level } from '../core/level.ts';
import { Simulation } from '../simulation.ts';
import { predict } from './predict.ts';
import type { Prediction } from './prediction.ts';

export interface PredictionRequest {
  /** The change from the world of the last request to the live one. The first delta starts from the level's origin. */
  readonly delta: Delta;
  /** The player's last buttons and current aim. */
  readonly input: Command;
  /** Set while the aim is moving, when only the flight of the player's shot is wanted. */
  readonly shotOnly: boolean;
}

/** Answers prediction requests. It keeps its own simulation in step with the live one, and runs it ahead. */
export class Predictor {
  readonly game: Simulation;
  private synced: Moment;

  constructor(level: Level) {
    this.game = new Simulation(level);
    this.synced = level.origin;
  }

  answer({ delta, input, shotOnly }: PredictionRequest): Prediction {
    this.game.goTo(this.synced);
    this.game.apply(delta);
    this.synced = this.game.moment();
    return predict(this.game, input, shotOnly);
  }
}
