import { Data3DTexture, LinearFilter } from 'three';
import type { Vec } from '../../space/math/vector.ts';

/** @param texel Four bytes. */
export function repeatTexel(texel: Uint8ClampedArray, count: number): Uint8ClampedArray {
  return new Uint8ClampedArray(new Uint32Array(count).fill(new Uint32Array(texel.buffer)[0]).buffer);
}

/** A 3D texture of four bytes a cell, which blends from one cell to the next. */
export function smoothTexture(bytes: Uint8ClampedArray, { x, y, z }: Vec): Data3DTexture {
  const texture = new Data3DTexture(new Uint8Array(bytes.buffer), x, y, z);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
