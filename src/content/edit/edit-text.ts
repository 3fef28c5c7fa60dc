import { findNodeAtLocation, getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { compareText } from '../../ecs/index.ts';
import type { Path } from '../../rules/language/source-context.ts';
import { layOut } from '../format/layout.ts';
import { parseSyntax } from '../format/syntax.ts';
import { JSONC } from '../parse.ts';
import type { Edit, Setting } from './edit.ts';
import { applySplices, insert, print, remove, replace, type Splice } from './splices.ts';
import { stepsBetween, type Step } from './steps.ts';

const BOM = '\uFEFF';

/** The canonical layout, but with the file's own line ends and byte order mark. */
export function tidy(text: string): string {
  const laidOut = layOut(parseSyntax(text.replace(BOM, '').replaceAll(/\r\n?/g, '\n')));
  return (text.startsWith(BOM) ? BOM : '') + laidOut.replaceAll('\n', /\r\n?|\n/.exec(text)?.[0] ?? '\n');
}

/** Makes the smallest changes to a file of sound JSON that carry out the edits, in their order. */
export function editText(text: string, edits: readonly Edit[]): string {
  const sheet = new Sheet(text);
  for (const edit of edits) {
    if ('key' in edit) sheet.rename(edit.path, edit.key);
    else sheet.set(edit);
  }
  return sheet.settle();
}

/** A text with its tree. Replacements are gathered and made together, since parsing is most of the cost. */
class Sheet {
  private tree: Node | undefined;
  private pending: Splice[] = [];

  constructor(private text: string) {}

  set({ path, value, beside }: Setting): void {
    const node = this.find(path);
    if (node || value === undefined || path.length === 0 || this.find(path.slice(0, -1))?.children) {
      for (const step of stepsBetween(path, node && getNodeValue(node), value)) this.take(step, beside);
      return;
    }
    const [key] = path.slice(-1);
    this.set({ file: '', path: path.slice(0, -1), value: typeof key === 'number' ? [value] : { [key]: value } });
  }

  rename(path: Path, key: string): void {
    const name = this.find(path)?.parent?.children?.[0];
    if (name) this.pending.push(replace(name, key));
    this.settle();
  }

  settle(): string {
    if (this.pending.length > 0)
      [this.text, this.pending, this.tree] = [applySplices(this.text, this.pending), [], undefined];
    return this.text;
  }

  private find(path: Path): Node | undefined {
    this.tree ??= parseTree(this.text, [], JSONC);
    const node = this.tree && findNodeAtLocation(this.tree, [...path]);
    const isStale = ({ from, to }: Splice): boolean => !node || (from < node.offset + node.length && to > node.offset);
    if (!this.pending.some(isStale)) return node;
    this.settle();
    return this.find(path);
  }

  private take({ kind, path, value }: Step, beside: string | undefined): void {
    const node = this.find(kind === 'replace' ? path : path.slice(0, -1));
    if (!node) return;
    if (kind === 'replace') return void this.pending.push(replace(node, value));
    const [step] = path.slice(-1);
    const keys =
      node.type === 'object' ? (node.children ?? []).map(({ children }) => String(children?.[0].value)) : undefined;
    if (kind === 'remove') this.pending.push(...remove(this.text, node, keys?.indexOf(String(step)) ?? Number(step)));
    else if (!keys)
      this.pending.push(
        ...insert(this.text, node, Math.min(Number(step) || 0, node.children?.length ?? 0), print(value)),
      );
    else {
      const place = path.length === 2 ? placeAmong(keys, String(step), beside) : keys.length;
      this.pending.push(...insert(this.text, node, place, `${print(String(step))}: ${print(value)}`));
    }
    this.settle();
  }
}

/** A new name goes after the nearest one below it, so that new names of two branches seldom land on one line. */
function placeAmong(names: readonly string[], name: string, beside: string | undefined): number {
  const below = names.filter((each) => compareText(each, name) < 0).toSorted(compareText);
  const neighbour = beside !== undefined && names.includes(beside) ? beside : below.at(-1);
  return neighbour === undefined ? 0 : names.indexOf(neighbour) + 1;
}
