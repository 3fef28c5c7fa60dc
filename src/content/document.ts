import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import { quote, type Path } from '../rules/language/site.ts';
import type { Files } from './files.ts';
import type { Loaded, Problem } from './problems.ts';

/** Lists and objects inside one another. The parser and the compiler both recurse. */
const DEEPEST = 100;

const SYNTAX_HINTS: Readonly<Record<string, string>> = {
  InvalidSymbol: 'This is not JSON. Keys and text need straight double quotes, as in "name".',
  InvalidNumberFormat: 'This is not a number. Write one as 0.5 or -2.',
  UnexpectedEndOfNumber: 'This number is cut short. Write one as 0.5 or -2.',
  PropertyNameExpected: 'A key in double quotes is missing here.',
  ValueExpected: 'A value is missing here.',
  ColonExpected: 'A colon is missing here.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'The file should have ended before this. Is there a } too many?',
  UnexpectedEndOfComment: 'This comment is never closed with */.',
  UnexpectedEndOfString: 'This text is not closed with " on its line.',
  InvalidEscapeCharacter: 'A backslash in text must be doubled. In a path, write / instead.',
  InvalidUnicode: '\\u must be followed by four hex digits.',
  InvalidCharacter: 'Text cannot hold a raw tab or control character. Write \\t.',
};

/** A parsed file, which can say where each of its values stands. */
export class Document {
  readonly value: unknown;
  readonly problems: Problem[] = [];
  private readonly root: Node | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    const tooDeep = findTooDeep(text);
    const errors: ParseError[] = [];
    if (tooDeep === undefined) this.root = parseTree(text, errors, { allowTrailingComma: true });
    else this.problems.push(this.problemAtOffset(tooDeep, `Lists and objects may be nested ${DEEPEST} deep at most.`));
    // After a slip in the syntax, the parser's further complaints are guesses.
    for (const { error, offset } of errors.slice(0, 1)) {
      const hint = text.trim() === '' ? 'The file is empty.' : SYNTAX_HINTS[printParseErrorCode(error)];
      this.problems.push(this.problemAtOffset(offset, hint ?? 'This is not JSON.'));
    }
    if (!this.root || errors.length > 0) return;
    this.findRepeats(this.root);
    this.value = getNodeValue(this.root);
  }

  /** A path that leads nowhere stands for the last place on it that exists. */
  problemAt(path: Path, message: string, atKey = false, severity: Problem['severity'] = 'error'): Problem {
    let node: Node | undefined;
    let depth = path.length;
    while (this.root && !(node = findNodeAtLocation(this.root, path.slice(0, depth)))) depth--;
    const isBig = node?.type === 'object' || node?.type === 'array';
    const marked = (atKey || isBig) && node?.parent?.type === 'property' ? node.parent : node;
    return { ...this.problemAtOffset(marked?.offset ?? 0, message), severity };
  }

  private problemAtOffset(offset: number, message: string): Problem {
    const before = this.text.slice(0, offset).split(/\r\n|\r|\n/);
    const lead = before[before.length - 1];
    const excerpt = lead.slice(-80) + this.text.slice(offset, offset + 80).split(/\r|\n/)[0];
    return { file: this.file, line: before.length, column: lead.length + 1, severity: 'error', message, excerpt };
  }

  private findRepeats(node: Node): void {
    const seen = new Map<unknown, Node>();
    for (const child of node.children ?? []) {
      const key = child.type === 'property' ? child.children?.[0] : undefined;
      const first = key && seen.get(key.value);
      if (key && first) {
        const { line } = this.problemAtOffset(first.offset, '');
        this.problems.push(
          this.problemAtOffset(key.offset, `The key ${quote(key.value)} is repeated; it first stands on line ${line}.`),
        );
      } else if (key) seen.set(key.value, key);
      this.findRepeats(child);
    }
  }
}

class TooDeep extends Error {
  constructor(readonly offset: number) {
    super();
  }
}

function findTooDeep(text: string): number | undefined {
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > DEEPEST) throw new TooDeep(offset);
  };
  const leave = (): void => {
    depth--;
  };
  try {
    visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
    return undefined;
  } catch (error) {
    if (error instanceof TooDeep) return error.offset;
    throw error;
  }
}

/** @param blame Makes the problem for a file that cannot be read; it belongs to whoever asked for the file. */
export async function readDocument(
  files: Pick<Files, 'read'>,
  file: string,
  blame = (message: string): Problem => ({ file, line: 1, column: 1, severity: 'error', message, excerpt: '' }),
): Promise<Loaded<Document>> {
  let bytes: Uint8Array;
  try {
    bytes = await files.read(file);
  } catch (error) {
    return {
      value: undefined,
      problems: [blame(`Cannot read ${file}: ${error instanceof Error ? error.message : String(error)}`)],
    };
  }
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return { value: undefined, problems: [blame(`${file} is not UTF-8. Save it again with the encoding UTF-8.`)] };
  }
  const document = new Document(file, text);
  return { value: document.value === undefined ? undefined : document, problems: document.problems };
}
