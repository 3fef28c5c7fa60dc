import { parse } from 'jsonc-parser';
import { isRecord } from '../rules/language/source-context.ts';
import type { Files } from './files.ts';
import type { FileKind } from './identify.ts';
import { pathWithin } from './level/folder.ts';

export interface IdentifiedFile {
  readonly path: string;
  readonly kind: FileKind;
}

/** The `use` of a level, a library, or a scenario's inline level. A syntax error elsewhere in the file does not hide it. */
async function readUse(files: Files, path: string): Promise<string[]> {
  try {
    const value: unknown = parse(new TextDecoder().decode(await files.read(path)));
    const level = isRecord(value) && isRecord(value.level) ? value.level : value;
    const use: unknown[] = isRecord(level) && Array.isArray(level.use) ? level.use : [];
    return use.filter((each) => typeof each === 'string');
  } catch {
    // Checking the file reports why it cannot be read.
    return [];
  }
}

const identityOf = (files: Files, path: string): string => files.storedPath?.(path) ?? path;

/** The stored paths of the libraries that a file uses, directly or through other libraries. */
async function librariesOf(files: Files, file: string): Promise<Set<string>> {
  const relativePaths = new Set(['']);
  const libraries = new Set<string>();
  for (const relative of relativePaths) {
    const path = relative === '' ? file : files.resolve(file, relative);
    if (relative !== '') libraries.add(identityOf(files, path));
    for (const written of await readUse(files, path)) relativePaths.add(pathWithin(relative, written) ?? '');
  }
  return libraries;
}

/**
 * Chooses the files to check so that all of `selected` are covered. A library may refer to its level's names, so it is
 * checked through a level that uses it. A library that no level uses is checked alone.
 * @param levelsAbove Lists the levels that could use a library, nearest first.
 */
export async function planChecks(
  files: Files,
  selected: readonly IdentifiedFile[],
  levelsAbove: (library: string) => AsyncIterable<string> | Iterable<string>,
): Promise<string[]> {
  const cache = new Map<string, Set<string>>();
  const usedBy = async (file: string): Promise<Set<string>> => {
    const libraries = cache.get(file) ?? (await librariesOf(files, file));
    cache.set(file, libraries);
    return libraries;
  };
  const planned = new Set<string>();
  const covered = new Set<string>();
  const plan = async (file: string): Promise<void> => {
    planned.add(file);
    for (const library of await usedBy(file)) covered.add(library);
  };
  const isCovered = (library: string): boolean => covered.has(identityOf(files, library));

  const mayBeLibrary = ({ kind }: IdentifiedFile): boolean => kind !== 'level' && kind !== 'scenario';
  for (const file of selected) if (!mayBeLibrary(file)) await plan(file.path);
  const libraries = selected.filter(mayBeLibrary).map(({ path }) => path);
  const unused: { path: string; uses: number }[] = [];
  for (const path of libraries) {
    for await (const level of isCovered(path) ? [] : levelsAbove(path)) {
      if (!(await usedBy(level)).has(identityOf(files, path))) continue;
      await plan(level);
      break;
    }
    if (!isCovered(path)) unused.push({ path, uses: (await usedBy(path)).size });
  }
  // Check a library before the libraries that it uses, since it covers them.
  for (const { path } of unused.toSorted((a, b) => b.uses - a.uses)) if (!isCovered(path)) await plan(path);
  return [...planned];
}
