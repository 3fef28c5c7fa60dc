import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import { pathOnDisk } from './stored-path.ts';
import { UsageError } from './usage-error.ts';

export function assertInside(folder: string, file: string): void {
  const inner = relative(folder, file);
  if (isAbsolute(inner) || inner.split(sep)[0] === '..') throw new UsageError("it lies outside the level's folder.");
}

/** Resolves a file's symbolic links, and throws if the real path is outside the folder. */
export async function realFileIn(folder: string, file: string): Promise<string> {
  const real = await realpath(pathOnDisk(file));
  assertInside(await realpath(pathOnDisk(folder)), real);
  return real;
}
