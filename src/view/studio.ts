import type { PerspectiveCamera, Texture, WebGLRenderer } from 'three';
import type { Ghosts } from './glass/ghosts.ts';
import type { Keep } from './keep.ts';
import type { ShadowMaps } from './lighting/shadow-maps.ts';
import type { MaterialLibrary } from './materials/library.ts';
import type { Blueprints } from './things/blueprints.ts';
import type { Viewing } from './viewing.ts';
import type { Mist } from './weather/mist.ts';

/** The parts of a view that outlast a level. */
export interface Studio {
  viewing: Viewing;
  readonly renderer: WebGLRenderer;
  readonly camera: PerspectiveCamera;
  readonly noise: Texture;
  readonly materials: MaterialLibrary;
  readonly blueprints: Blueprints;
  readonly shadows: ShadowMaps;
  readonly mist: Mist;
  readonly ghosts: Ghosts;
  readonly keep: Keep;
}
