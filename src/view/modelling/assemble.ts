import { BufferAttribute, BufferGeometry, MathUtils, Matrix3 } from 'three';
import type { Rig } from '../animation/rig.ts';
import { IMPORTED_ATTRIBUTES } from '../imports/imported-shader.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import type { MaterialRecipe } from '../materials/textures.ts';
import { fitUvs } from './fit-uvs.ts';
import type { Piece } from './pieces.ts';

/** The most joints that influence one vertex. */
const INFLUENCES = 4;
const SIZES = { position: 3, normal: 3, uv: 2, color: 3, materialParams: 4 };
const SKIN_SIZES = { skinIndex: INFLUENCES, skinWeight: INFLUENCES };

/** One piece's range of each of the model's vertex attributes. */
type AttributeRanges = Readonly<Record<string, BufferAttribute>>;

/** Merges pieces into one geometry for the surface shader, skinned to the rig if there is one. */
export function assembleModel(pieces: readonly Piece[], materials: MaterialLibrary, rig?: Rig): BufferGeometry {
  const total = pieces.reduce((sum, { shape }) => sum + shape.attributes.position.count, 0);
  const isImported = pieces.some(({ shape }) => shape.hasAttribute('sampling'));
  const attributes = Object.entries({ ...SIZES, ...(rig && SKIN_SIZES), ...(isImported && IMPORTED_ATTRIBUTES) }).map(
    ([name, size]) => [name, new BufferAttribute(new Float32Array(total * size), size)] as const,
  );
  const indices: number[] = [];
  const blended: number[] = [];
  let first = 0;
  pieces.forEach((piece, ordinal) => {
    const { shape, matrix, material } = piece;
    const end = first + shape.attributes.position.count;
    const ranges: Record<string, BufferAttribute> = {};
    for (const [name, { array, itemSize }] of attributes)
      ranges[name] = new BufferAttribute(array.subarray(first * itemSize, end * itemSize), itemSize);
    for (const name of ['position', 'normal', 'uv']) ranges[name].copyArray(shape.attributes[name].array);
    writeUvs(ranges, materials.recipeOf(material), ordinal);
    ranges.position.applyMatrix4(matrix);
    ranges.normal.applyNormalMatrix(new Matrix3().getNormalMatrix(matrix));
    writeColours(ranges, piece, materials);
    if (shape.hasAttribute('sampling')) copyImported(ranges, piece, materials);
    if (rig) writeSkinWeights(ranges, piece, rig);
    const corners = shape.index?.array ?? [];
    const list = piece.imported?.blended ? blended : indices;
    for (const corner of matrix.determinant() < 0 ? corners.toReversed() : corners) list.push(first + corner);
    first = end;
  });
  const geometry = new BufferGeometry().setIndex(indices.concat(blended));
  // Blended triangles are drawn twice: their opaque pixels with the rest of the model, and then their translucent
  // pixels.
  if (blended.length > 0) {
    geometry.addGroup(0, indices.length + blended.length, 0);
    geometry.addGroup(indices.length, blended.length, 1);
  }
  for (const [name, attribute] of attributes) geometry.setAttribute(name, attribute);
  return geometry;
}

function writeUvs(ranges: AttributeRanges, { imported, fit, size, picture }: MaterialRecipe, ordinal: number): void {
  if (imported) return;
  if (fit) return fitUvs(ranges, size);
  const { uv } = ranges;
  // Each piece gets its own texture offset, so that no two boards show the same grain.
  const [across, up] = [(ordinal * 0.377) % 2, (ordinal * 0.613) % 2];
  const aspect = picture?.aspect ?? 1;
  for (let vertex = 0; vertex < uv.count; vertex++)
    uv.setXY(vertex, uv.getX(vertex) + across, (uv.getY(vertex) + up) * aspect);
}

function writeColours(
  { color, materialParams }: AttributeRanges,
  { shape, material, colour, shade }: Piece,
  materials: MaterialLibrary,
): void {
  const { r, g, b } = colour.clone().multiplyScalar(shade);
  const [layer, repeats, metal, emission] = materials.paramsOf(material);
  for (let vertex = 0; vertex < color.count; vertex++) {
    color.setXYZ(vertex, r, g, b);
    materialParams.setXYZW(vertex, layer, repeats, metal, emission);
  }
  // A mesh from a glTF file has vertex colours of its own.
  shape.attributes.color?.array.forEach((own, at) => (color.array[at] *= own));
}

function copyImported(ranges: AttributeRanges, { shape, imported }: Piece, materials: MaterialLibrary): void {
  for (const name of Object.keys(IMPORTED_ATTRIBUTES)) ranges[name].copyArray(shape.attributes[name].array);
  if (!imported?.emissive) return;
  const [layer] = materials.paramsOf(imported.emissive.material);
  for (let vertex = 0; vertex < ranges.emissive.count; vertex++) ranges.emissive.setW(vertex, layer + 1);
}

function writeSkinWeights(
  { position, skinIndex, skinWeight }: AttributeRanges,
  { joint, bends }: Piece,
  rig: Rig,
): void {
  const weights = skinWeight.array;
  const joints = [joint, ...bends.map((bend) => bend.joint)].map((name) => rig.find(name) ?? 0);
  for (let vertex = 0; vertex < position.count; vertex++) {
    const first = vertex * INFLUENCES;
    skinIndex.set(joints, first);
    weights[first] = 1;
    bends.forEach(({ along, from, to }, earlier) => {
      const place = position.getComponent(vertex, 'xyz'.indexOf(along));
      const fraction = MathUtils.clamp(MathUtils.inverseLerp(from, to, place), 0, 1);
      for (let slot = 0; slot <= earlier; slot++) weights[first + slot] *= 1 - fraction;
      weights[first + earlier + 1] = fraction;
    });
  }
}
