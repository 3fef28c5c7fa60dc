import {
  BufferAttribute,
  Color,
  ShaderMaterial,
  Vector3,
  type BufferGeometry,
  type Object3D,
  type Texture,
  type WebGLRenderer,
} from 'three';
import type { Art } from '../../content/art/art.ts';
import { lightingUniforms } from '../lighting/uniforms.ts';
import { boxUvs } from './box-uvs.ts';
import { SURFACE_FRAGMENT, SURFACE_VERTEX } from './surface-shader.ts';
import { SurfaceTextures } from './textures.ts';

/** What may differ between two objects of one model. Each is from 0 to 1. */
export interface Finish {
  /** 1 leaves it be, and 0 is black. */
  readonly shade?: number;
  /** It smoulders like embers. */
  readonly glow?: number;
  /** It is what `use` would act on. */
  readonly highlight?: number;
}

/** The `coat` attribute of a vertex: texture layer, repeats a metre, metal and emission. */
export type Coat = readonly [number, number, number, number];

const WHITE = new Color(1, 1, 1);
const UNTOUCHED = new Vector3(1, 0, 0);

/** The one lit material, and the means to dress a geometry in any of the level's recipes. */
export class MaterialLibrary {
  /** For a Mesh, InstancedMesh or SkinnedMesh whose geometry has been through `paint`. */
  readonly surface: ShaderMaterial;
  /** Shared by every shader that is lit. `Lighting` fills them. */
  readonly lighting = lightingUniforms();
  private readonly textures: SurfaceTextures;
  private readonly coats = new Map<string, Coat>();
  private readonly finishes = new WeakMap<Object3D, Vector3>();

  constructor(art: Art) {
    for (const [key, { size, metal, emission }] of art.materials) {
      this.coats.set(key, [this.coats.size, 1 / size, metal, emission]);
    }
    this.textures = new SurfaceTextures([...art.materials.values()]);
    const finish = { value: UNTOUCHED.clone() };
    this.surface = new ShaderMaterial({
      name: 'surface',
      vertexShader: SURFACE_VERTEX,
      fragmentShader: SURFACE_FRAGMENT,
      vertexColors: true,
      uniforms: { ...this.lighting, ...this.textures.uniforms, finish },
    });
    this.surface.onBeforeRender = (_renderer, _scene, _camera, _geometry, object): void => {
      const wanted = this.finishOf(object);
      if (wanted.equals(finish.value)) return;
      finish.value.copy(wanted);
      this.surface.uniformsNeedUpdate = true;
    };
  }

  /**
   * Adds the `color` and `coat` attributes, in place, and box-projected UVs if there are none. UVs are in metres.
   * Painted geometries can be merged into one draw call, whatever their materials.
   * @param colour Multiplies the material's own colours.
   */
  paint<G extends BufferGeometry>(geometry: G, materialKey: string, colour: Color = WHITE): G {
    if (!geometry.hasAttribute('normal')) geometry.computeVertexNormals();
    if (!geometry.hasAttribute('uv')) boxUvs(geometry);
    const { count } = geometry.getAttribute('position');
    const repeated = (values: readonly number[]): BufferAttribute =>
      new BufferAttribute(
        Float32Array.from({ length: count * values.length }, (_, at) => values[at % values.length]),
        values.length,
      );
    geometry.setAttribute('color', repeated([colour.r, colour.g, colour.b]));
    geometry.setAttribute('coat', repeated(this.coatOf(materialKey)));
    return geometry;
  }

  coatOf(materialKey: string): Coat {
    const coat = this.coats.get(materialKey);
    if (!coat) throw new Error(`There is no material "${materialKey}".`);
    return coat;
  }

  /**
   * Sets the finish of an object, and of its descendants that have none. It is cheap enough for every frame.
   * For one instance of an InstancedMesh, call `setColorAt` with (shade, glow, highlight) instead.
   */
  setFinish(object: Object3D, { shade = 1, glow = 0, highlight = 0 }: Finish): void {
    this.finishes.set(object, (this.finishes.get(object) ?? new Vector3()).set(shade, glow, highlight));
  }

  /** Generates the textures. Call it before the first frame, and after a lost context. */
  bake(renderer: WebGLRenderer, noise: Texture, anisotropy: number): void {
    this.textures.bake(renderer, noise, anisotropy);
  }

  dispose(): void {
    this.surface.dispose();
    this.textures.dispose();
  }

  private finishOf(object: Object3D | null): Vector3 {
    return object ? (this.finishes.get(object) ?? this.finishOf(object.parent)) : UNTOUCHED;
  }
}
