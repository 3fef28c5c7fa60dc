import {
  BufferAttribute,
  Color,
  ShaderMaterial,
  type BufferGeometry,
  type Object3D,
  type Texture,
  type WebGLRenderer,
} from 'three';
import type { Stock } from '../imports/importer.ts';
import { lightingUniforms } from '../lighting/uniforms.ts';
import { boxUvs } from './box-uvs.ts';
import { FinishUniforms, type Coat, type Finish } from './finish.ts';
import { SURFACE_FRAGMENT, SURFACE_VERTEX } from './surface-shader.ts';
import { SurfaceTextures, type Recipe } from './textures.ts';

const WHITE = new Color(1, 1, 1);

/** The one lit material, and the means to dress a geometry in any of the level's recipes. */
export class MaterialLibrary {
  /** For a Mesh, InstancedMesh or SkinnedMesh whose geometry has been through `paint`. */
  readonly surface: ShaderMaterial;
  /** Shared by every shader that is lit. `Lighting` fills them. */
  readonly lighting = lightingUniforms();
  private readonly textures = new SurfaceTextures();
  private readonly coats = new Map<string, Coat>();
  private recipes: Stock['materials'] = new Map();
  private readonly finishes = new WeakMap<Object3D, Finish>();

  constructor(stock: Stock) {
    this.restock(stock);
    const finish = new FinishUniforms();
    this.surface = new ShaderMaterial({
      name: 'surface',
      vertexShader: SURFACE_VERTEX,
      fragmentShader: SURFACE_FRAGMENT,
      vertexColors: true,
      uniforms: { ...this.lighting, ...this.textures.uniforms, ...finish.uniforms },
    });
    this.surface.onBeforeRender = (_renderer, _scene, _camera, _geometry, object): void => {
      if (finish.assume(this.finishOf(object))) this.surface.uniformsNeedUpdate = true;
    };
  }

  /** Takes on another level's recipes. One that stays keeps its layer, so that what is painted in it still holds. */
  restock({ materials }: Stock): void {
    this.recipes = materials;
    for (const key of this.coats.keys()) if (!materials.has(key)) this.coats.delete(key);
    const taken = new Set([...this.coats.values()].map(([layer]) => layer));
    let free = 0;
    for (const [key, recipe] of materials) {
      while (taken.has(free)) free++;
      const layer = this.coats.get(key)?.[0] ?? free++;
      this.coats.set(key, [layer, 1 / recipe.size, recipe.metal, recipe.emission]);
      this.textures.set(layer, recipe);
    }
  }

  /**
   * Adds the `color` and `coat` attributes, in place, and box-projected UVs if there are none. UVs are in metres.
   * Painted geometries can be merged into one draw call, whatever their materials.
   * @param colour Multiplies the material's own colours, and any that the geometry has.
   */
  paint<G extends BufferGeometry>(geometry: G, materialKey: string, colour: Color = WHITE): G {
    if (!geometry.hasAttribute('normal')) geometry.computeVertexNormals();
    if (!geometry.hasAttribute('uv')) boxUvs(geometry);
    const { count } = geometry.getAttribute('position');
    const repeated = (values: readonly number[]): BufferAttribute => {
      const array = new Float32Array(count * values.length);
      for (let at = 0; at < array.length; at++) array[at] = values[at % values.length];
      return new BufferAttribute(array, values.length);
    };
    const colours = repeated([colour.r, colour.g, colour.b]);
    geometry.attributes.color?.array.forEach((own, at) => (colours.array[at] *= own));
    geometry.setAttribute('color', colours);
    geometry.setAttribute('coat', repeated(this.coatOf(materialKey)));
    return geometry;
  }

  /** All that a geometry takes from the recipes when it is painted or built. */
  get signature(): unknown {
    return [...this.recipes].map(([key, { fit, picture }]) => [key, this.coats.get(key), fit, picture?.aspect]);
  }

  recipeOf(materialKey: string): Recipe {
    const recipe = this.recipes.get(materialKey);
    if (!recipe) throw new Error(`There is no material "${materialKey}".`);
    return recipe;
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
  setFinish(object: Object3D, finish: Finish): void {
    this.finishes.set(object, finish);
  }

  finishOf(object: Object3D | null): Finish {
    return object ? (this.finishes.get(object) ?? this.finishOf(object.parent)) : {};
  }

  /** After a lost context, the textures are gone. */
  spoil(): void {
    this.textures.spoil();
  }

  /** Generates the textures that are out of date. Call it before each frame. */
  bake(renderer: WebGLRenderer, noise: Texture, anisotropy: number): void {
    this.textures.bake(renderer, noise, anisotropy);
  }

  dispose(): void {
    this.surface.dispose();
    this.textures.dispose();
  }
}
