import { Document } from '../document.ts';
import { hasErrors, type LoadResult } from '../problems.ts';
import { layOut } from './layout.ts';
import { parseSyntax } from './syntax.ts';

const BOM = '\uFEFF';

const withPlainLineEnds = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');

/**
 * Rewrites a level, a library or a scenario in the canonical layout. It need only be valid JSON with no repeated key.
 */
export function formatText(text: string, file: string): LoadResult<string> {
  const source = withPlainLineEnds(text);
  const { problems } = new Document(file, source);
  return { value: hasErrors(problems) ? undefined : layOut(parseSyntax(source)), problems };
}

/** Compares two texts, ignoring line ends and the byte order mark, which the user's editor and git control. */
export const isSameLayout = (a: string, b: string): boolean => withPlainLineEnds(a) === withPlainLineEnds(b);

/** Gives formatted text the byte order mark and the first line end of the original. */
export function withLineEndsOf(original: string, formatted: string): string {
  const lineEnd = /\r?\n/.exec(original)?.[0] ?? '\n';
  return (original.startsWith(BOM) ? BOM : '') + formatted.replaceAll('\n', lineEnd);
}
