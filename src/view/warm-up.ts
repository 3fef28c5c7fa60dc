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

/** An empty triangle in each kind of mesh. Drawing them compiles every shader that a thing made in play could need. */
export class WarmUp {
  readonly group = new Group();
  private readonly geometry = new BufferGeometry();
  private readonly skeleton = new Skeleton([new Bone()]);

  constructor(material: Material) {
    const { geometry } = this;
    const sizes = { position: 3, normal: 3, uv: 2, color: 3, coat: 4, skinIndex: 4, skinWeight: 4 };
    for (const [name, size] of Object.entries(sizes))
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(3 * size), size));
    const skinned = new SkinnedMesh(geometry, material);
    skinned.bind(this.skeleton);
    const finished = new InstancedMesh(geometry, material, 1);
    finished.setColorAt(0, new Color());
    this.group.add(new Mesh(geometry, material), new InstancedMesh(geometry, material, 1), finished, skinned);
    for (const mesh of this.group.children) mesh.frustumCulled = false;
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const mesh of this.group.children) if (mesh instanceof InstancedMesh) mesh.dispose();
    this.geometry.dispose();
    this.skeleton.dispose();
  }
}
