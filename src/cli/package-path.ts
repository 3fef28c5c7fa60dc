import { fileURLToPath } from 'node:url';

/** Resolves a path from the root of the checkout or the package. This module lies two folders deep in both. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
