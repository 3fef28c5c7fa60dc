import { UP, vec, type Vec } from '../../space/vector.ts';

/** Tiles along a side of the atlas: room for six faces of every lamp. */
export const TILES_ACROSS = 20;
/** Metres. */
export const SHADOW_NEAR = 0.08;
/** The tangent of half a face's angle. It is over 1, so that filtering never reads the next tile. */
export const FACE_SPREAD = 1.04;

const SOUTH = vec(0, 0, 1);

/** In the order that the shader picks them. */
export const CUBE_FACES: readonly { readonly forward: Vec; readonly up: Vec }[] = [
  { forward: vec(1, 0, 0), up: UP },
  { forward: vec(-1, 0, 0), up: UP },
  { forward: vec(0, 1, 0), up: SOUTH },
  { forward: vec(0, -1, 0), up: SOUTH },
  { forward: vec(0, 0, 1), up: UP },
  { forward: vec(0, 0, -1), up: UP },
];
