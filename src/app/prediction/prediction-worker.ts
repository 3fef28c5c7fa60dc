import { Predictor, type PredictionRequest } from '../../game/prediction/predictor.ts';
import { loadInWorker, type WorkerInit } from '../../plugin/worker-init.ts';

let seer: Promise<Predictor> | undefined;

// A briefing comes for each level, and a `Vision` answers each question.
// `reportError` makes a rejection into the worker's error event, which is all that the page listens for.
self.addEventListener('message', ({ data }: MessageEvent<WorkerInit | PredictionRequest>) => {
  if ('bundle' in data) (seer = loadInWorker(data).then((level) => new Predictor(level))).catch(reportError);
  else seer?.then((ready) => self.postMessage(ready.answer(data), {})).catch(reportError);
});
