import { diffTexts, mergeWords, type Delta } from './delta.ts';
import type { Snapshot } from './memory.ts';

/** What the objects round a moment's words weigh, roughly. */
const OVERHEAD_BYTES = 250;

/** A past world, which never changes: its parent, plus a delta. The first of a family is a whole snapshot. */
export class Moment {
  /** Steps from the first of its family. */
  readonly depth: number;

  private constructor(
    readonly root: Snapshot,
    readonly parent: Moment | undefined,
    /** As in a `Delta`, from its parent. */
    readonly words: Int32Array,
    readonly texts: readonly string[],
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  static first(snapshot: Snapshot): Moment {
    return new Moment(snapshot, undefined, new Int32Array(0), snapshot.texts);
  }

  /** What it holds beyond its ancestors. */
  get bytes(): number {
    return OVERHEAD_BYTES + this.words.byteLength + (this.texts === this.parent?.texts ? 0 : 8 * this.texts.length);
  }

  child(words: Int32Array, texts: readonly string[]): Moment {
    return new Moment(this.root, this, words, texts);
  }
}

/** From one past world to another, by way of their nearest common ancestor. */
export function diff(from: Moment, to: Moment): Delta {
  const steps: Int32Array[] = [];
  for (let [a, b] = [from, to]; a !== b;) {
    if (a.depth < b.depth) [a, b] = [b, a];
    if (!a.parent) throw new Error('These worlds have no common ancestor.');
    steps.push(a.words);
    a = a.parent;
  }
  return { words: mergeWords(steps), texts: diffTexts(from.texts, to.texts) };
}
