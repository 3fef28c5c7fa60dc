import { intersects } from '../math/box.ts';
import { normalisePolygon } from '../math/polygon.ts';
import { expandPrism, plansOverlap, prismOver, withHeights } from '../math/prism.ts';
import { flatten, raise } from '../math/vector.ts';
import { envelopeOf, type Building } from './buildings.ts';
import { HeightField } from './height-field.ts';
import type { GroundSolid } from './solids.ts';

/** Ground is cut back to this many metres under a floor, and for this many metres round the walls. */
const UNDER_FLOOR = 0.03;
const APRON = 0.5;

/** Lowers the ground wherever it would come up through the floor of a building. */
export function levelGround(solid: GroundSolid, buildings: readonly Building[]): GroundSolid {
  const field = new HeightField(solid);
  const limits = new Map<number, number>();
  for (const building of buildings) {
    const { min, max } = building.bounds;
    const limit = min.y - UNDER_FLOOR;
    for (const part of envelopeOf(building).parts) {
      const site = withHeights(expandPrism(part, building.exterior.taper + APRON), limit, max.y);
      if (!intersects(site.bounds, field.bounds)) continue;
      field.cellsUnder(site.bounds, (column, row) => {
        const points = [0, 1, 3, 2].map((corner) => [column + (corner & 1), row + (corner >> 1)] as const);
        const cell = prismOver(normalisePolygon(points.map((point) => flatten(field.pointAt(...point)))), 0, 0);
        for (const [x, z] of plansOverlap(cell, site) ? points : []) {
          const index = z * field.columns + x;
          if (limit < (limits.get(index) ?? field.pointAt(x, z).y)) limits.set(index, limit);
        }
      });
    }
  }
  if (limits.size === 0) return solid;
  // The ground's underside drops too, if the floor is no higher than it.
  const bottom = [...limits.values()].reduce((lowest, each) => Math.min(lowest, each - UNDER_FLOOR), field.bottom);
  const heights = solid.heights.map((row, z) =>
    row.map((_, x) => (limits.get(z * field.columns + x) ?? field.pointAt(x, z).y) - bottom),
  );
  return { ...solid, heights, box: { ...solid.box, min: raise(solid.box.min, bottom - field.bottom) } };
}
