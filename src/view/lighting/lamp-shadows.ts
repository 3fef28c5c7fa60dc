import type { Rooms } from '../../space/rooms.ts';
import type { Chunk } from '../architecture/architecture.ts';
import { Sight } from '../culling/sight.ts';
import { CUBE_FACES, TILES_ACROSS, faceCamera } from './atlas-layout.ts';
import type { Caster } from './casters.ts';
import type { DepthMap } from './depth-map.ts';
import type { Slot } from './lamp-slots.ts';
import { distanceTo } from './reach.ts';

/** One atlas of depths, with six tiles for each lamp. */
export class LampShadows {
  readonly faceSize: number;

  constructor(
    private readonly map: DepthMap,
    private readonly rooms: Rooms,
    private readonly chunks: readonly Chunk[],
  ) {
    this.faceSize = map.size / TILES_ACROSS;
  }

  /** Redraws the slot's stale faces, and gives their number. */
  redraw(slot: Slot, casters: readonly Caster[]): number {
    const { faceSize } = this;
    const { at, radius, entity } = slot.lamp;
    const near = casters.filter((caster) => caster.entity !== entity && distanceTo(caster.bounds, at) < radius);
    let drawn = 0;
    CUBE_FACES.forEach((_, face) => {
      if (!(slot.stale & (1 << face))) return;
      const camera = faceCamera(slot.lamp, face);
      const sight = new Sight(this.rooms, camera);
      const seen = [...sight.rooms].filter((room) => slot.rooms.has(room));
      slot.sights[face] = sight;
      const walls = this.chunks
        .filter(({ rooms }) => rooms.some((room) => seen.includes(room)))
        .map(({ shadow }) => shadow);
      const things = near.filter(({ bounds }) => sight.shows(bounds)).map(({ object }) => object);
      const tile = slot.index * CUBE_FACES.length + face;
      const [x, y] = [(tile % TILES_ACROSS) * faceSize, Math.floor(tile / TILES_ACROSS) * faceSize];
      this.map.draw({ x, y, size: faceSize }, camera, [...walls, ...things]);
      drawn++;
    });
    return drawn;
  }
}
