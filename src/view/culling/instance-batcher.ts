import {
  Color,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  MathUtils,
  SkinnedMesh,
  type BufferGeometry,
  type Mesh,
} from 'three';
import type { MaterialLibrary } from '../materials/library.ts';
import { groupBy } from '../util/group-by.ts';
import { OUT_OF_SIGHT } from './cull-things.ts';

const MIN_ROOM = 16;

const finish = new Color();

/** Draws the things in sight that share a model in one call. They are gathered afresh in each frame, so any may move. */
export class InstanceBatcher {
  readonly group = new Group();
  private readonly byModel = new Map<BufferGeometry, InstancedMesh>();

  constructor(private readonly materials: MaterialLibrary) {}

  /** Takes the place in the picture of those that it can. What has joints, or wears an overlay, is drawn alone. */
  gather(inSight: readonly Mesh[]): void {
    const plain = inSight.filter((thing) => {
      const { tint, outline, coat } = this.materials.finishOf(thing);
      // Blended things are sorted by distance, which instances are not.
      return !(thing instanceof SkinnedMesh || Array.isArray(thing.material) || tint || outline || coat);
    });
    for (const herd of this.byModel.values()) herd.visible = false;
    for (const things of groupBy(plain, ({ geometry }) => geometry)) {
      if (things.length < 2) continue;
      const herd = this.herdOf(things[0], things.length);
      things.forEach((thing, index) => {
        const { shade = 1, glow = 0, highlight = 0 } = this.materials.finishOf(thing);
        herd.setMatrixAt(index, thing.matrixWorld);
        herd.setColorAt(index, finish.setRGB(shade, glow, highlight));
        thing.layers.set(OUT_OF_SIGHT);
      });
      herd.visible = true;
      herd.count = things.length;
      for (const attribute of [herd.instanceMatrix, herd.instanceColor]) if (attribute) attribute.needsUpdate = true;
      // three measures it only once, and sorts by it.
      herd.computeBoundingSphere();
    }
  }

  dispose(): void {
    for (const herd of this.byModel.values()) herd.dispose();
  }

  private herdOf({ geometry, material }: Mesh, count: number): InstancedMesh {
    const known = this.byModel.get(geometry);
    if (known && known.instanceMatrix.count >= count) return known;
    known?.removeFromParent().dispose();
    const herd = new InstancedMesh(geometry, material, Math.max(MIN_ROOM, MathUtils.ceilPowerOfTwo(count)));
    herd.instanceMatrix.setUsage(DynamicDrawUsage);
    this.byModel.set(geometry, herd);
    this.group.add(herd);
    return herd;
  }
}
