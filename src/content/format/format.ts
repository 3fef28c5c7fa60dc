import { Document } from '../document.ts';
import { hasErrors, type Loaded } from '../problems.ts';
import { layOut } from './layout.ts';
import { parseSyntax } from './syntax.ts';

/** A level, a library or a scenario in the canonical layout. It need only be sound JSON, with no repeated key. */
export function formatText(text: string, file: string): Loaded<string> {
  const source = text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');
  const { problems } = new Document(file, source);
  return { value: hasErrors(problems) ? undefined : layOut(parseSyntax(source)), problems };
}
