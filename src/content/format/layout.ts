import { HEAD_KEYS, byFileKey, byKey, byPlacedKey, sortParagraphs } from './order.ts';
import type { Syntax, SyntaxContainer, SyntaxItem } from './syntax.ts';

const WIDTH = 120;
/**
 * The width limit of a room, solid, entity or placement, not counting its position, so that moving it never changes its
 * line breaks.
 */
const PLACED_WIDTH = 80;
const INDENT = '  ';
const PLACED_SETS = new Set(['rooms', 'solids', 'entities', 'places']);

/** The role of a list or an object in its file. `file` also covers a scenario's inline level, and a group. */
type Role = 'root' | 'file' | 'set' | 'placedSet' | 'groups' | 'steps' | 'placed' | 'points' | 'rows' | 'plain';

/** The points of a shape fill their lines, and each row of a height field has its own. */
const SHAPE_LISTS: Record<string, Role> = { outline: 'points', points: 'points', heights: 'rows' };
/** An outline of up to this many corners is laid out as a position is. */
const MAX_HEAD_CORNERS = 6;

function roleOf({ name, value }: SyntaxItem, parent: Role): Role {
  if (typeof value === 'string') return 'plain';
  if (value.open === '[' && parent === 'placed' && Object.hasOwn(SHAPE_LISTS, name)) return SHAPE_LISTS[name];
  if (value.open === '[') return parent === 'file' && name === 'steps' ? 'steps' : 'plain';
  if (parent === 'root' || parent === 'groups') return 'file';
  if (parent === 'placedSet') return 'placed';
  if (parent !== 'file' || name === 'moon') return 'plain';
  if (name === 'level') return 'file';
  return name === 'groups' ? 'groups' : PLACED_SETS.has(name) ? 'placedSet' : 'set';
}

const isComment = (line: string): boolean => line !== '';
const hasNoComments = ({ above, beside }: SyntaxItem): boolean => above.length + beside.length === 0;
const labelOf = ({ key }: SyntaxItem): string => (key === '' ? '' : `${key}: `);
const isHead = ({ name, value }: SyntaxItem): boolean =>
  HEAD_KEYS.includes(name) &&
  (name !== 'outline' || typeof value === 'string' || value.items.length <= MAX_HEAD_CORNERS);
const areNumbers = ({ open, items }: SyntaxContainer): boolean =>
  open === '[' && items.every(({ value }) => typeof value === 'string' && /^[-\d]/.test(value));
/** Removes a leading blank line. */
const trimmed = (lines: readonly string[]): readonly string[] => (lines[0] === '' ? lines.slice(1) : lines);

/** Sorts keys recursively. Blank lines are kept only between definitions, and in a list of steps. */
function arrange(value: Syntax, role: Role): Syntax {
  if (typeof value === 'string') return value;
  const isSet = role === 'set' || role === 'placedSet' || role === 'groups';
  const items = value.items.map((item) => ({
    ...item,
    value: arrange(item.value, roleOf(item, role)),
    above: isSet || role === 'steps' || role === 'root' ? item.above : item.above.filter(isComment),
  }));
  if (value.open === '[') return { ...value, items };
  if (isSet) return { ...value, items: sortParagraphs(items) };
  return { ...value, items: items.toSorted(role === 'file' ? byFileKey : role === 'placed' ? byPlacedKey : byKey) };
}

/** Prints a value on one line. Undefined if it contains a comment. */
function oneLine(value: Syntax): string | undefined {
  if (typeof value === 'string') return value;
  if (value.below.length > 0 || !value.items.every(hasNoComments)) return undefined;
  const parts: string[] = [];
  for (const item of value.items) {
    const inner = oneLine(item.value);
    if (inner === undefined) return undefined;
    parts.push(labelOf(item) + inner);
  }
  return value.open === '[' ? `[${parts.join(', ')}]` : parts.length === 0 ? '{}' : `{ ${parts.join(', ')} }`;
}

function fits(value: SyntaxContainer, role: Role, lead: number, line: string): boolean {
  if (value.items.length === 0) return true;
  if (role === 'plain' || role === 'points' || role === 'rows') return lead + line.length < WIDTH;
  if (role !== 'placed') return false;
  const items = value.items.filter((item) => item.name === 'is' || !isHead(item));
  return items.every(({ name }) => name === 'is') || lead + (oneLine({ ...value, items }) ?? '').length < PLACED_WIDTH;
}

/** Returns a test of whether an item may share a line with the previous one, if there is room. */
function sharesLine(container: SyntaxContainer, role: Role): (item: SyntaxItem) => boolean {
  if (role === 'placed') return isHead;
  const isPacked = role === 'points' || areNumbers(container);
  return () => isPacked;
}

function linesOf(container: SyntaxContainer, role: Role, indent: string): string[] {
  const lines: string[] = [];
  const comments = (above: readonly string[]): void => {
    for (const line of lines.length === 0 ? trimmed(above) : above) lines.push(line && indent + line);
  };
  const canShareLine = sharesLine(container, role);
  let lineIsOpen = false;
  let wasMultiline = false;
  for (const item of container.items) {
    const label = labelOf(item);
    const isShareable = canShareLine(item);
    const body =
      (isShareable ? oneLine(item.value) : undefined) ?? textOf(item.value, roleOf(item, role), indent, label.length);
    const text = [`${label}${body}${role === 'root' ? '' : ','}`, ...item.beside].join(' ');
    const isMultiline = body.includes('\n') || item.above.length > 0;
    const last = lines.length - 1;
    if (lineIsOpen && isShareable && !isMultiline && (role === 'placed' || lines[last].length + text.length < WIDTH)) {
      lines[last] += ` ${text}`;
    } else {
      comments(role === 'file' && (isMultiline || wasMultiline) ? ['', ...item.above] : item.above);
      lines.push(indent + text);
    }
    lineIsOpen = isShareable && item.beside.length === 0;
    wasMultiline = body.includes('\n');
  }
  comments(container.below);
  return lines;
}

function textOf(value: Syntax, role: Role, indent: string, labelWidth: number): string {
  if (typeof value === 'string') return value;
  const line = oneLine(value);
  if (line !== undefined && fits(value, role, indent.length + labelWidth, line)) return line;
  const [first, ...others] = value.items;
  // An expression keeps its operator beside its bracket.
  const operator =
    value.open === '[' && others.some((item) => typeof item.value !== 'string') && hasNoComments(first)
      ? first.value
      : '';
  const hugs = typeof operator === 'string' && operator.startsWith('"');
  return [
    hugs ? `[${operator},` : value.open,
    ...linesOf(hugs ? { ...value, items: others } : value, role, indent + INDENT),
    indent + (value.open === '[' ? ']' : '}'),
  ].join('\n');
}

/** Prints a syntax tree in the canonical layout. */
export function layOut(file: SyntaxContainer): string {
  const arranged = arrange(file, 'root') as SyntaxContainer;
  return `${linesOf(arranged, 'root', '').join('\n')}\n`;
}
