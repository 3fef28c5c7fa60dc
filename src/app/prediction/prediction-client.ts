import { diff, type Moment } from '../../ecs/index.ts';
import type { Command } from '../../game/core/command.ts';
import type { Prediction } from '../../game/prediction/prediction.ts';
import type { PredictionRequest } from '../../game/prediction/predictor.ts';
import type { WorkerInit } from '../../plugin/worker-init.ts';

/** The page's end of the worker. It takes one question at a time, and never makes a frame wait. */
export class PredictionClient {
  /** Why it will answer no more. */
  failure: string | undefined;
  private readonly worker = new Worker(new URL('./prediction-worker.ts', import.meta.url), { type: 'module' });
  private onAnswer: ((vision: Prediction) => void) | undefined;
  /** The world that the worker holds. */
  private known: Moment | undefined;

  constructor() {
    this.worker.addEventListener('message', ({ data }: MessageEvent<Prediction>) => {
      this.onAnswer?.(data);
      this.onAnswer = undefined;
    });
    this.worker.addEventListener('error', (event) => {
      // Left alone, it would go on to the page, and stop the game.
      event.preventDefault();
      this.failure = event.message || 'Its script could not be loaded.';
      this.worker.terminate();
    });
  }

  get ready(): boolean {
    return this.known !== undefined && !this.onAnswer && this.failure === undefined;
  }

  /** For each level, before any question about it. */
  brief(briefing: WorkerInit, origin: Moment): void {
    this.known = origin;
    this.worker.postMessage(briefing, {});
  }

  ask(now: Moment, present: Command, glance: boolean, onAnswer: (vision: Prediction) => void): void {
    const question: PredictionRequest = { delta: diff(this.known ?? now, now), present, glance };
    this.worker.postMessage(question, {});
    this.known = now;
    this.onAnswer = onAnswer;
  }
}
