import type { Files } from '../files.ts';
import type { Loaded } from '../problems.ts';
import { pathWithin, type Bundle } from './folder.ts';
import { loadLevel, type Mission } from './load-level.ts';

export type { Bundle };

export function loadBundle({ main, files }: Bundle, stock: Files['stock']): Promise<Loaded<Mission>> {
  const read = async (path: string): Promise<Uint8Array> => {
    const bytes = files.get(path);
    if (!bytes) throw new Error('there is no such file.');
    return bytes;
  };
  return loadLevel({ stock, read, resolve: (from, relative) => pathWithin(from, relative) ?? relative }, main);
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
