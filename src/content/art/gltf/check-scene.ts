import { formatMegabytes } from '../../limits.ts';
import { ART_LIMITS, formatCount } from '../limits.ts';
import { gltfEntry, type GltfScene } from './gltf-json.ts';

const BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** A primitive's `mode` is triangles, a strip or a fan from this value up. Lower values are points and lines. */
const TRIANGLES = 4;

/**
 * The limit in bytes on unpacked accessors. A sparse accessor is small in the file, but takes its full size in memory.
 */
const MAX_UNPACKED = 256_000_000;

/** The size of an imported scene, counting each use of a mesh. */
export interface SceneSize {
  readonly parts: number;
  readonly vertices: number;
  readonly triangles: number;
  /** The indices of the materials that are drawn. */
  readonly materials: ReadonlySet<number | undefined>;
}

/**
 * Measures a scene. Throws unless its nodes form a tree, it has a mesh, it is within the limits, and its accessors are
 * in bounds.
 */
export function checkScene(json: GltfScene): SceneSize {
  const waiting = [...gltfEntry(json.scenes, json.scene, 'scene').nodes];
  const visited = new Set<number>();
  const unpacked = new Map<number, number>();
  const size = { parts: 0, vertices: 0, triangles: 0, materials: new Set<number | undefined>() };
  const { modelParts, modelVertices, modelTriangles } = ART_LIMITS;
  for (const index of waiting) {
    if (visited.has(index)) throw new Error(`its node ${index} is in the scene twice, or lies within itself.`);
    visited.add(index);
    const { children, mesh } = gltfEntry(json.nodes, index, 'node');
    for (const child of children) waiting.push(child);
    if (mesh === undefined) continue;
    for (const primitive of gltfEntry(json.meshes, mesh, 'mesh').primitives) {
      const { attributes, indices, material, targets = [], mode = TRIANGLES } = primitive;
      if (++size.parts > modelParts) throw new Error(`it has more than ${formatCount(modelParts)} meshes. Join some.`);
      for (const accessor of [...Object.values(attributes), indices, ...targets.map(({ POSITION }) => POSITION)])
        if (accessor !== undefined) unpacked.set(accessor, checkAccessor(json, accessor));
      const sides = material !== undefined && gltfEntry(json.materials, material, 'material').doubleSided ? 2 : 1;
      const corners = json.accessors[indices ?? attributes.POSITION].count;
      size.vertices += sides * json.accessors[attributes.POSITION].count;
      if (mode < TRIANGLES) continue;
      const triangles = mode === TRIANGLES ? Math.floor(corners / 3) : Math.max(0, corners - 2);
      size.triangles += sides * triangles;
      // Without normals it is drawn faceted, with three vertices of its own for each triangle.
      if (attributes.NORMAL === undefined)
        size.vertices += sides * Math.max(0, 3 * triangles - json.accessors[attributes.POSITION].count);
      size.materials.add(material);
    }
  }
  if (size.vertices === 0) throw new Error('its scene has no mesh.');
  for (const [unit, limit] of [
    ['vertices', modelVertices],
    ['triangles', modelTriangles],
  ] as const) {
    if (size[unit] > limit)
      throw new Error(
        `it has ${formatCount(size[unit])} ${unit}, counting two-sided ones twice. A model may have ${formatCount(limit)}.`,
      );
  }
  const bytes = [...unpacked.values()].reduce((sum, each) => sum + each, 0);
  if (bytes > MAX_UNPACKED)
    throw new Error(
      `its accessors unpack to ${formatMegabytes(bytes)}, and may come to ${formatMegabytes(MAX_UNPACKED)}.`,
    );
  return size;
}

/** Checks that an accessor is in bounds, and returns its unpacked size in bytes. */
function checkAccessor({ accessors, bufferViews }: GltfScene, index: number): number {
  const { bufferView, byteOffset, count, componentType, type } = gltfEntry(accessors, index, 'accessor');
  const size = BYTES[componentType] * COMPONENTS[type];
  if (bufferView === undefined) return size * count;
  const { byteLength, byteStride = size } = gltfEntry(bufferViews, bufferView, 'buffer view');
  if (byteOffset + byteStride * (count - 1) + size > byteLength)
    throw new Error(`its accessor ${index} runs past the end of its data.`);
  return size * count;
}
