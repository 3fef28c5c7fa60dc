import {
  Camera,
  Color,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  NoBlending,
  PlaneGeometry,
  RepeatWrapping,
  ShaderMaterial,
  Vector2,
  WebGLArrayRenderTarget,
  type IUniform,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { PATTERNS, type MaterialSpec } from '../../content/art/materials.ts';
import { PATTERN_FRAGMENT, RELIEF_FRAGMENT, SHEET_VERTEX } from './pattern-shader.ts';

/** Texels across one repeat. A power of two. */
const SIZE = 512;

type Settings = Record<string, unknown>;

/** Two texture arrays with a layer for each recipe, drawn on the GPU. */
export class SurfaceTextures {
  readonly uniforms: Record<string, IUniform>;
  private readonly colours: WebGLArrayRenderTarget;
  private readonly reliefs: WebGLArrayRenderTarget;

  constructor(private readonly recipes: readonly MaterialSpec[]) {
    const array = (): WebGLArrayRenderTarget =>
      new WebGLArrayRenderTarget(SIZE, SIZE, Math.max(1, recipes.length), { depthBuffer: false });
    this.colours = array();
    this.reliefs = array();
    this.uniforms = { colours: { value: this.colours.texture }, reliefs: { value: this.reliefs.texture } };
  }

  bake(renderer: WebGLRenderer, noise: Texture, anisotropy: number): void {
    this.colours.texture.anisotropy = anisotropy;
    this.fill(renderer, this.colours, PATTERN_FRAGMENT, (recipe, layer) => ({
      ...recipe,
      noise,
      seed: layer,
      pattern: PATTERNS.indexOf(recipe.pattern),
      count: new Vector2(recipe.columns, recipe.rows),
      chequered: Number(recipe.chequered),
      colour: new Color(recipe.colour),
      second: new Color(recipe.second ?? recipe.colour),
      jointColour: new Color(recipe.jointColour),
    }));
    this.fill(renderer, this.reliefs, RELIEF_FRAGMENT, ({ relief, size, gloss }, layer) => ({
      colours: this.colours.texture,
      layer,
      gloss,
      steepness: (relief * SIZE) / (2 * size),
    }));
  }

  dispose(): void {
    this.colours.dispose();
    this.reliefs.dispose();
  }

  private fill(
    renderer: WebGLRenderer,
    target: WebGLArrayRenderTarget,
    fragmentShader: string,
    settingsOf: (recipe: MaterialSpec, layer: number) => Settings,
  ): void {
    const material = new ShaderMaterial({ vertexShader: SHEET_VERTEX, fragmentShader, blending: NoBlending });
    const sheet = new Mesh(new PlaneGeometry(2, 2), material);
    sheet.frustumCulled = false;
    const { texture } = target;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.magFilter = LinearFilter;
    texture.minFilter = LinearMipmapLinearFilter;
    this.recipes.forEach((recipe, layer) => {
      for (const [name, value] of Object.entries(settingsOf(recipe, layer))) {
        (material.uniforms[name] ??= { value }).value = value;
      }
      // three would otherwise rebuild the mipmaps of every layer after each one.
      texture.generateMipmaps = layer === this.recipes.length - 1;
      renderer.setRenderTarget(target, layer);
      renderer.render(sheet, new Camera());
    });
    renderer.setRenderTarget(null);
    sheet.geometry.dispose();
    material.dispose();
  }
}
