import { ShaderMaterial, type Object3D } from 'three';
import { ImportedMaterials } from '../imports/imported-materials.ts';
import type { Stock } from '../imports/importer.ts';
import { lightingUniforms } from '../lighting/uniforms.ts';
import { FinishUniforms, type Coat, type Finish } from './finish.ts';
import { SURFACE_FRAGMENT, SURFACE_VERTEX } from './surface-shader.ts';
import { SurfaceTextures, type Recipe } from './textures.ts';

/** The lit material, and the level's recipes as it needs them. */
export class MaterialLibrary {
  /** For a Mesh, InstancedMesh or SkinnedMesh whose geometry has `color`, `coat`, and UVs in metres. */
  readonly surface: ShaderMaterial;
  readonly imported: ImportedMaterials;
  /** Shared by every shader that is lit. `Lighting` fills them. */
  readonly lighting = lightingUniforms();
  readonly textures = new SurfaceTextures();
  private readonly coats = new Map<string, Coat>();
  private recipes: Stock['materials'] = new Map();
  private readonly finishes = new WeakMap<Object3D, Finish>();

  constructor(stock: Stock) {
    this.restock(stock);
    this.surface = this.createSurface();
    this.imported = new ImportedMaterials((defines) => this.createSurface(defines), this.textures.uniforms.colours);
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

  dispose(): void {
    for (const part of [this.surface, this.imported, this.textures]) part.dispose();
  }

  /** Whether any model comes from a file, and so may need `imported`. */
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
      if (finish.assume(this.finishOf(object))) material.uniformsNeedUpdate = true;
    };
    return material;
  }
}
