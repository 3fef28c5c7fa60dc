import type { Integers } from './column.ts';
import type { Memory } from './memory.ts';

/** A row of bits for each slot. */
export class Masks {
  /** A column for every 32 bits. */
  readonly words: readonly Integers[];

  constructor(memory: Memory, bits: number) {
    this.words = Array.from({ length: Math.ceil(bits / 32) }, () => memory.integers());
  }

  raise(slot: number, bit: number): void {
    const word = this.words[bit >> 5];
    const before = word.get(slot);
    if ((before & (1 << bit)) === 0) word.set(slot, before | (1 << bit));
  }

  lower(slot: number, bit: number): void {
    const word = this.words[bit >> 5];
    word.set(slot, word.get(slot) & ~(1 << bit));
  }

  /** The first bit at or after `from` that is up, or -1. */
  next(slot: number, from: number): number {
    for (let word = from >> 5; word < this.words.length; word++) {
      const bits = this.words[word].get(slot) & (word === from >> 5 ? -1 << from : -1);
      if (bits !== 0) return 32 * word + lowestBit(bits);
    }
    return -1;
  }
}

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);
