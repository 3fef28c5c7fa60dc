import { MathUtils, PerspectiveCamera } from 'three';
import { UP, vec, type Vec } from '../../space/math/vector.ts';

/** The number of tiles along a side of the shadow atlas, which has room for six cube faces of every lamp. */
export const TILES_ACROSS = 20;
/** The near plane of a lamp's shadow cameras, in metres. */
export const SHADOW_NEAR = 0.08;
/** The tangent of half a cube face's field of view. It is over 1, so that filtering never reads the next tile. */
export const FACE_SPREAD = 1.04;

const SOUTH = vec(0, 0, 1);

/** The faces of a lamp's shadow cube, in the order that the shader expects. */
export const CUBE_FACES: readonly { readonly forward: Vec; readonly up: Vec }[] = [
  { forward: vec(1, 0, 0), up: UP },
  { forward: vec(-1, 0, 0), up: UP },
  { forward: vec(0, 1, 0), up: SOUTH },
  { forward: vec(0, -1, 0), up: SOUTH },
  { forward: vec(0, 0, 1), up: UP },
  { forward: vec(0, 0, -1), up: UP },
];

const camera = new PerspectiveCamera(2 * MathUtils.radToDeg(Math.atan(FACE_SPREAD)), 1, SHADOW_NEAR);

/** Returns a camera for one cube face of a lamp. The camera is shared, so it is valid only until the next call. */
export function faceCamera({ at, radius }: { at: Vec; radius: number }, face: number): PerspectiveCamera {
  const { forward, up } = CUBE_FACES[face];
  camera.position.copy(at);
  camera.up.copy(up);
  camera.lookAt(at.x + forward.x, at.y + forward.y, at.z + forward.z);
  camera.far = radius + SHADOW_NEAR;
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  return camera;
}
