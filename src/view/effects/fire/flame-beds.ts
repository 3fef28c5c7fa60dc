// Finds the cells that are alight. A region is, if its particles have a standing `flame` layer.
import type { ParticleLayer } from '../../../content/art/particles.ts';
import type { FieldCell } from '../../../ecs/index.ts';
import type { Region } from '../../../space/fields/field.ts';
import { GAS_LAYER } from '../../../space/fields/properties.ts';
import { SurfaceField } from '../../../space/fields/surface-field.ts';
import { UP, atHeight, type Vec } from '../../../space/math/vector.ts';
import type { Room } from '../../../space/terrain/room.ts';
import { scramble } from '../../util/random.ts';
import type { FlameBed } from './tongues.ts';

/** A liquid that is shallower than this many metres is guttering out. */
const GUTTERING_DEPTH = 0.001;
/** The flames on a surface are low until about this share of it has burnt. */
const TAKES_HOLD = 0.3;

/** Whether a layer is drawn as tongues of flame on a region, and not as particles. A gas has no surface for them. */
export const isTongueLayer = ({ field }: Region, { sprite, standing }: ParticleLayer): boolean =>
  field.id !== GAS_LAYER && sprite === 'flame' && standing > 0;

const keyOf = ({ x, y, z }: FieldCell): number => scramble(scramble(scramble(x) + y) + z) >>> 8;

export function flameBedsOf({ field, shapes }: Region, layers: readonly ParticleLayer[], tick: number): FlameBed[] {
  const bedOf = (cell: FieldCell, at: Vec, normal: Vec, vigour: number, room: Room | undefined): FlameBed => {
    const headroom = room && !room.sky ? room.bounds.max.y - at.y : Infinity;
    return { key: keyOf(cell), at, normal, side: field.cellSize, headroom, vigour, layers };
  };
  return shapes.flatMap(({ cell, box: { min, max }, point }) => {
    if (!(field instanceof SurfaceField))
      return bedOf(
        cell,
        atHeight(point, max.y),
        UP,
        Math.min(1, (max.y - min.y) / GUTTERING_DEPTH),
        field.roomOf(cell),
      );
    const flame = field.flameOf(cell, tick);
    if (!flame) return [];
    const { tile, heat, char } = flame;
    return bedOf(cell, tile.centre, tile.normal, Math.min(heat, 0.2 + char / TAKES_HOLD), tile.room);
  });
}
