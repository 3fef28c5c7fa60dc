import { Data3DTexture, RGIntegerFormat, UnsignedIntType } from 'three';
import { boxAround, common, grow, meets, type Box } from '../../space/box.ts';
import type { Room } from '../../space/rooms.ts';
import { vec, type Vec } from '../../space/vector.ts';
import { Cells } from './cells.ts';
import { distanceTo } from './reach.ts';

/** Metres. */
const CELL = 1.5;
const MOST_CELLS = 40_000;
/** Metres beyond a room under the sky that its lamps may light: eaves and gables. */
const ROOFS = 5;

/** Which lamps may reach each cube of the level, as one bit a lamp. A cube can list them all. */
export class LampGrid {
  readonly cells: Cells;
  readonly texture: Data3DTexture;
  private readonly masks: Uint32Array;
  private readonly marked = new Map<number, number[]>();

  constructor(level: Box) {
    this.cells = new Cells(grow(level, ROOFS + CELL), CELL, MOST_CELLS);
    this.masks = new Uint32Array(this.cells.total * 2);
    const { x, y, z } = this.cells.counts;
    this.texture = new Data3DTexture(this.masks, x, y, z);
    this.texture.format = RGIntegerFormat;
    this.texture.type = UnsignedIntType;
    this.texture.needsUpdate = true;
  }

  /** Lists a lamp in the cubes within its radius, in the given rooms only. */
  place(slot: number, at: Vec, radius: number, rooms: Iterable<Room>): void {
    this.clear(slot);
    const words: number[] = [];
    const reach = boxAround(at, vec(radius, radius, radius));
    const half = vec(this.cells.size / 2, this.cells.size / 2, this.cells.size / 2);
    for (const room of rooms) {
      const air = grow(room.box, room.sky ? 0.1 : -0.01);
      const box = room.sky ? { min: air.min, max: { ...air.max, y: air.max.y + ROOFS } } : air;
      if (!meets(box, reach)) continue;
      this.cells.within(common(box, reach), (index, x, y, z) => {
        if (distanceTo(boxAround(vec(x, y, z), half), at) < radius + 0.05) words.push(index * 2 + (slot >> 5));
      });
    }
    for (const word of words) this.masks[word] |= 1 << (slot & 31);
    this.marked.set(slot, words);
    this.texture.needsUpdate = true;
  }

  clear(slot: number): void {
    for (const word of this.marked.get(slot) ?? []) this.masks[word] &= ~(1 << (slot & 31));
    if (this.marked.delete(slot)) this.texture.needsUpdate = true;
  }

  /** The slots listed at a point. */
  at(point: Vec): number[] {
    const slots: number[] = [];
    this.cells.within({ min: point, max: point }, (index) => {
      for (let slot = 0; slot < 64; slot++)
        if (this.masks[index * 2 + (slot >> 5)] & (1 << (slot & 31))) slots.push(slot);
    });
    return slots;
  }
}
