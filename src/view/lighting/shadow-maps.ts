import { Camera, DoubleSide, FrontSide, type Object3D, type WebGLRenderer } from 'three';
import { TILES_ACROSS } from './atlas-layout.ts';
import { DepthMap } from './depth-map.ts';

/** Texels across a face of a lamp's shadow, where the GPU's textures are large enough. */
const FINEST_FACE = 256;
export const MOON_MAP_SIZE = 2048;
const RAIN_MAP_SIZE = 1024;

/** The textures that shadows are drawn into. They are large, and serve one level after another. */
export class ShadowMaps {
  readonly lamps: DepthMap;
  readonly moon: DepthMap;
  /** The level from straight above. */
  readonly rain: DepthMap;

  constructor(renderer: WebGLRenderer) {
    const faceSize = Math.min(FINEST_FACE, Math.floor(renderer.capabilities.maxTextureSize / TILES_ACROSS));
    // With back faces left out, a lamp that is sunk into trim still shines.
    this.lamps = new DepthMap(renderer, faceSize * TILES_ACROSS, FrontSide);
    this.moon = new DepthMap(renderer, MOON_MAP_SIZE, DoubleSide);
    this.rain = new DepthMap(renderer, RAIN_MAP_SIZE, DoubleSide, 'read');
  }

  /** Compiles the shadows' shaders for an object's kinds of mesh. */
  warmUp(object: Object3D): void {
    for (const map of [this.lamps, this.moon, this.rain]) map.draw({ x: 0, y: 0, size: 1 }, new Camera(), [object]);
  }

  dispose(): void {
    for (const map of [this.lamps, this.moon, this.rain]) map.dispose();
  }
}
