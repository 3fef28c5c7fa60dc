import { Predictor, type PredictionRequest } from '../../game/prediction/predictor.ts';
import { loadInWorker, type WorkerInit } from '../../plugin/worker-init.ts';

let predictor: Promise<Predictor> | undefined;

// The page sends a `WorkerInit` for each level, and gets a `Prediction` for each request.
// `reportError` turns a rejection into the worker's error event, which is all that the page listens for.
self.addEventListener('message', ({ data }: MessageEvent<WorkerInit | PredictionRequest>) => {
  if ('bundle' in data) (predictor = loadInWorker(data).then((level) => new Predictor(level))).catch(reportError);
  else predictor?.then((ready) => self.postMessage(ready.answer(data), {})).catch(reportError);
});
