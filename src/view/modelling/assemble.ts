import { BufferAttribute, BufferGeometry, MathUtils, Matrix3 } from 'three';
import type { Rig } from '../animation/rig.ts';
import { IMPORTED_ATTRIBUTES } from '../imports/imported-shader.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { Recipe } from '../materials/textures.ts';
import { fitUvs } from './fit-uvs.ts';
import type { Piece } from './pieces.ts';

/** The joints that one vertex can follow. */
const INFLUENCES = 4;
const SIZES = { position: 3, normal: 3, uv: 2, color: 3, coat: 4 };
const SKIN_SIZES = { skinIndex: INFLUENCES, skinWeight: INFLUENCES };

/** One piece's part of each of the model's attributes. */
type Stretch = Readonly<Record<string, BufferAttribute>>;

/** Merges pieces into one geometry for the lit material, skinned to the rig if there is one. */
export function assemble(pieces: readonly Piece[], materials: MaterialLibrary, rig?: Rig): BufferGeometry {
  const total = pieces.reduce((sum, { shape }) => sum + shape.attributes.position.count, 0);
  const isImported = pieces.some(({ shape }) => shape.hasAttribute('sampling'));
  const whole = Object.entries({ ...SIZES, ...(rig && SKIN_SIZES), ...(isImported && IMPORTED_ATTRIBUTES) }).map(
    ([name, size]) => [name, new BufferAttribute(new Float32Array(total * size), size)] as const,
  );
  const indices: number[] = [];
  const blended: number[] = [];
  let first = 0;
  pieces.forEach((piece, ordinal) => {
    const { shape, matrix, material } = piece;
    const end = first + shape.attributes.position.count;
    const stretch: Record<string, BufferAttribute> = {};
    for (const [name, { array, itemSize }] of whole)
      stretch[name] = new BufferAttribute(array.subarray(first * itemSize, end * itemSize), itemSize);
    for (const name of ['position', 'normal', 'uv']) stretch[name].copyArray(shape.attributes[name].array);
    layTexture(stretch, materials.recipeOf(material), ordinal);
    stretch.position.applyMatrix4(matrix);
    stretch.normal.applyNormalMatrix(new Matrix3().getNormalMatrix(matrix));
    paint(stretch, piece, materials);
    if (shape.hasAttribute('sampling')) copyImported(stretch, piece, materials);
    if (rig) bind(stretch, piece, rig);
    const corners = shape.index?.array ?? [];
    const list = piece.imported?.blended ? blended : indices;
    for (const corner of matrix.determinant() < 0 ? corners.toReversed() : corners) list.push(first + corner);
    first = end;
  });
  const geometry = new BufferGeometry().setIndex(indices.concat(blended));
  // Blended triangles are drawn twice: where they are opaque with the rest, and then where they are not.
  if (blended.length > 0) {
    geometry.addGroup(0, indices.length + blended.length, 0);
    geometry.addGroup(indices.length, blended.length, 1);
  }
  for (const [name, attribute] of whole) geometry.setAttribute(name, attribute);
  return geometry;
}

function layTexture(stretch: Stretch, { imported, fit, size, picture }: Recipe, ordinal: number): void {
  if (imported) return;
  if (fit) return fitUvs(stretch, size);
  const { uv } = stretch;
  // So that no two boards show the same grain.
  const [across, up] = [(ordinal * 0.377) % 2, (ordinal * 0.613) % 2];
  const aspect = picture?.aspect ?? 1;
  for (let vertex = 0; vertex < uv.count; vertex++)
    uv.setXY(vertex, uv.getX(vertex) + across, (uv.getY(vertex) + up) * aspect);
}

function paint({ color, coat }: Stretch, { shape, material, colour, shade }: Piece, materials: MaterialLibrary): void {
  const { r, g, b } = colour.clone().multiplyScalar(shade);
  const [layer, repeats, metal, emission] = materials.coatOf(material);
  for (let vertex = 0; vertex < color.count; vertex++) {
    color.setXYZ(vertex, r, g, b);
    coat.setXYZW(vertex, layer, repeats, metal, emission);
  }
  // A mesh from a file has colours of its own.
  shape.attributes.color?.array.forEach((own, at) => (color.array[at] *= own));
}

function copyImported(stretch: Stretch, { shape, imported }: Piece, materials: MaterialLibrary): void {
  for (const name of Object.keys(IMPORTED_ATTRIBUTES)) stretch[name].copyArray(shape.attributes[name].array);
  if (!imported?.emissive) return;
  const [layer] = materials.coatOf(imported.emissive.material);
  for (let vertex = 0; vertex < stretch.emissive.count; vertex++) stretch.emissive.setW(vertex, layer + 1);
}

function bind({ position, skinIndex, skinWeight }: Stretch, { joint, bends }: Piece, rig: Rig): void {
  const weights = skinWeight.array;
  const joints = [joint, ...bends.map((bend) => bend.joint)].map((name) => rig.find(name) ?? 0);
  for (let vertex = 0; vertex < position.count; vertex++) {
    const first = vertex * INFLUENCES;
    skinIndex.set(joints, first);
    weights[first] = 1;
    bends.forEach(({ along, from, to }, earlier) => {
      const place = position.getComponent(vertex, 'xyz'.indexOf(along));
      const share = MathUtils.clamp(MathUtils.inverseLerp(from, to, place), 0, 1);
      for (let slot = 0; slot <= earlier; slot++) weights[first + slot] *= 1 - share;
      weights[first + earlier + 1] = share;
    });
  }
}
