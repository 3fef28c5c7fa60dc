import { existsSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import type { IdentifiedFile } from '../content/check-plan.ts';
import { identifyFile, type FileKind } from '../content/identify.ts';
import { LEVEL_LIMITS } from '../content/limits.ts';
import { isJsonPath, withSlashes } from '../content/paths.ts';
import { compareText } from '../ecs/index.ts';
import { pathOnDisk } from './stored-path.ts';
import { UsageError } from './usage-error.ts';

export interface SelectedFile extends IdentifiedFile {
  /** True if it was an argument itself, and false if a folder or a pattern led to it. */
  readonly isNamed: boolean;
}

const JSON_FILES = '*.{json,jsonc}';

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** A path from the command line. Backslashes are separators on every system, unless a file has them in its name. */
export const pathArgument = (written: string): string => (existsSync(written) ? written : withSlashes(written));

/** Hidden names and node_modules are left out. Links to folders are not followed, so a cycle cannot trap the search. */
async function search(folder: string, pattern: string): Promise<string[]> {
  const found = await glob(pattern, {
    cwd: resolve(folder),
    ignore: ['**/node_modules/**'],
    caseSensitiveMatch: false,
    expandDirectories: false,
    followSymbolicLinks: false,
    onlyFiles: false,
  });
  return found.toSorted(compareText).map((inner) => join(folder, inner));
}

async function filesUnder(folder: string): Promise<string[]> {
  return (await search(folder, `**/${JSON_FILES}`)).filter((path) => !isFolder(path));
}

/** The leading folders that exist are taken literally, since a name such as `mod (1)` is also a pattern. */
async function expandPattern(pattern: string): Promise<string[]> {
  let folder = dirname(pattern);
  while (!isFolder(folder) && folder !== dirname(folder)) folder = dirname(folder);
  const rest = folder === '.' ? pattern : pattern.slice(folder.length).replace(/^\//, '');
  const matches = await search(folder, rest);
  const files = await Promise.all(matches.map(async (path) => (isFolder(path) ? filesUnder(path) : [path])));
  return files.flat();
}

async function kindOnDisk(path: string): Promise<FileKind> {
  try {
    const stats = await stat(pathOnDisk(path));
    if (stats.isFile() && stats.size <= LEVEL_LIMITS.document)
      return identifyFile(path, await readFile(pathOnDisk(path)));
    return isJsonPath(path) || !stats.isFile() ? 'unclear' : 'foreign';
  } catch {
    // The command reports why the file cannot be read.
    return 'unreadable';
  }
}

/** Expands folders and glob patterns, which Windows shells leave to the program. Each file is listed once. */
export async function selectFiles(args: readonly string[]): Promise<SelectedFile[]> {
  const selected = new Map<string, SelectedFile>();
  for (const argument of args.map(pathArgument)) {
    const isNamed = !isFolder(argument) && (existsSync(argument) || !isDynamicPattern(argument));
    const paths = isNamed ? [argument] : await (isFolder(argument) ? filesUnder : expandPattern)(argument);
    if (paths.length === 0)
      throw new UsageError(isFolder(argument) ? `There is no JSON file in ${argument}` : `No file matches ${argument}`);
    for (const path of paths)
      if (isNamed || !selected.has(resolve(path)))
        selected.set(resolve(path), { path, isNamed, kind: await kindOnDisk(path) });
  }
  return [...selected.values()];
}

/** Whether a command should read a file. A file of unclear kind counts only if the user named it. */
export const isWanted = ({ kind, isNamed }: SelectedFile): boolean =>
  kind !== 'foreign' && (kind !== 'unclear' || isNamed);

/** Keeps a command that has nothing to do from looking like a success. */
export function noteNothingFound(args: readonly string[]): void {
  console.error(`note: No level, library or scenario was found in: ${args.join(', ')}`);
}

/** The levels in a library's folder and in each one above it, up to the root of its project. */
export async function* levelsAbove(library: string): AsyncGenerator<string> {
  for (let folder = dirname(library); ; folder = join(folder, '..')) {
    for (const path of await search(folder, JSON_FILES)) if ((await kindOnDisk(path)) === 'level') yield path;
    const isProjectRoot = ['.git', 'package.json'].some((name) => existsSync(join(folder, name)));
    if (isProjectRoot || resolve(folder) === resolve(folder, '..')) return;
  }
}
