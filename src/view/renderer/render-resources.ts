import { PerspectiveCamera, type WebGLRenderer } from 'three';
import type { Art } from '../../content/art/art.ts';
import { DepthPrepass } from '../culling/depth-prepass.ts';
import { Mist } from '../effects/weather/mist.ts';
import { Blueprints } from '../entities/blueprints.ts';
import { ShadowMaps } from '../lighting/shadow-maps.ts';
import { MaterialLibrary } from '../materials/library.ts';
import { noiseTexture } from '../materials/noise.ts';
import { PredictionView } from '../prediction/prediction-view.ts';
import { Multisampler } from './multisampler.ts';
import { createRenderer, setAnisotropy } from './renderer.ts';
import { ResourceCache } from './resource-cache.ts';
import { USUAL_VIEWING } from './viewing.ts';

const ANISOTROPY = 8;

/** The renderer, and the GPU resources that are kept from one level to the next. */
export class RenderResources {
  viewing = USUAL_VIEWING;
  readonly camera = new PerspectiveCamera(USUAL_VIEWING.fieldOfView, 1, 0.03, 500);
  readonly noise = noiseTexture();
  readonly depthFirst = new DepthPrepass();
  readonly keep = new ResourceCache();
  readonly renderer: WebGLRenderer;
  readonly materials: MaterialLibrary;
  readonly blueprints: Blueprints;
  readonly shadows: ShadowMaps;
  readonly mist: Mist;
  readonly ghosts: PredictionView;
  readonly multisampler: Multisampler;

  constructor(canvas: HTMLCanvasElement, art: Art) {
    this.renderer = createRenderer(canvas);
    this.multisampler = new Multisampler(this.renderer);
    this.camera.rotation.order = 'YXZ';
    this.materials = new MaterialLibrary(art);
    this.blueprints = new Blueprints(art, this.materials);
    this.shadows = new ShadowMaps(this.renderer);
    this.mist = new Mist(this.materials.lighting, this.noise);
    this.ghosts = new PredictionView(this.blueprints, this.noise);
  }

  /** Draws the materials whose textures are out of date, and sets their filtering. */
  bake(): void {
    const { textures } = this.materials;
    setAnisotropy(this.renderer, textures.uniforms.colours.value, this.viewing.antialiasing ? ANISOTROPY : 1);
    textures.bake(this.renderer, this.noise);
  }

  dispose(): void {
    const { depthFirst, keep, ghosts, blueprints, shadows, mist, materials, noise, multisampler, renderer } = this;
    for (const part of [depthFirst, keep, ghosts, blueprints, shadows, mist, materials, noise, multisampler, renderer])
      part.dispose();
  }
}
