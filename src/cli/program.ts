import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { join } from 'node:path';
import open from 'open';
import manifest from '../../package.json' with { type: 'json' };
import { checkFile } from '../content/check.ts';
import { formatProblem, hasErrors } from '../content/problems.ts';
import { toTicks } from '../space/time.ts';
import { disk } from './disk.ts';
import { FAILED, INVALID, exitWith } from './exit.ts';
import { fmt } from './fmt.ts';
import { startMod } from './new.ts';
import { ownFile } from './own-files.ts';
import { loadPlugins } from './plugins.ts';
import { Refusal } from './refusal.ts';
import { run } from './run.ts';
import { SCHEMAS, schemaText } from './schemas.ts';
import { findLevel, gameServer, listen } from './serve/play.ts';

interface Plugged {
  readonly plugin?: readonly string[];
}

interface PlayOptions extends Plugged {
  readonly port?: number;
  readonly open: boolean;
}

const PLUGIN = new Option('--plugin <file>', 'run this TypeScript or JavaScript module, and add its words').argParser(
  (file: string, earlier?: string[]) => [...(earlier ?? []), file],
);

function parseTicks(seconds: string): number {
  if (!(Number(seconds) > 0)) throw new InvalidArgumentError('Give a number of seconds above 0, such as 0.5.');
  return Math.max(1, toTicks(Number(seconds)));
}

function parsePort(port: string): number {
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new InvalidArgumentError('Give a whole number up to 65535.');
  return Number(port);
}

const forEachFile =
  <Options>(act: (file: string, options: Options) => Promise<void>) =>
  async (files: string[], options: Options & Plugged): Promise<void> => {
    await loadPlugins(options.plugin ?? []);
    for (const file of files) await act(file, options);
  };

async function check(file: string): Promise<void> {
  const problems = await checkFile(disk, file);
  for (const problem of problems) console.log(formatProblem(problem));
  if (hasErrors(problems)) exitWith(FAILED);
}

async function play(path: string | undefined, options: PlayOptions, buildSite?: () => Promise<void>): Promise<void> {
  const level = path && findLevel(path);
  const plugins = await loadPlugins(options.plugin ?? []);
  await buildSite?.();
  const address = await listen(gameServer(ownFile('dist'), level, plugins), options.port);
  console.log(`Lampblack is at ${address}`);
  console.log(`${level ? `Save ${level}, and the game follows. ` : ''}Ctrl+C stops it.`);
  if (options.open)
    await open(address).catch(() => console.log('No browser could be started. Open the address in one.'));
}

function start(folder: string): void {
  for (const file of startMod(folder)) console.log(`wrote ${file}`);
  console.log(`Play it with: lampblack play ${JSON.stringify(join(folder, 'level.json'))}`);
}

async function printSchema(kind: keyof typeof SCHEMAS, { plugin = [] }: Plugged): Promise<void> {
  await loadPlugins(plugin);
  process.stdout.write(schemaText(SCHEMAS[kind]));
}

/** @param buildSite Brings the built game up to date, before `play` serves it. */
export async function runCommandLine(buildSite?: () => Promise<void>): Promise<void> {
  const program = new Command('lampblack')
    .description('Makes, checks and plays Lampblack levels.')
    .version(manifest.version)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : INVALID));
  program
    .command('new')
    .description('Start a mod: a level, a scenario that wins it, and schemas for your editor.')
    .argument('<folder>')
    .action(start);
  program
    .command('play')
    .description('Serve the game to this machine alone. The level is reloaded whenever you save it.')
    .argument('[level]', 'a file, or a folder with a level.json')
    .option('--port <number>', 'listen on this port; 0 takes any free one', parsePort)
    .option('--no-open', 'do not start a browser')
    .addOption(PLUGIN)
    .action((path: string | undefined, options: PlayOptions) => play(path, options, buildSite));
  program
    .command('check')
    .description('Report each problem in levels, libraries and scenarios. Exits with 1 on an error.')
    .argument('<file...>')
    .addOption(PLUGIN)
    .action(forEachFile(check));
  program
    .command('run')
    .description('Play each scenario. Exits with 1 if one failed, and 2 if one was invalid.')
    .argument('<scenario...>')
    .option('--trace', 'print each delivery with its receptrons, and why each happening came about')
    .option('--reload-every <seconds>', 'go through a save file into a new simulation that often', parseTicks)
    .addOption(PLUGIN)
    .action(forEachFile(run));
  program
    .command('fmt')
    .description('Rewrite each file in the canonical layout, with its comments. Exits with 1 on an error.')
    .argument('<file...>')
    .option('--check', 'write nothing, and exit with 1 if a file would change')
    .action(forEachFile(fmt));
  program
    .command('schema')
    .description('Print a JSON Schema, with which an editor completes and explains keys.')
    .addArgument(new Argument('[kind]', 'of file').choices(Object.keys(SCHEMAS)).default('level'))
    .addOption(PLUGIN)
    .action(printSchema);
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.error(`error: ${error.message}`);
    exitWith(INVALID);
  }
}
