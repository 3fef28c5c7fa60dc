import { readFileSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { NoSuchFileError, type Files } from '../content/files.ts';
import { withSlashes } from '../content/paths.ts';
import { realFileIn } from './inside-folder.ts';
import { packagePath } from './package-path.ts';
import { pathOnDisk, storedPath } from './stored-path.ts';
import { errorCodeOf, isMissing } from './usage-error.ts';

const ASSETS = packagePath('assets');

/** Rethrows common file errors with a readable message. Node's own has only a code and the name of a system call. */
function rethrowReadable(error: unknown, path: string): never {
  if (isMissing(error)) throw new NoSuchFileError(path);
  throw errorCodeOf(error) === 'EISDIR' ? new Error('it is a folder. Name a file in it.') : error;
}

async function read(path: string, level?: string): Promise<Uint8Array> {
  return readFile(level === undefined ? pathOnDisk(path) : await realFileIn(dirname(level), path));
}

/** The `Files` that reads from the file system, with the stock library of this package. */
export const disk: Files = {
  read: (path, level) => read(path, level).catch((error: unknown) => rethrowReadable(error, path)),
  resolve: (from, relative) => (isAbsolute(relative) ? relative : join(dirname(from), withSlashes(relative))),
  storedPath,
  stock: Object.fromEntries(
    readdirSync(ASSETS, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.json'))
      .map((file) => [`assets/${withSlashes(file)}`, readFileSync(join(ASSETS, file), 'utf8')]),
  ),
};
