import { lengthened } from './table.ts';

/** A row of bits for each slot. A cache, which tells `destroy` where to look: a bit that is up needlessly does no harm. */
export class Masks {
  private words = new Int32Array(0);
  /** Words in a row. */
  private readonly width: number;

  constructor(bits: number) {
    this.width = Math.ceil(bits / 32);
  }

  raise(slot: number, bit: number): void {
    const word = slot * this.width + (bit >> 5);
    if (word >= this.words.length) this.words = lengthened(this.words, 2 * (slot + 1) * this.width);
    this.words[word] |= 1 << bit;
  }

  /** The bits that are up, lowest first. */
  list(slot: number): number[] {
    const found: number[] = [];
    this.words.subarray(slot * this.width, (slot + 1) * this.width).forEach((word, index) => {
      for (let bits = word; bits !== 0; bits &= bits - 1) found.push(32 * index + lowestBit(bits));
    });
    return found;
  }

  /** Lowers the first bit that is up, and gives it, or -1. */
  take(slot: number): number {
    const { words, width } = this;
    if (slot * width >= words.length) return -1;
    for (let index = 0; index < width; index++) {
      const bits = words[slot * width + index];
      if (bits === 0) continue;
      words[slot * width + index] = bits & (bits - 1);
      return 32 * index + lowestBit(bits);
    }
    return -1;
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
