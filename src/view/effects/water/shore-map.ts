import { DataTexture, LinearFilter, RGFormat, Vector4 } from 'three';
import type { Hull } from '../../../space/collision/hull.ts';
import type { Box } from '../../../space/math/box.ts';

/** The map's width in texels, and the greatest depth and distance from the shore that it holds, in metres. */
export const SHORE_MAP = { size: 512, deepest: 5, furthest: 12 };

/** A chart of the sea. R is the depth of the water, and G the distance to the nearest thing that breaks its surface. */
export interface ShoreMap {
  readonly texture: DataTexture;
  /** The lowest x and z of the area, and the reciprocals of its width and length. */
  readonly frame: Vector4;
  dispose(): void;
}

/**
 * @param bedAt The height of the sea bed, apart from the hulls.
 * @param hulls Ground, rocks and piles. One that is wholly above the water, such as a jetty's deck, leaves no mark.
 */
export function bakeShoreMap(
  { min, max }: Box,
  level: number,
  bedAt: (x: number, z: number) => number,
  hulls: readonly Hull[],
): ShoreMap {
  const { size, deepest, furthest } = SHORE_MAP;
  const [stepX, stepZ] = [(max.x - min.x) / size, (max.z - min.z) / size];
  const xOf = (column: number): number => min.x + (column + 0.5) * stepX;
  const zOf = (row: number): number => min.z + (row + 0.5) * stepZ;
  const depths = new Float32Array(size * size).map(
    (_, at) => level - bedAt(xOf(at % size), zOf(Math.floor(at / size))),
  );
  for (const hull of hulls) {
    const { min: low, max: high } = hull.bounds;
    if (low.y > level || high.y < level - deepest) continue;
    for (let row = Math.max(0, Math.ceil((low.z - min.z) / stepZ - 0.5)); row < size && zOf(row) <= high.z; row++) {
      for (
        let column = Math.max(0, Math.ceil((low.x - min.x) / stepX - 0.5));
        column < size && xOf(column) <= high.x;
        column++
      ) {
        const at = row * size + column;
        depths[at] = Math.min(depths[at], level - topUnder(hull, xOf(column), level, zOf(row)));
      }
    }
  }
  const distances = distancesToLand(depths, stepX, stepZ);
  const bytes = new Uint8ClampedArray(2 * size * size);
  depths.forEach((depth, at) => {
    bytes[2 * at] = (255 * depth) / deepest;
    bytes[2 * at + 1] = (255 * distances[at]) / furthest;
  });
  const texture = new DataTexture(new Uint8Array(bytes.buffer), size, size, RGFormat);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  const frame = new Vector4(min.x, min.z, 1 / (max.x - min.x), 1 / (max.z - min.z));
  return { texture, frame, dispose: () => texture.dispose() };
}

/** The height of the highest point of a hull that is straight below (x, y, z), or -Infinity. */
function topUnder({ planes }: Hull, x: number, y: number, z: number): number {
  let [bottom, top] = [-Infinity, y];
  for (const { normal, offset } of planes) {
    const slack = offset - normal.x * x - normal.z * z;
    if (normal.y > 1e-6) top = Math.min(top, slack / normal.y);
    else if (normal.y < -1e-6) bottom = Math.max(bottom, slack / normal.y);
    else if (slack < -1e-6) return -Infinity;
  }
  return bottom <= top ? top : -Infinity;
}

/** A chamfer distance transform: one sweep forwards over the map, and one back. */
function distancesToLand(depths: Float32Array, stepX: number, stepZ: number): Float32Array {
  const { size, furthest } = SHORE_MAP;
  const distances = depths.map((depth) => (depth > 0 ? furthest : 0));
  const diagonal = Math.hypot(stepX, stepZ);
  for (const way of [1, -1]) {
    for (let count = size + 1; count < distances.length; count++) {
      const at = way > 0 ? count : distances.length - 1 - count;
      const before = at - way * size;
      const slanting = Math.min(distances[before - 1], distances[before + 1]) + diagonal;
      distances[at] = Math.min(distances[at], distances[at - way] + stepX, distances[before] + stepZ, slanting);
    }
  }
  return distances;
}
