// Runs in the browser: plays a scenario there, with the same code as `lampblack run`.
import { bundledFiles } from '../../src/app/mods/bundled-files.ts';
import { filesFrom } from '../../src/content/level/bundle.ts';
import { loadScenario, playScenario } from '../../src/content/scenario/scenario.ts';

/** The hash at each second, and at the end. */
export async function replay(recording: string): Promise<string[]> {
  const hashes: string[] = [];
  const files = filesFrom(bundledFiles.stock, async () => new TextEncoder().encode(recording));
  const { value } = await loadScenario(files, 'recording.json');
  const { game } = playScenario(value, (each) => each.tick % 60 === 0 && hashes.push(each.hash()));
  return [...hashes, game.hash()];
}
