import { createScanner } from 'jsonc-parser';

/** Numbers and text stay as they were typed, so no value can change. */
export type Syntax = string | Container;

export interface Container {
  readonly open: '{' | '[';
  readonly items: readonly Item[];
  /** The lines between the last item and the closing bracket. */
  readonly below: readonly string[];
}

export interface Item {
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
  /** Line ends since the token before it. */
  readonly breaks: number;
}

const isComment = (text: string): boolean => text.startsWith('/');
const isEnd = (text: string): boolean => text === '}' || text === ']' || text === '';

/** The last token is empty. Commas and colons are left out, since the layout puts them back. */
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

/** @param source Sound JSON with comments, whose lines end in \n. The file is read as a list of its one value. */
export function parseSyntax(source: string): Container {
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
    // One that has the next item after it on the same line is about that item.
    if (tokens[end].breaks === 0 && !isEnd(tokens[end].text)) return [];
    const comments = tokens.slice(next, end).map(({ text }) => text);
    next = end;
    return comments;
  };
  const container = (open: Container['open']): Container => {
    const items: Item[] = [];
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
