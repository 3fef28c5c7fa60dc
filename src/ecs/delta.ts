import { growWords } from './table.ts';

/** The difference between two states of a world's memory. It is plain data, so it can be posted to a worker. */
export interface Delta {
  /**
   * For each column that differs: its number, a count, and that many entries. An entry has one of three forms:
   * - Long: the complement of a 32-bit word's index, and then its XOR.
   * - Short: one positive number, with the gap from the last index in bits 24 to 29, and the XOR below them.
   * - Pair: the same with bit 30 set, for two adjacent words whose XORs have 12 bits each.
   */
  readonly words: Int32Array;
  /** The change to the interned strings: keep the first `kept`, and then append `added`. */
  readonly texts: { readonly kept: number; readonly added: readonly string[] };
}

const SHORT_BITS = 24;
const PAIR_BITS = 12;
const MAX_GAP = 63;
const PAIR = 1 << 30;

/** Builds a delta's `words`, one column at a time. */
export class WordWriter {
  private words = new Int32Array(1024);
  private length = 0;
  private column = -1;
  private countAt = 0;
  private lastIndex = 0;
  /** Whether the last entry is short, and has room for a second XOR. */
  private canPair = false;

  add(column: number, index: number, xor: number): void {
    if (this.length + 4 > this.words.length) this.words = growWords(this.words, 2 * this.length);
    const { words } = this;
    if (column !== this.column) {
      words[this.length++] = this.column = column;
      words[(this.countAt = this.length++)] = this.lastIndex = 0;
      this.canPair = false;
    }
    const gap = index - this.lastIndex;
    this.lastIndex = index;
    if (this.canPair && gap === 1 && xor >>> PAIR_BITS === 0) {
      words[this.length - 1] |= PAIR | (xor << PAIR_BITS);
      this.canPair = false;
      return;
    }
    words[this.countAt]++;
    const isShort = gap > 0 && gap <= MAX_GAP && xor >>> SHORT_BITS === 0;
    this.canPair = isShort && xor >>> PAIR_BITS === 0;
    if (isShort) words[this.length++] = (gap << SHORT_BITS) | xor;
    else {
      words[this.length++] = ~index;
      words[this.length++] = xor;
    }
  }

  /** Returns the words, and empties the writer for reuse. */
  finish(): Int32Array {
    const words = this.words.slice(0, this.length);
    this.length = 0;
    this.column = -1;
    return words;
  }
}

export function eachWord(words: Int32Array, visit: (column: number, index: number, xor: number) => void): void {
  for (let at = 0; at < words.length;) {
    const column = words[at++];
    for (let left = words[at++], index = 0; left > 0; left--) {
      const entry = words[at++];
      index = entry < 0 ? ~entry : index + ((entry >> SHORT_BITS) & MAX_GAP);
      const xors = entry & ((1 << SHORT_BITS) - 1);
      if (entry < 0) visit(column, index, words[at++]);
      else if ((entry & PAIR) === 0) visit(column, index, xors);
      else {
        visit(column, index, xors & ((1 << PAIR_BITS) - 1));
        visit(column, ++index, xors >> PAIR_BITS);
      }
    }
  }
}

/**
 * Merges several deltas' words into one. XOR is commutative and its own inverse, so the order and the direction of the
 * steps do not matter.
 */
export function mergeWords(steps: readonly Int32Array[]): Int32Array {
  if (steps.length === 1) return steps[0];
  const columns = new Map<number, Map<number, number>>();
  for (const step of steps) {
    eachWord(step, (column, index, xor) => {
      let words = columns.get(column);
      if (!words) columns.set(column, (words = new Map<number, number>()));
      words.set(index, (words.get(index) ?? 0) ^ xor);
    });
  }
  const writer = new WordWriter();
  for (const [column, words] of columns) for (const [index, xor] of words) if (xor) writer.add(column, index, xor);
  return writer.finish();
}

export function diffTexts(from: readonly string[], to: readonly string[]): Delta['texts'] {
  let kept = from === to ? to.length : 0;
  while (kept < to.length && from[kept] === to[kept]) kept++;
  return { kept, added: to.slice(kept) };
}
