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

  /** The bits that are up, lowest first. */
  list(slot: number): number[] {
    const { cells, rows, width } = this.records;
    const found: number[] = [];
    for (let word = 0; word < width && slot < rows; word++) {
      for (let bits = cells[slot * width + word]; bits !== 0; bits &= bits - 1) found.push(32 * word + lowestBit(bits));
    }
    return found;
  }

  /** Lowers the first bit that is up, and gives it, or -1. */
  take(slot: number): number {
    const { cells, rows, width } = this.records;
    if (slot >= rows) return -1;
    for (let word = 0; word < width; word++) {
      const bits = cells[slot * width + word];
      if (bits === 0) continue;
      this.records.open(slot)[slot * width + word] = bits & (bits - 1);
      return 32 * word + lowestBit(bits);
    }
    return -1;
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
