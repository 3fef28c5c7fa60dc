/** A list or an object that is still open at the caret. */
export interface Opening {
  readonly kind: 'list' | 'object';
  /** A list's first item, or an object's `do`, if that is text. */
  word: string | undefined;
  /** Which item of a list the caret is in. */
  index: number;
  /** The keys of an object so far. */
  readonly keys: string[];
  /** The key whose value the caret is in. None while a key is due. */
  key: string | undefined;
}

/** Where the caret stands in JSON that is still being typed. */
interface Caret {
  /** Outermost first. */
  readonly openings: readonly Opening[];
  /** The word under the caret, quotes and all; `from` equals `to` if there is none. */
  readonly from: number;
  readonly to: number;
  /** What has been typed of that word, without its quote. */
  readonly typed: string;
  /** A value has just ended, so a comma or a bracket is due. */
  readonly settled: boolean;
}

const TOKENS = /"(?:[^"\\]|\\.)*(?<closed>")?|(?<mark>[[\]{}:,])|[^\s"[\]{}:,]+/g;

export function caretIn(line: string, at: number): Caret {
  const openings: Opening[] = [];
  let settled = false;
  for (const { 0: token, index: from, groups } of line.matchAll(TOKENS)) {
    if (from >= at) break;
    const end = from + token.length;
    const text = token.replace(/^"/, '');
    if (!groups?.mark && (at < end || (at === end && !groups?.closed))) {
      const to = token.startsWith('"') && !groups?.closed ? at : end;
      return { openings, from, to, typed: line.slice(from, at).replace(/^"/, ''), settled };
    }
    const inner = openings.at(-1);
    settled = !'[{:,'.includes(token);
    if (token === '[' || token === '{')
      openings.push({ kind: token === '[' ? 'list' : 'object', word: undefined, index: 0, keys: [], key: undefined });
    else if (token === ']' || token === '}') openings.pop();
    else if (inner) follow(inner, token, text.replace(/"$/, ''));
  }
  return { openings, from: at, to: at, typed: '', settled };
}

function follow(opening: Opening, token: string, text: string): void {
  if (token === ',') {
    opening.index++;
    opening.key = undefined;
  } else if (token === ':') opening.key = opening.keys.at(-1);
  else if (opening.kind === 'object' && opening.key === undefined) opening.keys.push(text);
  else if (opening.kind === 'list' ? opening.index === 0 : opening.key === 'do') opening.word = text;
}
