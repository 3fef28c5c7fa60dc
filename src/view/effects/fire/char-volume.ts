// A sparse 3D texture of how burnt the terrain is. Bricks of voxels are made where they are needed, and a hash table in
// the texture's first slice finds them, so that the surface shader needs only one sampler.
import type { Data3DTexture } from 'three';
import { vec, type Vec } from '../../../space/math/vector.ts';
import { smoothTexture } from '../../lighting/volume-texture.ts';

/** The side of a voxel in metres. */
export const CHAR_VOXEL = 0.25;
/** The voxels along a brick. It stores one more, which its neighbour has too, so that filtering has no seams. */
export const BRICK = 8;
const STORED = BRICK + 1;
/** The bricks along a side of the texture, and the most layers of them that fit the 256 slices that WebGL2 guarantees. */
export const BRICKS_ACROSS = 8;
const MAX_SLABS = 28;
const SIDE = BRICKS_ACROSS * STORED;
/** The hash table is a square of this side. Beside it, a square of 16 tells which texture layers are flammable. */
export const TABLE_SIDE = 56;
export const MAX_PROBES = 16;
/** A channel's byte is its sum divided by this. */
export const SUM_PER_BYTE = 256;

/** The texels of one voxel. There are up to eight, because bricks overlap. */
type Texels = number[];

export class CharVolume {
  texture: Data3DTexture;
  private bytes = new Uint8ClampedArray(SIDE * SIDE * (1 + STORED) * 4);
  /** The exact sums behind the bytes, so that what was added can be taken away again. */
  private sums = new Int32Array(this.bytes.length);
  /** The first texel of each brick. It is undefined for one that did not fit. */
  private readonly bricks = new Map<number, number | undefined>();
  private brickCount = 0;

  /** @param flammable The texture layers of the materials that char. The others only get soot. */
  constructor(flammable: readonly number[]) {
    for (const layer of flammable) this.bytes[((layer >> 4) * SIDE + TABLE_SIDE + (layer & 15)) * 4] = 255;
    this.texture = this.createTexture();
  }

  /** The texels of the voxel whose centre is at `(index + 0.5) * CHAR_VOXEL`. */
  texelsOf({ x, y, z }: Vec): Texels {
    const texels: Texels = [];
    for (let i = (x - 1) >> 3; i <= x >> 3; i++)
      for (let j = (y - 1) >> 3; j <= y >> 3; j++)
        for (let k = (z - 1) >> 3; k <= z >> 3; k++) {
          const first = this.brickAt(i, j, k);
          if (first !== undefined) texels.push(first + x - i * BRICK + (y - j * BRICK + (z - k * BRICK) * SIDE) * SIDE);
        }
    return texels;
  }

  /** Marks a texel as inside a wall. The shader leaves it out of its average, so that char reaches into corners. */
  markSolid(texel: number): void {
    this.bytes[texel * 4 + 3] = 255;
  }

  /** @param amount A whole number. */
  add(texel: number, channel: number, amount: number): void {
    const index = texel * 4 + channel;
    this.bytes[index] = (this.sums[index] += amount) / SUM_PER_BYTE;
  }

  /** Has the changes sent to the GPU. If the volume has grown, that replaces `texture`. */
  upload(): void {
    if (this.texture.image.data?.buffer === this.bytes.buffer) this.texture.needsUpdate = true;
    else {
      this.texture.dispose();
      this.texture = this.createTexture();
    }
  }

  private createTexture(): Data3DTexture {
    return smoothTexture(this.bytes, vec(SIDE, SIDE, this.bytes.length / (SIDE * SIDE * 4)));
  }

  /** Brick coordinates wrap round, at 512 m across and 64 m up. */
  private brickAt(i: number, j: number, k: number): number | undefined {
    const key = (i & 255) | ((k & 255) << 8) | ((j & 31) << 16);
    if (!this.bricks.has(key)) this.bricks.set(key, this.allocate(key));
    return this.bricks.get(key);
  }

  private allocate(key: number): number | undefined {
    const brick = this.brickCount;
    const slab = Math.floor(brick / BRICKS_ACROSS ** 2);
    if (slab === MAX_SLABS) return undefined;
    for (let probe = 0; probe < MAX_PROBES; probe++) {
      const slot = ((Math.imul(key, 0x9e3779b1) >>> 12) + probe) % TABLE_SIDE ** 2;
      const entry = (Math.floor(slot / TABLE_SIDE) * SIDE + (slot % TABLE_SIDE)) * 4;
      if (this.bytes.subarray(entry, entry + 4).some(Boolean)) continue;
      new DataView(this.bytes.buffer).setUint32(entry, key | (++this.brickCount << 21), true);
      this.reserve(slab + 1);
      const [column, row] = [brick % BRICKS_ACROSS, Math.floor(brick / BRICKS_ACROSS) % BRICKS_ACROSS];
      return column * STORED + (row * STORED + (1 + slab * STORED) * SIDE) * SIDE;
    }
    return undefined;
  }

  private reserve(slabs: number): void {
    const length = SIDE * SIDE * (1 + slabs * STORED) * 4;
    if (length <= this.bytes.length) return;
    const { bytes, sums } = this;
    this.bytes = new Uint8ClampedArray(length);
    this.bytes.set(bytes);
    this.sums = new Int32Array(length);
    this.sums.set(sums);
  }
}
