import { planChecks } from '../content/check-plan.ts';
import { checkFile } from '../content/check.ts';
import { errorMessage, type Files } from '../content/files.ts';
import { identifyFile, isOwnKind } from '../content/identify.ts';
import { filesIn, type Bundle } from '../content/level/bundle.ts';
import { isJsonPath } from '../content/paths.ts';
import { fileProblem, formatProblem, type Problem } from '../content/problems.ts';
import { SaveError, loadSavedMission, readSave } from '../content/save/save-file.ts';
import { restoreGame } from '../content/save/state.ts';
import { Simulation } from '../game/simulation.ts';
import { disk } from './disk.ts';
import { EXIT_FAILED, raiseExitCode } from './exit.ts';
import { isWanted, levelsAbove, noteNothingFound, selectFiles } from './select-files.ts';
import { isZipPath, readZippedMod } from './zip.ts';

const isSavePath = (path: string): boolean => /\.lampsave$/i.test(path);

/** Checks the level that a player would get, and the mod's other levels, libraries and scenarios. */
async function checkBundle(bundle: Bundle, stock: Files['stock']): Promise<Problem[]> {
  const files = filesIn(bundle, stock);
  const selected = [...bundle.files]
    .filter(([path]) => isJsonPath(path))
    .map(([path, bytes]) => ({ path, kind: path === bundle.main ? 'level' : identifyFile(path, bytes) }) as const)
    .filter(({ kind }) => isOwnKind(kind) || kind === 'unreadable');
  const problems: Problem[] = [];
  for (const path of await planChecks(files, selected, () => [])) problems.push(...(await checkFile(files, path)));
  return problems;
}

async function checkZip(path: string): Promise<Problem[]> {
  let bundle: Bundle;
  try {
    bundle = await readZippedMod(path);
  } catch (error) {
    return [fileProblem(path, `Cannot open ${path}: ${errorMessage(error)}`)];
  }
  return (await checkBundle(bundle, disk.stock)).map((problem) => ({ ...problem, file: `${path}/${problem.file}` }));
}

/** Takes every step that the page takes to load a save. */
async function checkSave(path: string): Promise<Problem[]> {
  const bytes = await disk.read(path).catch(errorMessage);
  if (typeof bytes === 'string') return [fileProblem(path, `Cannot read ${path}: ${bytes}`)];
  try {
    const save = readSave(bytes);
    restoreGame(new Simulation(await loadSavedMission(save, disk.stock)), save.state);
    return [];
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    return [fileProblem(path, error.message)];
  }
}

/** The `check` command: prints the problems in levels, libraries, scenarios, zips and saves. */
export async function check(args: readonly string[]): Promise<void> {
  const selected = await selectFiles(args);
  const archives = selected.map(({ path }) => path).filter((path) => isZipPath(path) || isSavePath(path));
  const texts = selected.filter((file) => isWanted(file) && !archives.includes(file.path));
  if (archives.length + texts.length === 0) return noteNothingFound(args);

  // A level's problems come up again with each of its scenarios.
  const printed = new Set<string>();
  const report = (problems: readonly Problem[]): void => {
    for (const problem of problems) {
      const line = formatProblem(problem);
      if (!printed.has(line)) console.log(line);
      printed.add(line);
      if (problem.severity === 'error') raiseExitCode(EXIT_FAILED);
    }
  };
  for (const path of await planChecks(disk, texts, levelsAbove)) report(await checkFile(disk, path));
  for (const path of archives) report(await (isZipPath(path) ? checkZip : checkSave)(path));
}
