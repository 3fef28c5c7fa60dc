import { diffTexts, mergeWords, type Delta } from './delta.ts';
import type { Snapshot } from './memory.ts';

/** The approximate size in bytes of a moment's objects, apart from its words. */
const OVERHEAD_BYTES = 250;

/**
 * An immutable past state of a world, stored as its parent plus a delta. Moments form a tree whose root is a snapshot.
 */
export class Moment {
  /** The number of steps from the root. */
  readonly depth: number;

  private constructor(
    readonly root: Snapshot,
    readonly parent: Moment | undefined,
    /** The difference from the parent, in the format of `Delta.words`. */
    readonly words: Int32Array,
    readonly texts: readonly string[],
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  static first(snapshot: Snapshot): Moment {
    return new Moment(snapshot, undefined, new Int32Array(0), snapshot.texts);
  }

  /** The approximate memory that this moment adds to that of its ancestors. */
  get bytes(): number {
    return OVERHEAD_BYTES + this.words.byteLength + (this.texts === this.parent?.texts ? 0 : 8 * this.texts.length);
  }

  child(words: Int32Array, texts: readonly string[]): Moment {
    return new Moment(this.root, this, words, texts);
  }
}

/** Computes the delta between two moments, by way of their nearest common ancestor. */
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
