import { createScanner } from 'jsonc-parser';

/**
 * A concrete syntax tree of JSON with comments. Numbers and strings are kept as typed, so formatting cannot change a
 * value.
 */
export type Syntax = string | SyntaxContainer;

export interface SyntaxContainer {
  readonly open: '{' | '[';
  readonly items: readonly SyntaxItem[];
  /** The lines between the last item and the closing bracket. */
  readonly below: readonly string[];
}

/** An element of a list or a member of an object, with its comments. */
export interface SyntaxItem {
  /** As typed, with its quotes. Empty in a list. */
  readonly key: string;
  readonly name: string;
  readonly value: Syntax;
  /** The comments on the lines above it. Empty text is a blank line. */
  readonly above: readonly string[];
  /** The comments at the end of its last line. */
  readonly beside: readonly string[];
}

interface Token {
  readonly text: string;
  /** The number of line ends since the previous token. */
  readonly breaks: number;
}

const isComment = (text: string): boolean => text.startsWith('/');
const isEnd = (text: string): boolean => text === '}' || text === ']' || text === '';

/**
 * Splits the source into tokens, ending with an empty one. Commas and colons are dropped, since printing restores them.
 */
function tokensOf(source: string): Token[] {
  const scanner = createScanner(source);
  const tokens: Token[] = [];
  let breaks = 0;
  let isBlankLine = true;
  while (scanner.getPosition() < source.length) {
    scanner.scan();
    const raw = source.slice(scanner.getTokenOffset(), scanner.getPosition());
    const text = raw.trim();
    if (raw === '\n') breaks = isBlankLine ? breaks + 1 : Math.max(1, breaks);
    if (raw === '\n' || text !== '') isBlankLine = raw === '\n';
    if (text === '' || text === ',' || text === ':') continue;
    tokens.push({ text, breaks });
    breaks = 0;
  }
  return [...tokens, { text: '', breaks }];
}

/**
 * Parses a file as a list that holds its one top-level value.
 * @param source Valid JSON with comments, whose lines end in \n.
 */
export function parseSyntax(source: string): SyntaxContainer {
  const tokens = tokensOf(source);
  let next = 0;

  const linesAbove = (): string[] => {
    const lines: string[] = [];
    for (; ; next++) {
      const { text, breaks } = tokens[next];
      if (breaks > 1 && !isEnd(text)) lines.push('');
      if (!isComment(text)) return lines;
      lines.push(text);
    }
  };
  const commentsBeside = (): string[] => {
    let end = next;
    while (isComment(tokens[end].text) && tokens[end].breaks === 0) end++;
    // A comment that is followed by the next item on the same line belongs to that item.
    if (tokens[end].breaks === 0 && !isEnd(tokens[end].text)) return [];
    const comments = tokens.slice(next, end).map(({ text }) => text);
    next = end;
    return comments;
  };
  const container = (open: SyntaxContainer['open']): SyntaxContainer => {
    const items: SyntaxItem[] = [];
    for (;;) {
      const above = linesAbove();
      if (isEnd(tokens[next].text)) {
        next++;
        return { open, items, below: above };
      }
      const key = open === '{' ? tokens[next++].text : '';
      const inside = key === '' ? [] : linesAbove().filter((line) => line !== '');
      const { text } = tokens[next++];
      const value = text === '{' || text === '[' ? container(text) : text;
      const name = key === '' ? '' : (JSON.parse(key) as string);
      items.push({ key, name, value, above: [...above, ...inside], beside: commentsBeside() });
    }
  };
  return container('[');
}
