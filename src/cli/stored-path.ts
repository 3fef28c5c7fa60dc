import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { matchName } from '../content/paths.ts';

function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A folder that cannot be listed may still be entered. Reading the file reports any real failure.
    return [];
  }
}

/**
 * The absolute path, with each name spelt as its folder lists it. This makes Linux find what Windows and macOS find, and
 * shows a wrong letter case on all three. Names that match nothing are kept as they are.
 */
export function storedPath(path: string): string {
  const absolute = resolve(path);
  if (dirname(absolute) === absolute) return absolute;
  const folder = storedPath(dirname(absolute));
  const name = basename(absolute);
  return join(folder, matchName(name, listFolder(folder)) ?? name);
}

/** Returns the path unchanged if it exists, and otherwise with the spelling that the disk has. */
export function pathOnDisk(path: string): string {
  return existsSync(path) ? path : storedPath(path);
}
