import { lintLevel } from '../../../content/lint/lint-level.ts';
import { loadInWorker, type WorkerInit } from '../../../plugin/worker-init.ts';

// `reportError` turns a rejection into the worker's error event.
self.addEventListener('message', ({ data }: MessageEvent<WorkerInit>) => {
  loadInWorker(data)
    .then((mission) => self.postMessage(lintLevel(mission), {}))
    .catch(reportError);
});
