import type { Delta, Moment } from '../../ecs/index.ts';
import type { Command } from '../core/command.ts';
import type { Level } from '../core/level.ts';
import { Simulation } from '../simulation.ts';
import { predict } from './predict.ts';
import type { Prediction } from './prediction.ts';

export interface PredictionRequest {
  /** To the live world, from the one last asked about. The first is from the level's origin. */
  readonly delta: Delta;
  /** The player's last buttons, and where he now aims. */
  readonly present: Command;
  /** His aim is on the move, so only the flight of his shot is wanted. */
  readonly glance: boolean;
}

/** Keeps a game of its own in step with the live one, and plays it ahead. */
export class Predictor {
  readonly game: Simulation;
  private present: Moment;

  constructor(level: Level) {
    this.game = new Simulation(level);
    this.present = level.origin;
  }

  answer({ delta, present, glance }: PredictionRequest): Prediction {
    this.game.goTo(this.present);
    this.game.apply(delta);
    this.present = this.game.moment();
    return predict(this.game, present, glance);
  }
}
