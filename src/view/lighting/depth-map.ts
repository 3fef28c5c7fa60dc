import {
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  MeshBasicMaterial,
  RedFormat,
  Scene,
  UnsignedShortType,
  WebGLRenderTarget,
  type Camera,
  type Material,
  type Mesh,
  type Object3D,
  type Side,
  type WebGLRenderer,
} from 'three';

/** A square region of a depth map, in texels. */
export interface DepthTile {
  readonly x: number;
  readonly y: number;
  readonly size: number;
}

type MeshWithDepth = Mesh & { readonly customDepthMaterial: Material };

const hasOwnDepth = (object: Object3D): object is MeshWithDepth => object.customDepthMaterial !== undefined;

/** A depth texture whose tiles can be redrawn one at a time. */
export class DepthMap {
  readonly texture: DepthTexture;
  private readonly target: WebGLRenderTarget;
  private readonly scene = new Scene();
  private readonly material: MeshBasicMaterial;

  /** @param use Whether shaders sample it with hardware depth comparison, or read its raw depths. */
  constructor(
    private readonly renderer: WebGLRenderer,
    readonly size: number,
    side: Side,
    use: 'compared' | 'read' = 'compared',
  ) {
    this.texture = new DepthTexture(size, size, UnsignedShortType);
    if (use === 'compared') {
      this.texture.compareFunction = LessEqualCompare;
      this.texture.minFilter = this.texture.magFilter = LinearFilter;
    }
    // three requires a colour buffer, so this uses the smallest format.
    this.target = new WebGLRenderTarget(size, size, { format: RedFormat, depthTexture: this.texture });
    this.target.scissorTest = true;
    this.material = new MeshBasicMaterial({ name: 'shadow depth', colorWrite: false, side });
    this.scene.overrideMaterial = this.material;
    this.scene.matrixWorldAutoUpdate = false;
  }

  /** Draws objects into a tile. They are not reparented, and their world matrices must be up to date. */
  draw({ x, y, size }: DepthTile, camera: Camera, objects: Object3D[]): void {
    const hidden = objects.filter(({ visible }) => !visible);
    for (const object of hidden) object.visible = true;
    camera.layers.enableAll();
    const restores = objects.filter(hasOwnDepth).map((mesh) => this.useOwnDepth(mesh));
    this.scene.children = objects;
    this.target.viewport.set(x, y, size, size);
    this.target.scissor.set(x, y, size, size);
    this.renderer.setRenderTarget(this.target);
    this.renderer.clearDepth();
    this.renderer.render(this.scene, camera);
    this.renderer.setRenderTarget(null);
    this.scene.children = [];
    for (const object of hidden) object.visible = false;
    for (const restore of restores) restore();
  }

  dispose(): void {
    this.target.dispose();
    this.texture.dispose();
    this.material.dispose();
  }

  /**
   * Swaps in the depth material of an alpha-tested mesh.
   * @returns A function that restores the mesh's own material.
   */
  private useOwnDepth(mesh: MeshWithDepth): () => void {
    const { material, customDepthMaterial } = mesh;
    mesh.material = Object.assign(customDepthMaterial, { side: this.material.side });
    return () => void (mesh.material = material);
  }
}
