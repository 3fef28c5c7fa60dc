import { readDocument } from './document.ts';
import type { Files } from './files.ts';
import { buildLevel } from './level/load-level.ts';
import type { Problem } from './problems.ts';
import { buildScenario, isScenario } from './scenario/scenario.ts';

/** All that is wrong with a level, a library or a scenario, and with the files that it uses. */
export async function checkFile(files: Files, file: string): Promise<readonly Problem[]> {
  const { value: document, problems } = await readDocument(files, file);
  if (!document) return problems;
  const built = await (isScenario(document)
    ? buildScenario(files, document)
    : buildLevel(files, document, [], document.value));
  return built.problems;
}
