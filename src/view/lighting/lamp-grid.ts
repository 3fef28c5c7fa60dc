import { Data3DTexture, RGIntegerFormat, UnsignedIntType } from 'three';
import { boxAround, expandBox, intersectionOf, intersects, type Box } from '../../space/math/box.ts';
import { prismMeetsBox } from '../../space/math/prism.ts';
import { raise, vec } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Lamp } from './lamps.ts';
import { distanceTo } from './reach.ts';
import { VoxelGrid, raisedPartsOf } from './voxel-grid.ts';

/** The smallest size of a cell, in metres. */
const CELL = 1;
const MAX_CELLS = 64_000;
/** Distance in metres beyond its own room that a lamp's bounce light reaches. */
const SPILL = 0.55;
/** Height in metres above a sky room that its lamps may light, for eaves and gables. */
const ROOFS = 5;

/**
 * The light grid for clustered shading. Each cell of the level has a 64-bit mask of the lamps that may reach it, so no
 * cell can overflow.
 */
export class LampGrid {
  readonly cells: VoxelGrid;
  readonly texture: Data3DTexture;
  private readonly masks: Uint32Array;
  private readonly marked = new Map<number, number[]>();

  constructor(level: Box) {
    this.cells = new VoxelGrid(expandBox({ min: level.min, max: raise(level.max, ROOFS) }, 2 * CELL), CELL, MAX_CELLS);
    this.masks = new Uint32Array(this.cells.total * 2);
    const { x, y, z } = this.cells.counts;
    this.texture = new Data3DTexture(this.masks, x, y, z);
    this.texture.format = RGIntegerFormat;
    this.texture.type = UnsignedIntType;
    this.texture.needsUpdate = true;
  }

  /**
   * Lists a lamp in the cells within its radius, in the given rooms only.
   * @param sees Whether the lamp may shine on a box. It is called only for boxes away from the lamp's own room.
   */
  place(slot: number, { at, radius, room: own }: Lamp, rooms: Iterable<Room>, sees: (box: Box) => boolean): void {
    this.clear(slot);
    const words: number[] = [];
    const reach = boxAround(at, vec(radius, radius, radius));
    const half = vec(this.cells.size / 2, this.cells.size / 2, this.cells.size / 2);
    const isHome = (box: Box): boolean => !own || own.parts.some((part) => prismMeetsBox(part, expandBox(box, SPILL)));
    for (const room of rooms) {
      for (const prism of raisedPartsOf(room, room.sky ? ROOFS : 0)) {
        const air = expandBox(prism.bounds, -0.01);
        if (!intersects(air, reach)) continue;
        this.cells.within(intersectionOf(air, reach), (index, x, y, z) => {
          const box = intersectionOf(air, boxAround(vec(x, y, z), half));
          if (distanceTo(box, at) > radius + 0.05 || !prismMeetsBox(prism, box)) return;
          if (isHome(box) || sees(expandBox(box, 0.06))) words.push(index * 2 + (slot >> 5));
        });
      }
    }
    for (const word of words) this.masks[word] |= 1 << (slot & 31);
    this.marked.set(slot, words);
    this.texture.needsUpdate = true;
  }

  clear(slot: number): void {
    for (const word of this.marked.get(slot) ?? []) this.masks[word] &= ~(1 << (slot & 31));
    if (this.marked.delete(slot)) this.texture.needsUpdate = true;
  }
}
