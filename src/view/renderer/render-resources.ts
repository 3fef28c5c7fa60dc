import { PerspectiveCamera, type WebGLRenderer } from 'three';
import type { Art } from '../../content/art/art.ts';
import { DepthPrepass } from '../culling/depth-prepass.ts';
import { VolumetricFog } from '../effects/weather/volumetric-fog.ts';
import { ModelCache } from '../entities/model-cache.ts';
import { ShadowMaps } from '../lighting/shadow-maps.ts';
import { MaterialLibrary } from '../materials/library.ts';
import { noiseTexture } from '../materials/noise.ts';
import { PredictionView } from '../prediction/prediction-view.ts';
import { Multisampler } from './multisampler.ts';
import { createRenderer, setAnisotropy } from './renderer.ts';
import { ResourceCache } from './resource-cache.ts';
import { DEFAULT_VIEW_SETTINGS } from './view-settings.ts';

const ANISOTROPY = 8;

/** The renderer, and the GPU resources that are kept from one level to the next. */
export class RenderResources {
  settings = DEFAULT_VIEW_SETTINGS;
  readonly camera = new PerspectiveCamera(DEFAULT_VIEW_SETTINGS.fieldOfView, 1, 0.03, 500);
  readonly noise = noiseTexture();
  readonly depthPrepass = new DepthPrepass();
  readonly cache = new ResourceCache();
  readonly renderer: WebGLRenderer;
  readonly materials: MaterialLibrary;
  readonly models: ModelCache;
  readonly shadows: ShadowMaps;
  readonly fog: VolumetricFog;
  readonly prediction: PredictionView;
  readonly multisampler: Multisampler;

  constructor(canvas: HTMLCanvasElement, art: Art) {
    this.renderer = createRenderer(canvas);
    this.multisampler = new Multisampler(this.renderer);
    this.camera.rotation.order = 'YXZ';
    this.materials = new MaterialLibrary(art);
    this.models = new ModelCache(art, this.materials);
    this.shadows = new ShadowMaps(this.renderer);
    this.fog = new VolumetricFog(this.materials.lighting, this.noise);
    this.prediction = new PredictionView(this.models, this.noise);
  }

  /** Draws the materials whose textures are out of date, and sets their filtering. */
  bake(): void {
    const { textures } = this.materials;
    setAnisotropy(this.renderer, textures.uniforms.colours.value, this.settings.antialiasing ? ANISOTROPY : 1);
    textures.bake(this.renderer, this.noise);
  }

  dispose(): void {
    const { depthPrepass, cache, prediction, models, shadows, fog, materials, noise, multisampler, renderer } = this;
    for (const part of [
      depthPrepass,
      cache,
      prediction,
      models,
      shadows,
      fog,
      materials,
      noise,
      multisampler,
      renderer,
    ])
      part.dispose();
  }
}
