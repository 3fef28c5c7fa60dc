import { Seer, type Question } from '../../game/glass/seer.ts';
import { loadBriefed, type Briefing } from '../../plugin/briefing.ts';

let seer: Promise<Seer> | undefined;

// A briefing comes for each level, and a `Vision` answers each question.
// `reportError` makes a rejection into the worker's error event, which is all that the page listens for.
self.addEventListener('message', ({ data }: MessageEvent<Briefing | Question>) => {
  if ('bundle' in data) (seer = loadBriefed(data).then((level) => new Seer(level))).catch(reportError);
  else seer?.then((ready) => self.postMessage(ready.answer(data), {})).catch(reportError);
});
