import {
  Bone,
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  InstancedMesh,
  Mesh,
  Skeleton,
  SkinnedMesh,
  type Material,
} from 'three';
import type { MaterialLibrary } from '../materials/library.ts';

/**
 * An empty triangle in each kind of mesh. Drawing them compiles every shader variant that an entity spawned in play
 * could need.
 */
export class WarmUp {
  readonly group = new Group();
  /** A skinned and an unskinned mesh, for compiling the shadow shaders. */
  readonly casters: Mesh[];
  private readonly geometry = new BufferGeometry();
  private readonly skeleton = new Skeleton([new Bone()]);
  private readonly batch: InstancedMesh;
  private readonly importedBatch: InstancedMesh | undefined;

  constructor({ surface, imported, hasImports }: MaterialLibrary, ghostMaterial: Material) {
    const { geometry } = this;
    const sizes = { position: 3, normal: 3, uv: 2, color: 3, materialParams: 4, skinIndex: 4, skinWeight: 4 };
    for (const [name, size] of Object.entries(sizes))
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(3 * size), size));
    const meshesOf = (material: Material): Mesh[] => {
      const skinned = new SkinnedMesh(geometry, material);
      skinned.bind(this.skeleton);
      return [new Mesh(geometry, material), skinned];
    };
    this.casters = meshesOf(surface);
    this.batch = new InstancedMesh(geometry, surface, 1);
    this.batch.setColorAt(0, new Color());
    this.group.add(...this.casters, this.batch, ...meshesOf(ghostMaterial));
    if (hasImports) {
      const own = imported.passes.flatMap(meshesOf);
      for (const mesh of own) mesh.customDepthMaterial = imported.depth;
      this.casters.push(...own);
      this.importedBatch = new InstancedMesh(geometry, imported.passes[0], 1);
      this.importedBatch.setColorAt(0, new Color());
      this.group.add(...own, this.importedBatch);
    }
    for (const mesh of this.group.children) mesh.frustumCulled = false;
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const part of [this.batch, this.importedBatch, this.geometry, this.skeleton]) part?.dispose();
  }
}
