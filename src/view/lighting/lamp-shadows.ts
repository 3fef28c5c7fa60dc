import type { Rooms } from '../../space/terrain/rooms.ts';
import { frustumOf, isInFrustum, toBox3 } from '../culling/frustum.ts';
import { PortalVisibility } from '../culling/portal-visibility.ts';
import type { LevelGeometry } from '../level/level-geometry.ts';
import { CUBE_FACES, TILES_ACROSS, faceCamera, isSpotlight } from './atlas-layout.ts';
import type { ShadowCaster } from './casters.ts';
import type { DepthMap } from './depth-map.ts';
import type { DrawCallBudget } from './draw-call-budget.ts';
import type { LampSlot } from './lamp-slots.ts';
import { distanceTo } from './reach.ts';

/** Draws the lamps' shadow maps into one atlas, with six tiles for each lamp. */
export class LampShadows {
  readonly faceSize: number;

  constructor(
    private readonly map: DepthMap,
    private readonly rooms: Rooms,
    private readonly level: Pick<LevelGeometry, 'chunks' | 'moonOccluder'>,
  ) {
    this.faceSize = map.size / TILES_ACROSS;
  }

  /**
   * Redraws all of the slot's stale faces, and returns their number. If they exceed the budget, it draws none and
   * returns 0.
   */
  redraw(slot: LampSlot, casters: readonly ShadowCaster[], budget: DrawCallBudget): number {
    const { faceSize } = this;
    const { at, radius, entity } = slot.lamp;
    const near = casters.filter((caster) => caster.entity !== entity && distanceTo(caster.bounds, at) < radius);
    const stale = [...CUBE_FACES.keys()].filter((face) => slot.stale & (1 << face));
    const plans = stale.map((face) => {
      const camera = faceCamera(slot.lamp, face);
      const [visibility, frustum] = [new PortalVisibility(this.rooms, camera), frustumOf(camera)];
      const seen = [...visibility.rooms].filter((room) => slot.rooms.has(room));
      const walls = this.level.chunks
        .filter(({ rooms, shadow }) => rooms.some((room) => seen.includes(room)) && isInFrustum(shadow, frustum))
        .map(({ shadow }) => shadow);
      // The light grid keeps other lamps out of the rooms that rise above a sky room. A spotlight needs their shells.
      if (isSpotlight(slot.lamp) && face > 0 && seen.some(({ sky }) => sky)) walls.push(this.level.moonOccluder);
      const entities = near
        .filter(({ bounds }) => frustum.intersectsBox(toBox3(bounds)) && visibility.maySee(bounds))
        .map(({ object }) => object);
      return { face, sight: visibility, objects: [...walls, ...entities] };
    });
    if (!budget.spend(plans.reduce((calls, { objects }) => calls + objects.length, 0))) return 0;
    for (const { face, sight, objects } of plans) {
      slot.faceVisibility[face] = sight;
      const tile = slot.index * CUBE_FACES.length + face;
      const [x, y] = [(tile % TILES_ACROSS) * faceSize, Math.floor(tile / TILES_ACROSS) * faceSize];
      this.map.draw({ x, y, size: faceSize }, faceCamera(slot.lamp, face), objects);
    }
    return plans.length;
  }
}
