import { BufferGeometry, Float32BufferAttribute, MathUtils, Uint16BufferAttribute } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { fitUvs } from '../../materials/image-uvs.ts';
import type { MaterialLibrary } from '../../materials/library.ts';
import type { Recipe } from '../../materials/textures.ts';
import type { Rig } from '../animation/rig.ts';
import type { Piece } from './pieces.ts';
import { reverseFaces } from './shapes.ts';

/** The joints that one vertex can follow. */
const INFLUENCES = 4;

/** Merges pieces into one painted geometry, skinned to the rig if there is one. */
export function assemble(pieces: readonly Piece[], materials: MaterialLibrary, rig?: Rig): BufferGeometry {
  const geometries = pieces.map((piece, ordinal) => {
    const geometry = new BufferGeometry().copy(piece.shape);
    layTexture(geometry, materials.recipeOf(piece.material), ordinal);
    geometry.applyMatrix4(piece.matrix);
    if (piece.matrix.determinant() < 0) reverseFaces(geometry);
    materials.paint(geometry, piece.material, piece.colour.clone().multiplyScalar(piece.shade));
    if (rig) bind(geometry, piece, rig);
    return geometry;
  });
  return geometries.length > 0 ? mergeGeometries(geometries) : new BufferGeometry();
}

function layTexture(geometry: BufferGeometry, { imported, fit, size, picture }: Recipe, ordinal: number): void {
  if (imported) return;
  if (fit) return fitUvs(geometry, size);
  const { array } = geometry.getAttribute('uv');
  // So that no two boards show the same grain.
  const shift = [(ordinal * 0.377) % 2, (ordinal * 0.613) % 2];
  const stretch = [1, picture?.aspect ?? 1];
  for (let index = 0; index < array.length; index++)
    array[index] = (array[index] + shift[index % 2]) * stretch[index % 2];
}

function bind(geometry: BufferGeometry, { joint, bends }: Piece, rig: Rig): void {
  const positions = geometry.getAttribute('position');
  const indices = new Uint16Array(positions.count * INFLUENCES);
  const weights = new Float32Array(positions.count * INFLUENCES);
  const joints = [joint, ...bends.map((bend) => bend.joint)].map((name) => rig.find(name) ?? 0);
  for (let vertex = 0; vertex < positions.count; vertex++) {
    const first = vertex * INFLUENCES;
    indices.set(joints, first);
    weights[first] = 1;
    bends.forEach(({ along, from, to }, earlier) => {
      const place = positions.getComponent(vertex, 'xyz'.indexOf(along));
      const share = MathUtils.clamp(MathUtils.inverseLerp(from, to, place), 0, 1);
      for (let slot = 0; slot <= earlier; slot++) weights[first + slot] *= 1 - share;
      weights[first + earlier + 1] = share;
    });
  }
  geometry.setAttribute('skinIndex', new Uint16BufferAttribute(indices, INFLUENCES));
  geometry.setAttribute('skinWeight', new Float32BufferAttribute(weights, INFLUENCES));
}
