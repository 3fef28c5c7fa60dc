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
import { packShade } from '../materials/finish.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import { groupBy } from '../util/group-by.ts';
import { CULLED_LAYER } from './cull-entities.ts';

const MIN_CAPACITY = 16;

const finish = new Color();

/**
 * Draws visible entities that share a model as one instanced mesh. Batches are rebuilt each frame, so any entity may
 * move.
 */
export class InstanceBatcher {
  readonly group = new Group();
  private readonly byModel = new Map<BufferGeometry, InstancedMesh>();

  constructor(private readonly materials: MaterialLibrary) {}

  /**
   * Batches the meshes that it can, and hides the originals. A skinned mesh, or one with an overlay, is drawn alone.
   */
  update(visible: readonly Mesh[]): void {
    const batchable = visible.filter((mesh) => {
      const { tint, outline, materialOverride } = this.materials.finishOf(mesh);
      // A mesh with several materials is alpha-blended and must be sorted by distance, which instances are not.
      return !(mesh instanceof SkinnedMesh || Array.isArray(mesh.material) || tint || outline || materialOverride);
    });
    for (const batch of this.byModel.values()) batch.visible = false;
    for (const meshes of groupBy(batchable, ({ geometry }) => geometry)) {
      if (meshes.length < 2) continue;
      const batch = this.batchFor(meshes[0], meshes.length);
      meshes.forEach((mesh, index) => {
        const { shade = 1, char = 0, glow = 0, highlight = 0 } = this.materials.finishOf(mesh);
        batch.setMatrixAt(index, mesh.matrixWorld);
        batch.setColorAt(index, finish.setRGB(packShade(shade, char), glow, highlight));
        mesh.layers.set(CULLED_LAYER);
      });
      batch.visible = true;
      batch.count = meshes.length;
      for (const attribute of [batch.instanceMatrix, batch.instanceColor]) if (attribute) attribute.needsUpdate = true;
      // three computes the sphere only once, and sorts by it.
      batch.computeBoundingSphere();
    }
  }

  dispose(): void {
    for (const batch of this.byModel.values()) batch.dispose();
  }

  private batchFor({ geometry, material }: Mesh, count: number): InstancedMesh {
    const known = this.byModel.get(geometry);
    if (known && known.instanceMatrix.count >= count) return known;
    known?.removeFromParent().dispose();
    const batch = new InstancedMesh(geometry, material, Math.max(MIN_CAPACITY, MathUtils.ceilPowerOfTwo(count)));
    batch.instanceMatrix.setUsage(DynamicDrawUsage);
    this.byModel.set(geometry, batch);
    this.group.add(batch);
    return batch;
  }
}
