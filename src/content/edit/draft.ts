import type { Edit } from './edit.ts';
import { editText, tidy } from './edit-text.ts';
import { applySplices, type Splice } from './splices.ts';

/** What leads from the present texts to their neighbours in the history, and its name. */
interface Turn {
  readonly label: string;
  readonly splices: ReadonlyMap<string, Splice>;
}

/** The texts of a level and its libraries as they are being edited, with every step back and forward. */
export class Draft {
  private readonly byFile = new Map<string, string>();
  /** The last text of each file that was found canonical. Such a file stays so, and any other keeps its own layout. */
  private readonly canonical = new Map<string, string>();
  private readonly past: Turn[] = [];
  private future: Turn[] = [];

  get texts(): ReadonlyMap<string, string> {
    return this.byFile;
  }

  get undoes(): string | undefined {
    return this.past.at(-1)?.label;
  }

  get redoes(): string | undefined {
    return this.future.at(-1)?.label;
  }

  /** A file that is open already stays as it is. */
  open(file: string, text: string): void {
    if (!this.byFile.has(file)) this.byFile.set(file, text);
  }

  /** The files must be sound JSON. False if nothing changed. */
  edit(label: string, edits: readonly Edit[]): boolean {
    return this.replace(label, this.preview(edits));
  }

  /** The texts that these edits would change, as they would then be. */
  preview(edits: readonly Edit[]): Map<string, string> {
    const texts = new Map<string, string>();
    for (const [file, before] of this.byFile) {
      const after = editText(
        before,
        edits.filter((edit) => edit.file === file),
      );
      if (after === before) continue;
      const isCanonical = this.canonical.get(file) === before || tidy(before) === before;
      const text = isCanonical ? tidy(after) : after;
      if (isCanonical) this.canonical.set(file, text);
      texts.set(file, text);
    }
    return texts;
  }

  replace(label: string, texts: ReadonlyMap<string, string>): boolean {
    const changed = [...texts].filter(([file, text]) => this.byFile.get(file) !== text);
    if (changed.length === 0) return false;
    const splices = new Map(changed.map(([file, text]) => [file, spliceBetween(this.byFile.get(file) ?? '', text)]));
    this.past.push(this.take({ label, splices }));
    this.future = [];
    return true;
  }

  undo(): void {
    const turn = this.past.pop();
    if (turn) this.future.push(this.take(turn));
  }

  redo(): void {
    const turn = this.future.pop();
    if (turn) this.past.push(this.take(turn));
  }

  /** Gives the turn that leads back. */
  private take({ label, splices }: Turn): Turn {
    const back = new Map<string, Splice>();
    for (const [file, splice] of splices) {
      const before = this.byFile.get(file) ?? '';
      this.byFile.set(file, applySplices(before, [splice]));
      // A slice would keep its whole text alive, for each step of the history.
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
