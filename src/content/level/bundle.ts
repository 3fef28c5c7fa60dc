import { NoSuchFileError, type Files } from '../files.ts';
import { matchName } from '../paths.ts';
import type { LoadResult } from '../problems.ts';
import { pathWithin, type Bundle } from './folder.ts';
import { loadLevel, type Mission } from './load-level.ts';

export type { Bundle };

/** Makes a `Files` whose paths are all relative to one folder. */
export function filesFrom(stock: Files['stock'], read: Files['read']): Files {
  return { stock, read, resolve: (from, relative) => pathWithin(from, relative) ?? relative };
}

/** Makes a `Files` that reads from a bundle, ignoring letter case. */
export function filesIn({ files }: Bundle, stock: Files['stock']): Files {
  const storedPath = (path: string): string | undefined =>
    files.has(path) ? path : matchName(path, [...files.keys()]);
  const read = async (path: string): Promise<Uint8Array> => {
    const bytes = files.get(storedPath(path) ?? path);
    if (!bytes) throw new NoSuchFileError(path);
    return bytes;
  };
  return { ...filesFrom(stock, read), storedPath };
}

export function loadBundle(
  bundle: Bundle,
  stock: Files['stock'],
  options?: Pick<Files, 'skipArtLimits'>,
): Promise<LoadResult<Mission>> {
  return loadLevel({ ...filesIn(bundle, stock), ...options }, bundle.main);
}

export function isSameBundle(a: Bundle, b: Bundle): boolean {
  const isSame = (bytes: Uint8Array, other?: Uint8Array): boolean =>
    bytes.length === other?.length && bytes.every((byte, index) => byte === other[index]);
  return (
    a.main === b.main &&
    a.files.size === b.files.size &&
    [...a.files].every(([path, bytes]) => isSame(bytes, b.files.get(path)))
  );
}
