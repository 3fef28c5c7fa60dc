import { diff, type Moment } from '../../ecs/index.ts';
import type { Command } from '../../game/core/command.ts';
import type { Prediction } from '../../game/prediction/prediction.ts';
import type { PredictionRequest } from '../../game/prediction/predictor.ts';
import type { WorkerInit } from '../../plugin/worker-init.ts';

/** The main thread's side of the prediction worker. It has one request in flight at a time, and never blocks a frame. */
export class PredictionClient {
  /** The error that stopped the worker, if one has. */
  failure: string | undefined;
  private readonly worker = new Worker(new URL('./prediction-worker.ts', import.meta.url), { type: 'module' });
  private onAnswer: ((prediction: Prediction) => void) | undefined;
  /** The World that the worker holds. Each request sends only the delta from it. */
  private workerState: Moment | undefined;

  constructor() {
    this.worker.addEventListener('message', ({ data }: MessageEvent<Prediction>) => {
      this.onAnswer?.(data);
      this.onAnswer = undefined;
    });
    this.worker.addEventListener('error', (event) => {
      // Otherwise the error would reach the page's handler, and stop the game.
      event.preventDefault();
      this.failure = event.message || 'Its script could not be loaded.';
      this.worker.terminate();
    });
  }

  get ready(): boolean {
    return this.workerState !== undefined && !this.onAnswer && this.failure === undefined;
  }

  /** Call it for each level, before any request. */
  loadLevel(init: WorkerInit, origin: Moment): void {
    this.workerState = origin;
    this.worker.postMessage(init, {});
  }

  /** @param shotOnly Ends the prediction when the player's shot lands. With no shot, it runs in full. */
  request(now: Moment, command: Command, shotOnly: boolean, onAnswer: (prediction: Prediction) => void): void {
    const request: PredictionRequest = {
      delta: diff(this.workerState ?? now, now),
      input: command,
      shotOnly: shotOnly,
    };
    this.worker.postMessage(request, {});
    this.workerState = now;
    this.onAnswer = onAnswer;
  }
}
