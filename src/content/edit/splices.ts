import { createScanner, type Node } from 'jsonc-parser';
import { isRecord } from '../../rules/language/source-context.ts';

/** A text edit that replaces the range between two offsets with `text`. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

const endOf = ({ offset, length }: Node): number => offset + length;

/** Applies splices, which must not overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let [result, done] = ['', 0];
  for (const splice of splices.toSorted((a, b) => a.from - b.from)) {
    result += text.slice(done, splice.from) + splice.text;
    done = splice.to;
  }
  return result + text.slice(done);
}

/** Prints a value on one line, spaced as `fmt` would. */
export function printJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(printJson).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const members = Object.entries(value).flatMap(([key, each]) =>
    each === undefined ? [] : `${printJson(key)}: ${printJson(each)}`,
  );
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`;
}

export const replaceNode = (node: Node, value: unknown): Splice => ({
  from: node.offset,
  to: endOf(node),
  text: printJson(value),
});

/** Scans from an offset to the next value or bracket, and finds the comma and the first line end after it. */
function scanSeparators(text: string, offset: number): { comma?: number; lineEnd?: { at: number; mark: string } } {
  const scanner = createScanner(text);
  const found: ReturnType<typeof scanSeparators> = {};
  for (scanner.setPosition(offset); scanner.getPosition() < text.length;) {
    scanner.scan();
    const at = scanner.getTokenOffset();
    const token = text.slice(at, scanner.getPosition());
    if (token === ',') Object.assign(found, { comma: at, lineEnd: undefined });
    else if (/^[\r\n]/.test(token)) found.lineEnd ??= { at, mark: token };
    else if (!/^[\s/]/.test(token)) break;
  }
  return found;
}

const lineStart = (text: string, offset: number): number =>
  Math.max(text.lastIndexOf('\n', offset - 1), text.lastIndexOf('\r', offset - 1)) + 1;

const insertion = (at: number, text: string): Splice => ({ from: at, to: at, text });

/**
 * Adds a member to a list or an object. It gets its own line if its neighbour has one, and follows the neighbour's use
 * of commas.
 */
export function insertMember(text: string, container: Node, index: number, member: string): Splice[] {
  const members = container.children ?? [];
  const start = container.offset + 1;
  if (members.length === 0) return [insertion(start, container.type === 'object' ? ` ${member} ` : member)];
  const neighbour = members[Math.max(0, index - 1)];
  const indent = text.slice(lineStart(text, neighbour.offset), neighbour.offset);
  const { comma, lineEnd } = scanSeparators(text, index === 0 ? start : endOf(neighbour));
  if (!lineEnd || indent.trim() !== '')
    return [index === 0 ? insertion(neighbour.offset, `${member}, `) : insertion(endOf(neighbour), `, ${member}`)];
  const line = lineEnd.mark + indent + member;
  if (index === 0 || comma !== undefined) return [insertion(lineEnd.at, `${line},`)];
  return [insertion(endOf(neighbour), ','), insertion(lineEnd.at, line)];
}

/** Removes a member, with its comma and any line that is left empty. Comments around it are kept. */
export function removeMember(text: string, container: Node, index: number): Splice[] {
  const members = container.children ?? [];
  const member = members[index];
  const { comma } = scanSeparators(text, endOf(member));
  const spare = comma ?? (index > 0 ? scanSeparators(text, endOf(members[index - 1])).comma : undefined);
  let [from, to] = [member.offset, spare === endOf(member) ? spare + 1 : endOf(member)];
  const opensLine = text.slice(lineStart(text, from), from).trim() === '';
  const [after, lineEnd] = /^[ \t]*(\r\n|\r|\n)?/.exec(text.slice(to, to + 200)) ?? [''];
  if (opensLine && lineEnd) [from, to] = [lineStart(text, from), to + after.length];
  else if (!lineEnd && (opensLine || comma !== undefined)) to += after.length;
  else if (text[from - 1] === ' ') from--;
  const loose = spare !== undefined && (spare < from || spare >= to);
  return [{ from, to, text: '' }, ...(loose ? [{ from: spare, to: spare + 1, text: '' }] : [])];
}
