/** Windows users write `\`, and every system understands `/`. */
export const withSlashes = (path: string): string => path.replaceAll('\\', '/');

/** Case-folds a path, so that paths which Windows or macOS treat as one file are equal. */
export const foldPath = (path: string): string => withSlashes(path).normalize().toLowerCase();

/**
 * The stored name that a written one refers to, ignoring letter case and Unicode normalisation. The closest spelling
 * wins. Undefined if there is none, or if several differ from it only in case.
 */
export function matchName(written: string, stored: readonly string[]): string | undefined {
  if (stored.includes(written)) return written;
  const folded = foldPath(written);
  const matches = stored.filter((name) => foldPath(name) === folded);
  return matches.length === 1 ? matches[0] : matches.find((name) => name.normalize() === written.normalize());
}

export const isJsonPath = (path: string): boolean => /\.jsonc?$/i.test(path);
