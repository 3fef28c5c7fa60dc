import type { Files } from '../content/files.ts';
import { loadBundle, type Bundle } from '../content/level/bundle.ts';
import type { Mission } from '../content/level/load-level.ts';
import { formatProblem } from '../content/problems.ts';
import { installPlugin, type Plugin } from './install.ts';

/** Everything that a worker needs to load the same level as the page. */
export interface WorkerInit {
  readonly bundle: Bundle;
  readonly stock: Files['stock'];
  readonly plugins: readonly Plugin[];
}

/** The stock library from the first `WorkerInit`. It is kept so that it is parsed and checked only once. */
let library: Promise<Files['stock']> | undefined;

async function installPlugins({ stock, plugins }: WorkerInit): Promise<Files['stock']> {
  for (const plugin of plugins) await installPlugin(plugin);
  return stock;
}

export async function loadInWorker(init: WorkerInit): Promise<Mission> {
  const { value: mission, problems } = await loadBundle(init.bundle, await (library ??= installPlugins(init)), {
    skipArtLimits: true,
  });
  if (!mission) throw new Error(problems.map(formatProblem).join('\n'));
  return mission;
}
