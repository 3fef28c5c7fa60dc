import { FrontSide, MathUtils, PerspectiveCamera, type WebGLRenderer } from 'three';
import type { Rooms } from '../../space/rooms.ts';
import type { Chunk } from '../architecture/architecture.ts';
import { Sight } from '../culling/sight.ts';
import { CUBE_FACES, FACE_SPREAD, SHADOW_NEAR, TILES_ACROSS } from './atlas-layout.ts';
import type { Caster } from './casters.ts';
import { DepthMap } from './depth-map.ts';
import type { Slot } from './lamp-slots.ts';
import { distanceTo } from './reach.ts';

/** Texels across a face, where the GPU's textures are large enough. */
const FINEST = 256;

/** One atlas of depths, with six tiles for each lamp. */
export class LampShadows {
  readonly map: DepthMap;
  readonly faceSize: number;
  private readonly camera = new PerspectiveCamera(2 * MathUtils.radToDeg(Math.atan(FACE_SPREAD)), 1, SHADOW_NEAR);

  constructor(
    renderer: WebGLRenderer,
    private readonly rooms: Rooms,
    private readonly chunks: readonly Chunk[],
  ) {
    this.faceSize = Math.min(FINEST, Math.floor(renderer.capabilities.maxTextureSize / TILES_ACROSS));
    // With back faces left out, a lamp that is sunk into trim still shines.
    this.map = new DepthMap(renderer, this.faceSize * TILES_ACROSS, FrontSide);
  }

  /** Redraws the slot's stale faces, and gives their number. */
  redraw(slot: Slot, casters: readonly Caster[]): number {
    const { camera, faceSize } = this;
    const { at, radius, entity } = slot.lamp;
    const near = casters.filter((caster) => caster.entity !== entity && distanceTo(caster.bounds, at) < radius);
    camera.position.copy(at);
    camera.far = radius + SHADOW_NEAR;
    camera.updateProjectionMatrix();
    let drawn = 0;
    CUBE_FACES.forEach(({ forward, up }, face) => {
      if (!(slot.stale & (1 << face))) return;
      camera.up.copy(up);
      camera.lookAt(at.x + forward.x, at.y + forward.y, at.z + forward.z);
      camera.updateMatrixWorld();
      const sight = new Sight(this.rooms, camera);
      const seen = [...sight.rooms].filter((room) => slot.rooms.has(room));
      slot.seen[face] = seen;
      const walls = this.chunks
        .filter(({ rooms }) => rooms.some((room) => seen.includes(room)))
        .map(({ mesh }) => mesh);
      const things = near.filter(({ bounds }) => sight.shows(bounds)).map(({ object }) => object);
      const tile = slot.index * CUBE_FACES.length + face;
      const [x, y] = [(tile % TILES_ACROSS) * faceSize, Math.floor(tile / TILES_ACROSS) * faceSize];
      this.map.draw({ x, y, size: faceSize }, camera, [...walls, ...things]);
      drawn++;
    });
    return drawn;
  }
}
