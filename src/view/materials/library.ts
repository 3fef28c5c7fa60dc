import { ShaderMaterial, type Object3D } from 'three';
import { ImportedMaterials } from '../imports/imported-materials.ts';
import type { DecodedArt } from '../imports/importer.ts';
import { lightingUniforms } from '../lighting/uniforms.ts';
import { FinishUniforms, type Finish, type MaterialParams } from './finish.ts';
import { SURFACE_FRAGMENT, SURFACE_VERTEX } from './surface-shader.ts';
import { SurfaceTextures, type MaterialRecipe } from './textures.ts';

/**
 * Holds the one surface material that draws all rooms and models, and gives each material recipe a layer in its
 * textures.
 */
export class MaterialLibrary {
  /** For a Mesh, InstancedMesh or SkinnedMesh whose geometry has `color`, `materialParams`, and UVs in metres. */
  readonly surface: ShaderMaterial;
  readonly imported: ImportedMaterials;
  /** The uniforms that every lit shader shares. `Lighting` fills them. */
  readonly lighting = lightingUniforms();
  readonly textures = new SurfaceTextures();
  private readonly params = new Map<string, MaterialParams>();
  private recipes: DecodedArt['materials'] = new Map();
  private readonly finishes = new WeakMap<Object3D, Finish>();

  constructor(art: DecodedArt) {
    this.setArt(art);
    this.surface = this.createSurface();
    this.imported = new ImportedMaterials((defines) => this.createSurface(defines), this.textures.uniforms.colours);
  }

  /**
   * Switches to another level's materials. A material that stays keeps its layer, so that cached geometry remains
   * valid.
   */
  setArt({ materials }: DecodedArt): void {
    this.recipes = materials;
    for (const key of this.params.keys()) if (!materials.has(key)) this.params.delete(key);
    const taken = new Set([...this.params.values()].map(([layer]) => layer));
    let free = 0;
    for (const [key, recipe] of materials) {
      while (taken.has(free)) free++;
      const layer = this.params.get(key)?.[0] ?? free++;
      this.params.set(key, [layer, 1 / recipe.size, recipe.metal, recipe.emission]);
      this.textures.set(layer, recipe);
    }
  }

  /** A cache key for everything that built geometry takes from the recipes. */
  get signature(): unknown {
    return [...this.recipes].map(([key, { fit, picture }]) => [key, this.params.get(key), fit, picture?.aspect]);
  }

  recipeOf(materialKey: string): MaterialRecipe {
    const recipe = this.recipes.get(materialKey);
    if (!recipe) throw new Error(`There is no material "${materialKey}".`);
    return recipe;
  }

  paramsOf(materialKey: string): MaterialParams {
    const found = this.params.get(materialKey);
    if (!found) throw new Error(`There is no material "${materialKey}".`);
    return found;
  }

  /**
   * Sets the finish of an object, and of its descendants that have none. It is cheap enough for every frame.
   * For one instance of an InstancedMesh, call `setColorAt` with (`packShade`, glow, highlight) instead.
   */
  setFinish(object: Object3D, finish: Finish): void {
    this.finishes.set(object, finish);
  }

  finishOf(object: Object3D | null): Finish {
    return object ? (this.finishes.get(object) ?? this.finishOf(object.parent)) : {};
  }

  dispose(): void {
    for (const part of [this.surface, this.imported, this.textures]) part.dispose();
  }

  /** The texture layers of the materials that burn. */
  get flammableLayers(): number[] {
    return [...this.recipes].flatMap(([key, { fuel }]) => (fuel ? this.paramsOf(key)[0] : []));
  }

  /** Whether any model comes from a glTF file, and so may need the `imported` materials. */
  get hasImports(): boolean {
    return [...this.recipes.values()].some(({ imported }) => imported);
  }

  private createSurface(defines = {}): ShaderMaterial {
    const finish = new FinishUniforms();
    const material = new ShaderMaterial({
      name: 'surface',
      vertexShader: SURFACE_VERTEX,
      fragmentShader: SURFACE_FRAGMENT,
      vertexColors: true,
      uniforms: { ...this.lighting, ...this.textures.uniforms, ...finish.uniforms },
      defines,
    });
    material.onBeforeRender = (_renderer, _scene, _camera, _geometry, object): void => {
      if (finish.set(this.finishOf(object))) material.uniformsNeedUpdate = true;
    };
    return material;
  }
}
