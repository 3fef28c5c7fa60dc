// Spreads the particles of a pool, a cloud or a burning surface over its cells. A recipe's counts are for a square metre.
import type { CellShape, Region } from '../../../space/fields/field.ts';
import { LIQUID_LAYER } from '../../../space/fields/properties.ts';
import { vec, type Vec } from '../../../space/math/vector.ts';
import { randomBetween, type VisualRandom } from '../../util/random.ts';

/** The area of a cell in square metres. A cubic metre of gas counts as one. */
export const cellAreaOf = ({ field }: Region): number => field.cellSize * field.cellSize;

export const regionAreaOf = (region: Region): number => region.shapes.length * cellAreaOf(region);

/** A random point on top of a liquid's cell, or inside any other. */
export function randomPointOfCell({ field }: Region, { box: { min, max } }: CellShape, random: VisualRandom): Vec {
  const y = field.id === LIQUID_LAYER ? max.y : randomBetween(random, min.y, max.y);
  return vec(randomBetween(random, min.x, max.x), y, randomBetween(random, min.z, max.z));
}

export function randomPointOfRegion(region: Region, random: VisualRandom): Vec {
  return randomPointOfCell(region, region.shapes[Math.floor(random() * region.shapes.length)], random);
}
