import type { Memory } from './memory.ts';
import type { Records } from './table.ts';

/** A row of bits for each slot. */
export class Masks {
  private readonly records: Records;

  constructor(memory: Memory, bits: number) {
    this.records = memory.records(Math.ceil(bits / 32));
  }

  raise(slot: number, bit: number): void {
    this.records.open(slot)[slot * this.records.width + (bit >> 5)] |= 1 << bit;
  }

  lower(slot: number, bit: number): void {
    this.records.open(slot)[slot * this.records.width + (bit >> 5)] &= ~(1 << bit);
  }

  /** The first bit at or after `from` that is up, or -1. */
  next(slot: number, from: number): number {
    const { cells, rows, width } = this.records;
    if (slot >= rows) return -1;
    for (let word = from >> 5, wanted = -1 << from; word < width; word++, wanted = -1) {
      const bits = cells[slot * width + word] & wanted;
      if (bits !== 0) return 32 * word + 31 - Math.clz32(bits & -bits);
    }
    return -1;
  }
}
