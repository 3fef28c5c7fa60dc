import { isJsonPath } from '../content/paths.ts';
import { formatProblem } from '../content/problems.ts';
import { loadScenario, playScenario } from '../content/scenario/scenario.ts';
import type { Simulation } from '../game/simulation.ts';
import { disk } from './disk.ts';
import { EXIT_FAILED, EXIT_INVALID, raiseExitCode } from './exit.ts';
import { isWanted, selectFiles } from './select-files.ts';
import { traceOf } from './trace.ts';
import { UsageError } from './usage-error.ts';

interface RunOptions {
  readonly trace?: boolean;
  /** The number of ticks between reloads through a save file. */
  readonly reloadEvery?: number;
}

function printTrace(game: Simulation): void {
  for (const line of traceOf(game)) console.log(line);
}

async function runScenario(file: string, { trace, reloadEvery }: RunOptions): Promise<void> {
  const { value: scenario, problems } = await loadScenario(disk, file);
  if (!scenario) {
    const [first, ...others] = problems.filter(({ severity }) => severity === 'error');
    console.log(`fail ${file} ${formatProblem(first)}`);
    for (const problem of others) console.error(formatProblem(problem));
    return raiseExitCode(EXIT_INVALID);
  }
  const { game, failure } = playScenario(scenario, trace ? printTrace : undefined, reloadEvery);
  for (const warning of game.record.warnings) console.error(`${file}: warning: ${warning}`);
  console.log(
    failure
      ? `fail ${file} line ${failure.line}, ${failure.message}`
      : `ok ${file} ticks=${game.tick} hash=${game.hash()}`,
  );
  if (failure) raiseExitCode(EXIT_FAILED);
}

/** The `run` command: plays scenarios. It skips levels and other JSON, so that `run *.json` works in a mod's folder. */
export async function run(args: readonly string[], options: RunOptions): Promise<void> {
  const selected = await selectFiles(args);
  const scenarios = selected.filter((file) => isWanted(file) && file.kind !== 'level' && file.kind !== 'library');
  // If there is no scenario, the named files are loaded anyway, so that the error says why they are not scenarios.
  const files = scenarios.length > 0 ? scenarios : selected.filter(({ isNamed, path }) => isNamed && isJsonPath(path));
  if (files.length === 0) throw new UsageError(`No scenario was found in: ${args.join(', ')}`);
  for (const { path } of files) await runScenario(path, options);
}
