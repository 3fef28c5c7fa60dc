import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { join } from 'node:path';
import open from 'open';
import manifest from '../../package.json' with { type: 'json' };
import { toTicks } from '../space/math/time.ts';
import { check } from './check.ts';
import { EXIT_INVALID, raiseExitCode } from './exit.ts';
import { fmt } from './fmt.ts';
import { startMod } from './new.ts';
import { packagePath } from './package-path.ts';
import { loadPlugins } from './plugins.ts';
import { run } from './run.ts';
import { SCHEMAS, schemaText, writeSchema } from './schemas.ts';
import { pathArgument } from './select-files.ts';
import { gameServer, listen, openLevel } from './serve/play.ts';
import { UsageError } from './usage-error.ts';

interface PluginOptions {
  readonly plugin?: readonly string[];
}

interface PlayOptions extends PluginOptions {
  readonly port?: number;
  readonly open: boolean;
}

interface SchemaOptions extends PluginOptions {
  readonly out?: string;
}

const PATHS = 'files, folders or glob patterns';

const PLUGIN = new Option('--plugin <file>', 'load a plugin: a TypeScript or JavaScript module').argParser(
  (file: string, earlier?: string[]) => [...(earlier ?? []), pathArgument(file)],
);

function parseTicks(seconds: string): number {
  if (!(Number(seconds) > 0)) throw new InvalidArgumentError('Give a number of seconds above 0, such as 0.5.');
  return Math.max(1, toTicks(Number(seconds)));
}

function parsePort(port: string): number {
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new InvalidArgumentError('Give a whole number up to 65535.');
  return Number(port);
}

const withPlugins =
  <Options>(command: (paths: readonly string[], options: Options) => Promise<void>) =>
  async (paths: string[], options: Options & PluginOptions): Promise<void> => {
    await loadPlugins(options.plugin ?? []);
    await command(paths, options);
  };

async function play(path: string | undefined, options: PlayOptions, buildSite?: () => Promise<void>): Promise<void> {
  const level = path ? await openLevel(path) : undefined;
  const plugins = await loadPlugins(options.plugin ?? []);
  await buildSite?.();
  const address = await listen(gameServer(packagePath('dist'), level, plugins), options.port);
  console.log(`Lampblack is at ${address}`);
  console.log(`${typeof level === 'string' ? `Save ${level}, and the game follows. ` : ''}Ctrl+C stops it.`);
  if (options.open)
    await open(address).catch(() => console.log('No browser could be started. Open the address in one.'));
}

function createMod(folder: string): void {
  for (const file of startMod(folder)) console.log(`wrote ${file}`);
  console.log(`Play it with: lampblack play ${JSON.stringify(join(folder, 'level.json'))}`);
}

async function schema(kind: keyof typeof SCHEMAS, { plugin = [], out }: SchemaOptions): Promise<void> {
  await loadPlugins(plugin);
  if (out === undefined) process.stdout.write(schemaText(SCHEMAS[kind]));
  else await writeSchema(SCHEMAS[kind], out);
}

/**
 * Parses the arguments, and runs the command.
 * @param buildSite Rebuilds the game before `play` serves it.
 */
export async function runCommandLine(buildSite?: () => Promise<void>): Promise<void> {
  const program = new Command('lampblack')
    .description('Makes, checks and plays Lampblack levels.')
    .version(manifest.version)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_INVALID));
  program
    .command('new')
    .description('Start a mod: a level, a scenario that wins it, and schemas for your editor.')
    .argument('<folder>', 'where to write it', pathArgument)
    .action(createMod);
  program
    .command('play')
    .description('Serve the game to this machine alone. The level is reloaded whenever you save it.')
    .argument('[level]', "a file, a folder with a level.json, or a mod's .zip", pathArgument)
    .option('--port <number>', 'listen on this port; 0 takes any free one', parsePort)
    .option('--no-open', 'do not start a browser')
    .addOption(PLUGIN)
    .action((path: string | undefined, options: PlayOptions) => play(path, options, buildSite));
  program
    .command('check')
    .description('Report each problem in levels, libraries, scenarios, zips and saves. Exits with 1 on an error.')
    .argument('<path...>', PATHS)
    .addOption(PLUGIN)
    .action(withPlugins(check));
  program
    .command('run')
    .description('Play each scenario. Exits with 1 if one failed, and 2 if one was invalid.')
    .argument('<path...>', PATHS)
    .option('--trace', 'print each delivery with its receptrons, and why each happening came about')
    .option('--reload-every <seconds>', 'save, and load into a new simulation, at this interval', parseTicks)
    .addOption(PLUGIN)
    .action(withPlugins(run));
  program
    .command('fmt')
    .description('Rewrite each file in the canonical layout, with its comments. Exits with 1 on an error.')
    .argument('<path...>', PATHS)
    .option('--check', 'write nothing, and exit with 1 if a file would change')
    .action(fmt);
  program
    .command('schema')
    .description('Print a JSON Schema, with which an editor completes and explains keys.')
    .addArgument(
      new Argument('[kind]', 'the kind of file that it describes').choices(Object.keys(SCHEMAS)).default('level'),
    )
    .option('--out <path>', 'write it to this file or folder instead', pathArgument)
    .addOption(PLUGIN)
    .action(schema);
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(`error: ${error.message}`);
    raiseExitCode(EXIT_INVALID);
  }
}
