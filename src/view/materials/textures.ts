import {
  Camera,
  ClampToEdgeWrapping,
  Color,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  NoBlending,
  RepeatWrapping,
  SRGBColorSpace,
  ShaderMaterial,
  Texture,
  Vector2,
  WebGLArrayRenderTarget,
  type WebGLRenderer,
} from 'three';
import type { Wrap } from '../../content/art/gltf/surfaces.ts';
import { PATTERNS, type MaterialSpec } from '../../content/art/materials.ts';
import { createQuad, disposeMesh, type Quad } from '../renderer/quads.ts';
import { LAYER_VERTEX, PATTERN_FRAGMENT, RELIEF_FRAGMENT } from './pattern-shader.ts';

/** The width of a texture layer in texels. It must be a power of two. */
export const TEXTURE_SIZE = 512;
/** The arrays grow by this many layers at a time, because growing them redraws every layer. */
const GROWTH = 8;

/** An image that is decoded and resized to fit a texture layer. */
export interface DecodedImage {
  readonly bitmap: ImageBitmap;
  /** A premultiplied copy to read alpha from, since Firefox garbles the alpha of a straight image that it resizes. */
  readonly alpha?: ImageBitmap | undefined;
  /** The ratio of width to height before resizing. */
  readonly aspect: number;
}

/** A material's spec, with its decoded image. */
export interface MaterialRecipe extends MaterialSpec {
  readonly picture?: DecodedImage | undefined;
  /** Set for a material of a glTF file, whose meshes have their own UVs. */
  readonly imported?: { readonly wrap: readonly [Wrap, Wrap]; readonly nearest: boolean; readonly seeThrough: boolean };
}

type Settings = Record<string, unknown>;

/** A texture array, and the shader that draws its layers. */
class Layers {
  readonly target = new WebGLArrayRenderTarget(TEXTURE_SIZE, TEXTURE_SIZE, 1, { depthBuffer: false });
  private readonly quad: Quad;

  constructor(fragmentShader: string) {
    const material = new ShaderMaterial({
      name: 'material layer',
      vertexShader: LAYER_VERTEX,
      fragmentShader,
      blending: NoBlending,
    });
    this.quad = createQuad(material);
    const { texture } = this.target;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.magFilter = LinearFilter;
    texture.minFilter = LinearMipmapLinearFilter;
  }

  draw(renderer: WebGLRenderer, layer: number, settings: Settings, last: boolean): void {
    const { uniforms } = this.quad.material;
    for (const [name, value] of Object.entries(settings)) (uniforms[name] ??= { value }).value = value;
    // three would otherwise rebuild the mipmaps of every layer after each one.
    this.target.texture.generateMipmaps = last;
    renderer.setRenderTarget(this.target, layer);
    renderer.render(this.quad, new Camera());
    renderer.setRenderTarget(null);
  }

  dispose(): void {
    this.target.dispose();
    disposeMesh(this.quad);
  }
}

/** Two texture arrays with a layer for each recipe, drawn on the GPU. */
export class SurfaceTextures {
  private readonly colours = new Layers(PATTERN_FRAGMENT);
  private readonly reliefs = new Layers(RELIEF_FRAGMENT);
  readonly uniforms = {
    colours: { value: this.colours.target.texture },
    reliefs: { value: this.reliefs.target.texture },
  };
  private readonly recipes = new Map<number, MaterialRecipe>();
  private readonly stale = new Set<number>();

  set(layer: number, recipe: MaterialRecipe): void {
    const before = this.recipes.get(layer);
    if (recipe.picture !== before?.picture || JSON.stringify(recipe) !== JSON.stringify(before)) this.stale.add(layer);
    this.recipes.set(layer, recipe);
    if (layer < this.colours.target.depth) return;
    for (const { target } of [this.colours, this.reliefs])
      target.setSize(TEXTURE_SIZE, TEXTURE_SIZE, layer - (layer % GROWTH) + GROWTH);
    this.invalidate();
  }

  /** Marks every layer as out of date, as after a lost WebGL context. */
  invalidate(): void {
    for (const layer of this.recipes.keys()) this.stale.add(layer);
  }

  /** Draws the layers that are out of date. */
  bake(renderer: WebGLRenderer, noise: Texture): void {
    if (this.stale.size === 0) return;
    const due = [...this.recipes].filter(([layer]) => this.stale.has(layer));
    const colours = this.colours.target.texture;
    this.stale.clear();
    due.forEach(([layer, recipe], at) => {
      const { bitmap, alpha = bitmap } = recipe.picture ?? {};
      const [picture, pictureAlpha] = [bitmap, alpha].map((source) => textureOf(source, recipe));
      const settings = { ...settingsOf(recipe), picture, pictureAlpha, noise, seed: layer };
      this.colours.draw(renderer, layer, settings, at === due.length - 1);
      for (const texture of [picture, pictureAlpha]) texture.dispose();
    });
    // The colours are read only now that they have mipmaps: until then their array is incomplete.
    due.forEach(([layer, { relief, size, gloss, imported }], at) => {
      const steepness = (relief * TEXTURE_SIZE) / (2 * size);
      this.reliefs.draw(
        renderer,
        layer,
        { colours, layer, gloss, steepness, seeThrough: imported?.seeThrough ?? false },
        at === due.length - 1,
      );
    });
  }

  dispose(): void {
    this.colours.dispose();
    this.reliefs.dispose();
  }
}

function textureOf(bitmap: ImageBitmap | undefined, { imported }: MaterialRecipe): Texture {
  const texture = new Texture(bitmap);
  Object.assign(texture, { colorSpace: SRGBColorSpace, minFilter: LinearFilter, generateMipmaps: false });
  if (imported) applySampler(texture, imported);
  texture.needsUpdate = bitmap !== undefined;
  return texture;
}

/** Sets how a small image is magnified into its layer. At an edge, mirroring is the same as clamping. */
function applySampler(picture: Texture, { wrap, nearest }: NonNullable<MaterialRecipe['imported']>): void {
  [picture.wrapS, picture.wrapT] = wrap.map((mode) => (mode === 'repeat' ? RepeatWrapping : ClampToEdgeWrapping));
  picture.minFilter = picture.magFilter = nearest ? NearestFilter : LinearFilter;
}

function settingsOf(recipe: MaterialRecipe): Settings {
  return {
    ...recipe,
    pictured: recipe.picture !== undefined,
    isImported: recipe.imported !== undefined,
    seeThrough: recipe.imported?.seeThrough ?? false,
    pattern: PATTERNS.indexOf(recipe.pattern),
    count: new Vector2(recipe.columns, recipe.rows),
    chequered: Number(recipe.chequered),
    colour: new Color(recipe.colour),
    second: new Color(recipe.second ?? recipe.colour),
    jointColour: new Color(recipe.jointColour),
  };
}
