import { readDocument } from './document.ts';
import type { Files } from './files.ts';
import { miscasedFiles, miscasedLevel } from './letter-case.ts';
import { buildLevel } from './level/load-level.ts';
import { lintLevel } from './lint/lint-level.ts';
import { sortProblems, type Problem } from './problems.ts';
import { buildScenario, isScenario } from './scenario/scenario.ts';

/** Finds every error and warning in a level, a library or a scenario, and in the files that it uses. */
export async function checkFile(files: Files, file: string): Promise<readonly Problem[]> {
  const { value: document, problems } = await readDocument(files, file);
  if (!document) return problems;
  // A scenario's steps may change its level in any way, so the level is not linted.
  if (isScenario(document))
    return sortProblems([...(await buildScenario(files, document)).problems, ...miscasedLevel(files, document)]);
  const level = await buildLevel(files, document);
  return sortProblems([
    ...level.problems.map((problem): Problem =>
      level.partial?.art.undecodable.has(problem) ? { ...problem, severity: 'error' } : problem,
    ),
    ...(level.partial ? miscasedFiles(files, file, level.partial) : []),
    ...(level.value ? lintLevel(level.value) : []),
  ]);
}
