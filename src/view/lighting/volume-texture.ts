import { Data3DTexture, LinearFilter } from 'three';
import type { Vec } from '../../space/math/vector.ts';

/** Returns `count` copies of a texel of four bytes. */
export function repeatTexel(texel: Uint8ClampedArray, count: number): Uint8ClampedArray {
  return new Uint8ClampedArray(new Uint32Array(count).fill(new Uint32Array(texel.buffer)[0]).buffer);
}

/** Creates a linearly filtered 3D texture with four bytes in each cell. */
export function smoothTexture(bytes: Uint8ClampedArray, { x, y, z }: Vec): Data3DTexture {
  const texture = new Data3DTexture(new Uint8Array(bytes.buffer), x, y, z);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
