// The detail of natural rock, and estimates of the vertices that view/country/ builds for it.
import { sizeOf } from '../../../space/math/box.ts';
import { perimeterOf, polygonArea } from '../../../space/math/polygon.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { GroundSolid } from '../../../space/terrain/solids.ts';

/** The width of a facet of a cave's rock, in metres. */
export const CAVE_FACET = 0.4;

/** The longest edge of a cliff's facets in metres. It grows with the cliffs' area in m², which bounds their number. */
export const cliffFacetFor = (area: number): number => Math.max(0.7, Math.sqrt(area / 5000));

export function caveCost({ outline, bounds }: Room): number {
  return (7 * (perimeterOf(outline) * sizeOf(bounds).y + polygonArea(outline))) / (CAVE_FACET * CAVE_FACET);
}

/** The vertices that cliffs add to ground whose material has `steep`. */
export function cliffCost({ heights, box }: GroundSolid): number {
  const [spanX, spanZ] = [sizeOf(box).x / (heights[0].length - 1), sizeOf(box).z / (heights.length - 1)];
  let [cells, area] = [0, 0];
  heights.slice(1).forEach((row, above) =>
    row.slice(1).forEach((height, left) => {
      const [slopeX, slopeZ] = [(height - row[left]) / spanX, (height - heights[above][left + 1]) / spanZ];
      const squared = slopeX * slopeX + slopeZ * slopeZ;
      if (squared < 0.5) return;
      cells++;
      area += spanX * spanZ * Math.sqrt(1 + squared);
    }),
  );
  return 6 * cells + (25 * area) / (cliffFacetFor(area) * cliffFacetFor(area));
}
