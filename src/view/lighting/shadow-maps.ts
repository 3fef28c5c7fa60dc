import { Camera, DoubleSide, FrontSide, type Object3D, type WebGLRenderer } from 'three';
import { disposeMesh, type Quad } from '../renderer/quads.ts';
import { TILES_ACROSS } from './atlas-layout.ts';
import { createDepthCopy } from './depth-copy.ts';
import { DepthMap } from './depth-map.ts';

/** Texels across a face of a lamp's shadow, where the GPU's textures are large enough. */
const FINEST_FACE = 256;
export const MOON_MAP_SIZE = 2048;
const RAIN_MAP_SIZE = 1024;

/** The textures that shadows are drawn into. They are large, and serve one level after another. */
export class ShadowMaps {
  readonly lamps: DepthMap;
  readonly moon: DepthMap;
  /** The moon's shadow of only what has never moved, and a sheet that copies it into `moon`. */
  readonly stillMoon: DepthMap;
  readonly stillCopy: Quad;
  /** The level from straight above. */
  readonly rain: DepthMap;

  constructor(renderer: WebGLRenderer) {
    const faceSize = Math.min(FINEST_FACE, Math.floor(renderer.capabilities.maxTextureSize / TILES_ACROSS));
    // With back faces left out, a lamp that is sunk into trim still shines.
    this.lamps = new DepthMap(renderer, faceSize * TILES_ACROSS, FrontSide);
    this.moon = new DepthMap(renderer, MOON_MAP_SIZE, DoubleSide);
    this.stillMoon = new DepthMap(renderer, MOON_MAP_SIZE, DoubleSide, 'read');
    this.stillCopy = createDepthCopy(this.stillMoon.texture);
    this.rain = new DepthMap(renderer, RAIN_MAP_SIZE, DoubleSide, 'read');
  }

  /** Makes the textures, which shaders need even where there is nothing to shade, and compiles for these kinds of mesh. */
  warmUp(casters: Object3D[]): void {
    const speck = { x: 0, y: 0, size: 1 };
    for (const map of this.all) map.draw(speck, new Camera(), casters);
    this.moon.draw(speck, new Camera(), [this.stillCopy]);
  }

  dispose(): void {
    for (const map of this.all) map.dispose();
    disposeMesh(this.stillCopy);
  }

  private get all(): DepthMap[] {
    return [this.lamps, this.moon, this.stillMoon, this.rain];
  }
}
