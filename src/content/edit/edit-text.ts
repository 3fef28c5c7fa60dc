import { findNodeAtLocation, getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { compareText } from '../../ecs/index.ts';
import type { JsonPath } from '../../rules/language/source-context.ts';
import { layOut } from '../format/layout.ts';
import { parseSyntax } from '../format/syntax.ts';
import { JSONC } from '../parse.ts';
import { diffJson, type JsonChange } from './diff-json.ts';
import type { Edit, SetValueEdit } from './edit.ts';
import { applySplices, insertMember, printJson, removeMember, replaceNode, type Splice } from './splices.ts';

const BOM = '\uFEFF';

/** Formats a text in the canonical layout, keeping its line ends and byte order mark. */
export function formatKeepingLineEnds(text: string): string {
  const laidOut = layOut(parseSyntax(text.replace(BOM, '').replaceAll(/\r\n?/g, '\n')));
  return (text.startsWith(BOM) ? BOM : '') + laidOut.replaceAll('\n', /\r\n?|\n/.exec(text)?.[0] ?? '\n');
}

/** Applies edits in order to valid JSON, changing as little of the text as possible. */
export function editText(text: string, edits: readonly Edit[]): string {
  const editor = new JsonTextEditor(text);
  for (const edit of edits) {
    if ('key' in edit) editor.rename(edit.path, edit.key);
    else editor.set(edit);
  }
  return editor.flush();
}

/** A JSON text with its syntax tree. Replacements are batched, since parsing again is most of the cost. */
class JsonTextEditor {
  private tree: Node | undefined;
  private pending: Splice[] = [];

  constructor(private text: string) {}

  set({ path, value, beside }: SetValueEdit): void {
    const node = this.find(path);
    if (node || value === undefined || path.length === 0 || this.find(path.slice(0, -1))?.children) {
      for (const step of diffJson(path, node && getNodeValue(node), value)) this.applyChange(step, beside);
      return;
    }
    const [key] = path.slice(-1);
    this.set({ file: '', path: path.slice(0, -1), value: typeof key === 'number' ? [value] : { [key]: value } });
  }

  rename(path: JsonPath, key: string): void {
    const name = this.find(path)?.parent?.children?.[0];
    if (name) this.pending.push(replaceNode(name, key));
    this.flush();
  }

  flush(): string {
    if (this.pending.length > 0)
      [this.text, this.pending, this.tree] = [applySplices(this.text, this.pending), [], undefined];
    return this.text;
  }

  private find(path: JsonPath): Node | undefined {
    this.tree ??= parseTree(this.text, [], JSONC);
    const node = this.tree && findNodeAtLocation(this.tree, [...path]);
    const isStale = ({ from, to }: Splice): boolean => !node || (from < node.offset + node.length && to > node.offset);
    if (!this.pending.some(isStale)) return node;
    this.flush();
    return this.find(path);
  }

  private applyChange({ kind, path, value }: JsonChange, beside: string | undefined): void {
    const node = this.find(kind === 'replace' ? path : path.slice(0, -1));
    if (!node) return;
    if (kind === 'replace') return void this.pending.push(replaceNode(node, value));
    const [step] = path.slice(-1);
    const keys =
      node.type === 'object' ? (node.children ?? []).map(({ children }) => String(children?.[0].value)) : undefined;
    if (kind === 'remove')
      this.pending.push(...removeMember(this.text, node, keys?.indexOf(String(step)) ?? Number(step)));
    else if (!keys)
      this.pending.push(
        ...insertMember(this.text, node, Math.min(Number(step) || 0, node.children?.length ?? 0), printJson(value)),
      );
    else {
      const place = path.length === 2 ? placeAmong(keys, String(step), beside) : keys.length;
      this.pending.push(...insertMember(this.text, node, place, `${printJson(String(step))}: ${printJson(value)}`));
    }
    this.flush();
  }
}

/**
 * The index for a new name: after `beside`, or else after its predecessor in sort order. Two branches' additions then
 * seldom conflict.
 */
function placeAmong(names: readonly string[], name: string, beside: string | undefined): number {
  const below = names.filter((each) => compareText(each, name) < 0).toSorted(compareText);
  const neighbour = beside !== undefined && names.includes(beside) ? beside : below.at(-1);
  return neighbour === undefined ? 0 : names.indexOf(neighbour) + 1;
}
