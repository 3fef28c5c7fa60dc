/** A JSON list or object that has not been closed before the caret. */
export interface OpenBracket {
  readonly kind: 'list' | 'object';
  /** The list's first item, or the object's `do`, if that is a string. */
  word: string | undefined;
  /** Index of the list item that contains the caret. */
  index: number;
  /** The object's keys up to the caret. */
  readonly keys: string[];
  /** The key whose value contains the caret. Undefined where a key is expected. */
  key: string | undefined;
}

/** The caret's syntactic position in JSON that is still being typed. */
interface Caret {
  /** Outermost first. */
  readonly brackets: readonly OpenBracket[];
  /** The range of the token under the caret, including its quotes. `from` equals `to` if there is no token. */
  readonly from: number;
  readonly to: number;
  /** The part of that token before the caret, without its opening quote. */
  readonly typed: string;
  /** A value has just ended, so a comma or a bracket is expected. */
  readonly afterValue: boolean;
}

const TOKENS = /"(?:[^"\\]|\\.)*(?<closed>")?|(?<mark>[[\]{}:,])|[^\s"[\]{}:,]+/g;

/** Tokenises a line up to the caret, and tracks which brackets are open there. */
export function parseToCaret(line: string, at: number): Caret {
  const brackets: OpenBracket[] = [];
  let afterValue = false;
  for (const { 0: token, index: from, groups } of line.matchAll(TOKENS)) {
    if (from >= at) break;
    const end = from + token.length;
    const text = token.replace(/^"/, '');
    if (!groups?.mark && (at < end || (at === end && !groups?.closed))) {
      const to = token.startsWith('"') && !groups?.closed ? at : end;
      return { brackets, from, to, typed: line.slice(from, at).replace(/^"/, ''), afterValue };
    }
    const inner = brackets.at(-1);
    afterValue = !'[{:,'.includes(token);
    if (token === '[' || token === '{')
      brackets.push({ kind: token === '[' ? 'list' : 'object', word: undefined, index: 0, keys: [], key: undefined });
    else if (token === ']' || token === '}') brackets.pop();
    else if (inner) consumeToken(inner, token, text.replace(/"$/, ''));
  }
  return { brackets, from: at, to: at, typed: '', afterValue };
}

function consumeToken(bracket: OpenBracket, token: string, text: string): void {
  if (token === ',') {
    bracket.index++;
    bracket.key = undefined;
  } else if (token === ':') bracket.key = bracket.keys.at(-1);
  else if (bracket.kind === 'object' && bracket.key === undefined) bracket.keys.push(text);
  else if (bracket.kind === 'list' ? bracket.index === 0 : bracket.key === 'do') bracket.word = text;
}
