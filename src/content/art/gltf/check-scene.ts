import { MOST_VERTICES, entry, type Scene } from './outline.ts';

const BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** Throws unless the scene is a tree, with something to draw and not too much, whose numbers are all in the file. */
export function checkScene(outline: Scene): void {
  const waiting = [...entry(outline.scenes, outline.scene, 'scene').nodes];
  const met = new Set<number>();
  let vertices = 0;
  for (const index of waiting) {
    if (met.has(index)) throw new Error(`its node ${index} is in the scene twice, or lies within itself.`);
    met.add(index);
    const { children, mesh } = entry(outline.nodes, index, 'node');
    for (const child of children) waiting.push(child);
    if (mesh === undefined) continue;
    for (const { attributes, indices, material } of entry(outline.meshes, mesh, 'mesh').primitives) {
      for (const accessor of [...Object.values(attributes), indices])
        if (accessor !== undefined) checkAccessor(outline, accessor);
      const twoSided = material !== undefined && entry(outline.materials, material, 'material').doubleSided;
      vertices += outline.accessors[attributes.POSITION].count * (twoSided ? 2 : 1);
    }
  }
  if (vertices === 0) throw new Error('its scene has no mesh.');
  if (vertices > MOST_VERTICES)
    throw new Error(`it has ${vertices} vertices, counting two-sided ones twice. The most is ${MOST_VERTICES}.`);
}

function checkAccessor({ accessors, bufferViews }: Scene, index: number): void {
  const { bufferView, byteOffset, count, componentType, type } = entry(accessors, index, 'accessor');
  if (bufferView === undefined) return;
  const size = BYTES[componentType] * COMPONENTS[type];
  const { byteLength, byteStride = size } = entry(bufferViews, bufferView, 'buffer view');
  if (byteOffset + byteStride * (count - 1) + size > byteLength)
    throw new Error(`its accessor ${index} runs past the end of its data.`);
}
