import type { Rooms } from '../../space/terrain/rooms.ts';
import { frustumOf, isInFrame } from '../culling/frustum.ts';
import { PortalVisibility } from '../culling/portal-visibility.ts';
import type { Chunk } from '../level/architecture.ts';
import { CUBE_FACES, TILES_ACROSS, faceCamera } from './atlas-layout.ts';
import type { Caster } from './casters.ts';
import type { DepthMap } from './depth-map.ts';
import type { DrawCallBudget } from './draw-call-budget.ts';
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

  /** Redraws the slot's stale faces, and gives their number. They go together: if they cost too much, it gives 0. */
  redraw(slot: Slot, casters: readonly Caster[], allowance: DrawCallBudget): number {
    const { faceSize } = this;
    const { at, radius, entity } = slot.lamp;
    const near = casters.filter((caster) => caster.entity !== entity && distanceTo(caster.bounds, at) < radius);
    const stale = [...CUBE_FACES.keys()].filter((face) => slot.stale & (1 << face));
    const plans = stale.map((face) => {
      const camera = faceCamera(slot.lamp, face);
      const [sight, frustum] = [new PortalVisibility(this.rooms, camera), frustumOf(camera)];
      const seen = [...sight.rooms].filter((room) => slot.rooms.has(room));
      const walls = this.chunks
        .filter(({ rooms, shadow }) => rooms.some((room) => seen.includes(room)) && isInFrame(shadow, frustum))
        .map(({ shadow }) => shadow);
      const things = near.filter(({ bounds }) => sight.shows(bounds)).map(({ object }) => object);
      return { face, sight, objects: [...walls, ...things] };
    });
    if (!allowance.spend(plans.reduce((calls, { objects }) => calls + objects.length, 0))) return 0;
    for (const { face, sight, objects } of plans) {
      slot.sights[face] = sight;
      const tile = slot.index * CUBE_FACES.length + face;
      const [x, y] = [(tile % TILES_ACROSS) * faceSize, Math.floor(tile / TILES_ACROSS) * faceSize];
      this.map.draw({ x, y, size: faceSize }, faceCamera(slot.lamp, face), objects);
    }
    return plans.length;
  }
}
