import { ShaderMaterial, type BufferGeometry, type IUniform, type Material, type Mesh } from 'three';
import { IMPORTED_DEPTH_FRAGMENT, IMPORTED_DEPTH_VERTEX } from './imported-shader.ts';

/**
 * The shader variants for a model whose geometry has `IMPORTED_ATTRIBUTES`. They are separate so that other models
 * never pay for `discard`.
 */
export class ImportedMaterials {
  /** The opaque pass and the blended pass, indexed by the `materialIndex` of a geometry's groups. */
  readonly passes: ShaderMaterial[];
  readonly depth: ShaderMaterial;

  /** @param createSurface Makes the surface shader with these defines. */
  constructor(createSurface: (defines: object) => ShaderMaterial, colours: IUniform) {
    const blended = createSurface({ IMPORTED: '', BLEND_PASS: '' });
    this.passes = [createSurface({ IMPORTED: '' }), Object.assign(blended, { transparent: true, depthWrite: false })];
    this.depth = new ShaderMaterial({
      name: 'imported depth',
      vertexShader: IMPORTED_DEPTH_VERTEX,
      fragmentShader: IMPORTED_DEPTH_FRAGMENT,
      uniforms: { colours },
      colorWrite: false,
      allowOverride: false,
    });
  }

  /** Assigns these materials to a mesh, if its geometry needs them. */
  applyTo(mesh: Mesh<BufferGeometry, Material | Material[]>): void {
    if (!mesh.geometry.hasAttribute('sampling')) return;
    mesh.material = mesh.geometry.groups.length > 0 ? this.passes : this.passes[0];
    mesh.customDepthMaterial = this.depth;
  }

  dispose(): void {
    for (const material of [...this.passes, this.depth]) material.dispose();
  }
}
