import { MathUtils, PerspectiveCamera } from 'three';
import { spreadOf, type Beam } from '../../game/light/beam.ts';
import { UP, add, cross, vec, type Vec } from '../../space/math/vector.ts';
import type { Lamp } from './lamps.ts';

/** The number of tiles along a side of the shadow atlas, which has room for six cube faces of every lamp. */
export const TILES_ACROSS = 20;
/** The near plane of a lamp's shadow cameras, in metres. */
export const SHADOW_NEAR = 0.08;
/** The tangent of half a cube face's field of view. It is over 1, so that filtering never reads the next tile. */
export const FACE_SPREAD = 1.04;

/** The spread of the widest cone that is a spotlight. */
const MAX_SPOT_SPREAD = spreadOf(100.5);
/**
 * A spotlight's shadow is two tiles along its beam, which meet this many metres from the lamp. One tile of 16-bit
 * depths could not tell a guard from the ground behind him at the far end.
 */
export const SPOT_SPLIT = 3;

/** A spotlight is a cone so narrow that its shadow is drawn along its beam, and not as a cube round the lamp. */
export const isSpotlight = ({ spread }: Beam): boolean => spread < MAX_SPOT_SPREAD;

/** The number of tiles that a lamp's shadow takes. */
export const faceCountOf = (beam: Beam): number => (isSpotlight(beam) ? 2 : CUBE_FACES.length);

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

const camera = new PerspectiveCamera();

function aimCamera(at: Vec, forward: Vec, up: Vec, tangent: number, near: number, far: number): PerspectiveCamera {
  camera.position.copy(at);
  camera.up.copy(up);
  const { x, y, z } = add(at, forward);
  camera.lookAt(x, y, z);
  Object.assign(camera, { fov: 2 * MathUtils.radToDeg(Math.atan(tangent * FACE_SPREAD)), near, far });
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  return camera;
}

/** Returns a camera for one face of a cube round a lamp. The camera is shared, so it is valid only until the next call. */
export function cubeCamera({ at, radius }: Lamp, face: number): PerspectiveCamera {
  const { forward, up } = CUBE_FACES[face];
  return aimCamera(at, forward, up, 1, SHADOW_NEAR, radius + SHADOW_NEAR);
}

/** Returns the shared camera for one tile of a lamp's shadow. `spotShadowCoords` and `spotTile` must match it. */
export function faceCamera(lamp: Lamp, face: number): PerspectiveCamera {
  if (!isSpotlight(lamp)) return cubeCamera(lamp, face);
  const { at, aim, spread, radius } = lamp;
  // The small term gives a beam that points straight up or down a right-hand side.
  const up = cross(vec(1e-5 - aim.z, 0, aim.x), aim);
  const [near, far] = face === 0 ? [SHADOW_NEAR, SPOT_SPLIT] : [SPOT_SPLIT, SPOT_SPLIT + radius];
  return aimCamera(at, aim, up, Math.tan(Math.acos(1 - 2 * spread)), near, far);
}
