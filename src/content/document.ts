import { parseTree, type Node } from 'jsonc-parser';
import { quote, type JsonPath } from '../rules/language/source-context.ts';
import { decodeUtf8, errorMessage, withoutBom, type Files } from './files.ts';
import { LEVEL_LIMITS, formatMegabytes } from './limits.ts';
import { JSONC, parseJsonc } from './parse.ts';
import { fileProblem, type LoadResult, type Problem } from './problems.ts';

/** A parsed JSON file, which can give the line and column of each of its values. */
export class Document {
  readonly value: unknown;
  readonly problems: Problem[];
  private tree: Node | undefined;
  private readonly members = new Map<Node, Map<unknown, Node | undefined>>();
  private lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    const { value, syntaxErrors, repeatsAKey } = parseJsonc(text);
    this.value = value;
    this.problems = syntaxErrors.map(({ offset, message }) => this.problemAtOffset(offset, message));
    if (repeatsAKey && this.root) this.findRepeatedKeys(this.root);
  }

  /** Makes an error at a JSON path. If the path does not exist, the error is at its longest prefix that does. */
  problemAt(path: JsonPath, message: string, atKey = false): Problem {
    let node = this.root;
    for (const step of path) {
      const inner = node && this.memberOf(node, step);
      if (!inner) break;
      node = inner;
    }
    const isBig = node?.type === 'object' || node?.type === 'array';
    const marked = (atKey || isBig) && node?.parent?.type === 'property' ? node.parent : node;
    return this.problemAtOffset(marked?.offset ?? 0, message);
  }

  /** The text of a line, counted from 1, with its line end. */
  line(number: number): string {
    const starts = this.starts();
    return number < 1 ? '' : this.text.slice(starts[number - 1], starts[number]);
  }

  /** The text offset of a line and a column, which both count from 1. */
  offsetAt(line: number, column: number): number {
    return this.starts()[line - 1] + column - 1;
  }

  /** The syntax tree. It is parsed lazily, because it costs more than the value and only problems need it. */
  private get root(): Node | undefined {
    return this.value === undefined ? undefined : (this.tree ??= parseTree(this.text, [], JSONC));
  }

  private starts(): number[] {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n|\r|\n/g), (end) => end.index + end[0].length)];
    return this.lineStarts;
  }

  /** The child at one step of a path. Objects are indexed, since each of thousands of keys may have a problem. */
  private memberOf(node: Node, step: string | number): Node | undefined {
    if (node.type !== 'object') return typeof step === 'number' ? node.children?.[step] : undefined;
    const members =
      this.members.get(node) ?? new Map(node.children?.map(({ children }) => [children?.[0].value, children?.[1]]));
    this.members.set(node, members);
    return members.get(step);
  }

  private problemAtOffset(offset: number, message: string): Problem {
    const starts = this.starts();
    let [first, last] = [0, starts.length - 1];
    while (first < last) {
      const middle = Math.ceil((first + last) / 2);
      if (starts[middle] <= offset) first = middle;
      else last = middle - 1;
    }
    const excerpt = this.text.slice(Math.max(starts[first], offset - 80), offset + 80).split(/\r|\n/)[0];
    const column = offset - starts[first] + 1;
    return { file: this.file, line: first + 1, column, severity: 'error', message, excerpt };
  }

  private findRepeatedKeys(node: Node): void {
    const seen = new Map<unknown, Node>();
    for (const child of node.children ?? []) {
      if (this.problems.length >= LEVEL_LIMITS.problems) return;
      const key = child.type === 'property' ? child.children?.[0] : undefined;
      const first = key && seen.get(key.value);
      if (key && first) {
        const { line } = this.problemAtOffset(first.offset, '');
        this.problems.push(
          this.problemAtOffset(key.offset, `The key ${quote(key.value)} is repeated; it first stands on line ${line}.`),
        );
      } else if (key) seen.set(key.value, key);
      this.findRepeatedKeys(child);
    }
  }
}

/** Makes the problem for an unreadable file, positioned in the file that referred to it. */
export type ProblemFactory = (message: string) => Problem;

/** Reads and parses a JSON file. Failures are returned as problems. */
export async function readDocument(
  files: Pick<Files, 'read'>,
  file: string,
  toProblem: ProblemFactory = (message) => fileProblem(file, message),
): Promise<LoadResult<Document>> {
  const fail = (message: string): LoadResult<Document> => ({ value: undefined, problems: [toProblem(message)] });
  let bytes: Uint8Array;
  try {
    bytes = await files.read(file);
  } catch (error) {
    return fail(`Cannot read ${file}: ${errorMessage(error)}`);
  }
  if (bytes.length > LEVEL_LIMITS.document)
    return fail(
      `${file} has ${formatMegabytes(bytes.length)}, and a file may have ${formatMegabytes(LEVEL_LIMITS.document)}.`,
    );
  let text: string;
  try {
    text = withoutBom(decodeUtf8(bytes, file));
  } catch (error) {
    return fail(errorMessage(error));
  }
  const document = new Document(file, text);
  return { value: document.value === undefined ? undefined : document, problems: document.problems };
}
