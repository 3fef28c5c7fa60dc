import { fileURLToPath } from 'node:url';

/** Resolves a path from the root of the checkout or the package. This module lies two folders deep in both. */
export function ownFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
