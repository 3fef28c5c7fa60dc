import { Camera, DoubleSide, FrontSide, type Object3D, type WebGLRenderer } from 'three';
import { disposeMesh, type Quad } from '../renderer/quads.ts';
import { TILES_ACROSS } from './atlas-layout.ts';
import { createDepthCopy } from './depth-copy.ts';
import { DepthMap } from './depth-map.ts';

/** The width in texels of one cube face of a lamp's shadow, where the GPU's textures are large enough. */
const FINEST_FACE = 256;
export const MOON_MAP_SIZE = 2048;
const RAIN_MAP_SIZE = 1024;

/** The depth textures for shadows and rain occlusion. They are large, so they are reused from one level to the next. */
export class ShadowMaps {
  readonly lamps: DepthMap;
  readonly moon: DepthMap;
  /** The moon's shadow of only what has never moved, and a quad that copies it into `moon`. */
  readonly staticMoon: DepthMap;
  readonly staticCopy: Quad;
  /** The depth of the level from straight above, which tells where rain is stopped. */
  readonly rain: DepthMap;

  constructor(renderer: WebGLRenderer) {
    const faceSize = Math.min(FINEST_FACE, Math.floor(renderer.capabilities.maxTextureSize / TILES_ACROSS));
    // Back faces are culled, so a lamp that is sunk into trim still shines.
    this.lamps = new DepthMap(renderer, faceSize * TILES_ACROSS, FrontSide);
    this.moon = new DepthMap(renderer, MOON_MAP_SIZE, DoubleSide);
    this.staticMoon = new DepthMap(renderer, MOON_MAP_SIZE, DoubleSide, 'read');
    this.staticCopy = createDepthCopy(this.staticMoon.texture);
    this.rain = new DepthMap(renderer, RAIN_MAP_SIZE, DoubleSide, 'read');
  }

  /**
   * Allocates the textures, which shaders need even if nothing casts a shadow, and compiles the depth shaders for these
   * kinds of mesh.
   */
  warmUp(casters: Object3D[]): void {
    const oneTexel = { x: 0, y: 0, size: 1 };
    for (const map of this.all) map.draw(oneTexel, new Camera(), casters);
    this.moon.draw(oneTexel, new Camera(), [this.staticCopy]);
  }

  dispose(): void {
    for (const map of this.all) map.dispose();
    disposeMesh(this.staticCopy);
  }

  private get all(): DepthMap[] {
    return [this.lamps, this.moon, this.staticMoon, this.rain];
  }
}
