import type { Files } from '../content/files.ts';
import { loadBundle, type Bundle } from '../content/level/bundle.ts';
import type { Mission } from '../content/level/load-level.ts';
import { formatProblem } from '../content/problems.ts';
import { installPlugin, type Plugin } from './install.ts';

/** All that a worker needs to load a level as the page has. */
export interface WorkerInit {
  readonly bundle: Bundle;
  readonly stock: Files['stock'];
  readonly plugins: readonly Plugin[];
}

/** From the first briefing. It is parsed and checked only once. */
let library: Promise<Files['stock']> | undefined;

async function settle({ stock, plugins }: WorkerInit): Promise<Files['stock']> {
  for (const plugin of plugins) await installPlugin(plugin);
  return stock;
}

export async function loadInWorker(briefing: WorkerInit): Promise<Mission> {
  const { value: mission, problems } = await loadBundle(briefing.bundle, await (library ??= settle(briefing)), {
    skipArtLimits: true,
  });
  if (!mission) throw new Error(problems.map(formatProblem).join('\n'));
  return mission;
}
