import { editText, formatKeepingLineEnds } from './edit-text.ts';
import type { Edit } from './edit.ts';
import { applySplices, type Splice } from './splices.ts';

/** One undo or redo step: its label, and the splice to apply to each file. */
interface HistoryStep {
  readonly label: string;
  readonly splices: ReadonlyMap<string, Splice>;
}

/** The text of a level and its libraries during editing, with unlimited undo and redo. */
export class EditHistory {
  private readonly byFile = new Map<string, string>();
  /**
   * The last text of each file that was in the canonical layout. Such a file is reformatted after each edit; any other
   * keeps its own layout.
   */
  private readonly canonical = new Map<string, string>();
  private readonly undoStack: HistoryStep[] = [];
  private redoStack: HistoryStep[] = [];

  get texts(): ReadonlyMap<string, string> {
    return this.byFile;
  }

  get undoLabel(): string | undefined {
    return this.undoStack.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.redoStack.at(-1)?.label;
  }

  /** Adds a file, unless it is already open. */
  open(file: string, text: string): void {
    if (!this.byFile.has(file)) this.byFile.set(file, text);
  }

  /** Applies edits as one undo step, and returns false if nothing changed. The files must be valid JSON. */
  edit(label: string, edits: readonly Edit[]): boolean {
    return this.replace(label, this.preview(edits));
  }

  /** The new text of each file that these edits would change. Nothing is applied. */
  preview(edits: readonly Edit[]): Map<string, string> {
    const texts = new Map<string, string>();
    for (const [file, before] of this.byFile) {
      const after = editText(
        before,
        edits.filter((edit) => edit.file === file),
      );
      if (after === before) continue;
      const isCanonical = this.canonical.get(file) === before || formatKeepingLineEnds(before) === before;
      const text = isCanonical ? formatKeepingLineEnds(after) : after;
      if (isCanonical) this.canonical.set(file, text);
      texts.set(file, text);
    }
    return texts;
  }

  replace(label: string, texts: ReadonlyMap<string, string>): boolean {
    const changed = [...texts].filter(([file, text]) => this.byFile.get(file) !== text);
    if (changed.length === 0) return false;
    const splices = new Map(changed.map(([file, text]) => [file, spliceBetween(this.byFile.get(file) ?? '', text)]));
    this.undoStack.push(this.apply({ label, splices }));
    this.redoStack = [];
    return true;
  }

  undo(): void {
    const step = this.undoStack.pop();
    if (step) this.redoStack.push(this.apply(step));
  }

  redo(): void {
    const step = this.redoStack.pop();
    if (step) this.undoStack.push(this.apply(step));
  }

  /** Applies a step, and returns its inverse. */
  private apply({ label, splices }: HistoryStep): HistoryStep {
    const back = new Map<string, Splice>();
    for (const [file, splice] of splices) {
      const before = this.byFile.get(file) ?? '';
      this.byFile.set(file, applySplices(before, [splice]));
      // Copy the characters. A slice would keep the whole old text in memory, for each step of the history.
      const text = before.slice(splice.from, splice.to).split('').join('');
      back.set(file, { from: splice.from, to: splice.from + splice.text.length, text });
    }
    return { label, splices: back };
  }
}

function spliceBetween(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { from: head, to: before.length - tail, text: after.slice(head, after.length - tail) };
}
