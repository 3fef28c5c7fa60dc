import { findDesignFaults } from '../../../content/design/design.ts';
import { loadBriefed, type Briefing } from '../../../plugin/briefing.ts';

// `reportError` makes a rejection into the worker's error event.
self.addEventListener('message', ({ data }: MessageEvent<Briefing>) => {
  loadBriefed(data)
    .then((mission) => self.postMessage(findDesignFaults(mission), {}))
    .catch(reportError);
});
