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

/** An empty triangle in each kind of mesh. Drawing them compiles every shader that a thing made in play could need. */
export class WarmUp {
  readonly group = new Group();
  /** A thing with joints, and one without. */
  readonly casters: Mesh[];
  private readonly geometry = new BufferGeometry();
  private readonly skeleton = new Skeleton([new Bone()]);
  private readonly herd: InstancedMesh;
  private readonly importedHerd: InstancedMesh | undefined;

  constructor({ surface, imported, hasImports }: MaterialLibrary, ghostly: Material) {
    const { geometry } = this;
    const sizes = { position: 3, normal: 3, uv: 2, color: 3, coat: 4, skinIndex: 4, skinWeight: 4 };
    for (const [name, size] of Object.entries(sizes))
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(3 * size), size));
    const thingsOf = (material: Material): Mesh[] => {
      const skinned = new SkinnedMesh(geometry, material);
      skinned.bind(this.skeleton);
      return [new Mesh(geometry, material), skinned];
    };
    this.casters = thingsOf(surface);
    this.herd = new InstancedMesh(geometry, surface, 1);
    this.herd.setColorAt(0, new Color());
    this.group.add(...this.casters, this.herd, ...thingsOf(ghostly));
    if (hasImports) {
      const own = imported.passes.flatMap(thingsOf);
      for (const mesh of own) mesh.customDepthMaterial = imported.depth;
      this.casters.push(...own);
      this.importedHerd = new InstancedMesh(geometry, imported.passes[0], 1);
      this.importedHerd.setColorAt(0, new Color());
      this.group.add(...own, this.importedHerd);
    }
    for (const mesh of this.group.children) mesh.frustumCulled = false;
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const part of [this.herd, this.importedHerd, this.geometry, this.skeleton]) part?.dispose();
  }
}
