import type { Files } from '../../content/files.ts';
import { loadBundle, type Bundle } from '../../content/level/bundle.ts';
import { formatProblem } from '../../content/problems.ts';
import { Seer, type Question } from '../../game/glass/seer.ts';
import { installPlugin, type Plugin } from '../../plugin/install.ts';

/** Sent for each level. Every other message is a question, which a `Vision` answers. */
export interface Briefing {
  readonly bundle: Bundle;
  readonly stock: Files['stock'];
  readonly plugins: readonly Plugin[];
}

let seer: Promise<Seer> | undefined;

/** From the first briefing. It is parsed and checked only once. */
let library: Promise<Files['stock']> | undefined;

async function settle({ stock, plugins }: Briefing): Promise<Files['stock']> {
  for (const plugin of plugins) await installPlugin(plugin);
  return stock;
}

async function summon(briefing: Briefing): Promise<Seer> {
  const { value: level, problems } = await loadBundle(briefing.bundle, await (library ??= settle(briefing)));
  if (!level) throw new Error(problems.map(formatProblem).join('\n'));
  return new Seer(level);
}

// `reportError` makes a rejection into the worker's error event, which is all that the page listens for.
self.addEventListener('message', ({ data }: MessageEvent<Briefing | Question>) => {
  if ('bundle' in data) (seer = summon(data)).catch(reportError);
  else seer?.then((ready) => self.postMessage(ready.answer(data), {})).catch(reportError);
});
