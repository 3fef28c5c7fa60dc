// Finds the cells that are alight. A region is, if its particles have a standing `flame` layer.
import type { ParticleLayer } from '../../../content/art/particles.ts';
import type { CellShape, Region } from '../../../space/fields/field.ts';
import { GAS_LAYER } from '../../../space/fields/properties.ts';
import { UP, vec } from '../../../space/math/vector.ts';
import { scramble } from '../../util/random.ts';
import type { FlameBed } from './tongues.ts';

/** A liquid that is shallower than this many metres is guttering out. */
const GUTTERING_DEPTH = 0.001;

/** Whether a layer is drawn as tongues of flame on a region, and not as particles. A gas has no surface for them. */
export const isTongueLayer = ({ field }: Region, { sprite, standing }: ParticleLayer): boolean =>
  field.id !== GAS_LAYER && sprite === 'flame' && standing > 0;

export function flameBedOf(
  { field }: Region,
  { cell, box, point }: CellShape,
  layers: readonly ParticleLayer[],
): FlameBed {
  const at = vec(point.x, box.max.y, point.z);
  return {
    key: scramble(scramble(scramble(cell.x) + cell.y) + cell.z) >>> 8,
    at,
    normal: UP,
    side: field.cellSize,
    headroom: (field.roomOf(cell)?.bounds.max.y ?? Infinity) - at.y,
    vigour: Math.min(1, (box.max.y - box.min.y) / GUTTERING_DEPTH),
    layers,
  };
}
