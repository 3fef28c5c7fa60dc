// A tile marks the air in front of it, and a surface reads the air in front of itself. So char fits a surface of any
// shape, takes in its trim, and cannot show on the far side of a wall.
import type { SurfaceTile } from '../../../space/fields/surface-grid.ts';
import { boundsOf, expandBox } from '../../../space/math/box.ts';
import { prismContains } from '../../../space/math/prism.ts';
import { addScaled, dot, length, subtract, vec, type Vec } from '../../../space/math/vector.ts';
import type { Terrain } from '../../../space/terrain/terrain.ts';
import { CHAR_VOXEL, type CharVolume } from './char-volume.ts';

/** How far in metres a tile's mark reaches along its surface, in front of it, and behind it round an edge. */
const RADIUS = 0.7;
const AHEAD = 0.62;
const BEHIND = 0.2;
/** The weight at the middle of a mark. The marks of a whole surface add up to about twice this. */
export const FULL_WEIGHT = 100;

/** The texels that a tile marks, and the weight of each. */
export interface Stamp {
  readonly texels: Int32Array;
  readonly weights: Uint8Array;
}

const voxelOf = (metres: number): number => Math.round(metres / CHAR_VOXEL);

export function stampOf({ centre, normal, point }: SurfaceTile, terrain: Terrain, volume: CharVolume): Stamp {
  const { rooms } = terrain;
  const box = expandBox(boundsOf([centre, addScaled(centre, normal, AHEAD / 2)]), RADIUS);
  const solids = terrain.solidPieces.within(box);
  const cell = rooms.cellAt(point);
  const isSeen = (to: Vec): boolean =>
    ((cell && prismContains(cell, to)) || !rooms.exit(point, to)) && !solids.some(({ hull }) => hull.ray(point, to));
  const isAir = (at: Vec): boolean => rooms.at(at) !== undefined && !solids.some(({ hull }) => hull.ray(at, at));
  const [texels, weights]: number[][] = [[], []];
  for (let x = voxelOf(box.min.x); x < voxelOf(box.max.x); x++)
    for (let y = voxelOf(box.min.y); y < voxelOf(box.max.y); y++)
      for (let z = voxelOf(box.min.z); z < voxelOf(box.max.z); z++) {
        const at = vec((x + 0.5) * CHAR_VOXEL, (y + 0.5) * CHAR_VOXEL, (z + 0.5) * CHAR_VOXEL);
        const offset = subtract(at, centre);
        const height = dot(offset, normal);
        const nearness = 1 - (length(offset) ** 2 - height ** 2) / RADIUS ** 2;
        if (nearness <= 0.1 || height > AHEAD || height < -BEHIND) continue;
        if (isSeen(at)) {
          for (const texel of volume.texelsOf(vec(x, y, z))) {
            texels.push(texel);
            weights.push(Math.round(FULL_WEIGHT * nearness ** 2));
          }
        } else if (height > 0 && !isAir(at)) for (const texel of volume.texelsOf(vec(x, y, z))) volume.markSolid(texel);
      }
  return { texels: Int32Array.from(texels), weights: Uint8Array.from(weights) };
}
