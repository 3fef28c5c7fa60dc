import { growWords } from './table.ts';

/** A bit set for each entity slot. It is a cache that tells `destroy` where to look, so a stale set bit is harmless. */
export class BitMasks {
  private words = new Int32Array(0);
  /** The number of 32-bit words for each slot. */
  private readonly width: number;

  constructor(bits: number) {
    this.width = Math.ceil(bits / 32);
  }

  set(slot: number, bit: number): void {
    const word = slot * this.width + (bit >> 5);
    if (word >= this.words.length) this.words = growWords(this.words, 2 * (slot + 1) * this.width);
    this.words[word] |= 1 << bit;
  }

  /** Lists the set bits, lowest first. */
  list(slot: number): number[] {
    const found: number[] = [];
    this.words.subarray(slot * this.width, (slot + 1) * this.width).forEach((word, index) => {
      for (let bits = word; bits !== 0; bits &= bits - 1) found.push(32 * index + lowestBit(bits));
    });
    return found;
  }

  /** Clears the lowest set bit and returns it, or -1 if none is set. */
  takeLowest(slot: number): number {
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
