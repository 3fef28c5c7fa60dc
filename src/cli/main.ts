import { Command, InvalidArgumentError } from 'commander';
import { checkFile } from '../content/check.ts';
import { formatProblem, hasErrors } from '../content/problems.ts';
import { loadScenario, playScenario } from '../content/scenario/scenario.ts';
import { disk } from './disk.ts';
import type { Simulation } from '../game/simulation.ts';
import { toTicks } from '../space/time.ts';
import { traceOf } from './trace.ts';

const FAILED = 1;
const INVALID = 2;

function exitWith(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}

interface RunOptions {
  readonly trace?: boolean;
  /** Ticks. */
  readonly reloadEvery?: number;
}

function parseTicks(seconds: string): number {
  if (!(Number(seconds) > 0)) throw new InvalidArgumentError('Give a number of seconds above 0, such as 0.5.');
  return Math.max(1, toTicks(Number(seconds)));
}

function printTrace(game: Simulation): void {
  for (const line of traceOf(game)) console.log(line);
}

async function run(file: string, { trace, reloadEvery }: RunOptions): Promise<void> {
  const { value: scenario, problems } = await loadScenario(disk, file);
  if (!scenario) {
    const [first, ...others] = problems.filter(({ severity }) => severity === 'error');
    console.log(`fail ${file} ${formatProblem(first)}`);
    for (const problem of others) console.error(formatProblem(problem));
    return exitWith(INVALID);
  }
  const { game, failure } = playScenario(scenario, trace ? printTrace : undefined, reloadEvery);
  for (const warning of game.record.warnings) console.error(`${file}: warning: ${warning}`);
  console.log(
    failure
      ? `fail ${file} line ${failure.line}, ${failure.message}`
      : `ok ${file} ticks=${game.tick} hash=${game.hash()}`,
  );
  if (failure) exitWith(FAILED);
}

async function check(file: string): Promise<void> {
  const problems = await checkFile(disk, file);
  for (const problem of problems) console.log(formatProblem(problem));
  if (hasErrors(problems)) exitWith(FAILED);
}

const forEachFile =
  <Options>(act: (file: string, options: Options) => Promise<void>) =>
  async (files: string[], options: Options): Promise<void> => {
    for (const file of files) await act(file, options);
  };

// `npm run` starts in the checkout; paths are meant from where the user stands.
if (process.env.npm_lifecycle_event === 'lampblack' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const program = new Command('lampblack')
  .description('Plays and checks Lampblack levels without a browser.')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : INVALID));
program
  .command('run')
  .description('Play each scenario. Exits with 1 if one failed, and 2 if one was invalid.')
  .argument('<scenario...>')
  .option('--trace', 'print each delivery with its receptrons, and why each happening came about')
  .option('--reload-every <seconds>', 'go through a save file into a new simulation that often', parseTicks)
  .action(forEachFile(run));
program
  .command('check')
  .description('Report each problem in levels, libraries and scenarios. Exits with 1 on an error.')
  .argument('<file...>')
  .action(forEachFile(check));
await program.parseAsync();
