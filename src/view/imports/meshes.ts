import { BufferAttribute, BufferGeometry, Mesh, SkinnedMesh, Vector3, type Material } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { meshNodesOf } from '../../content/art/gltf/collision.ts';
import type { Gltf } from '../../content/art/gltf/read-gltf.ts';
import { DEFAULT_SURFACE, WRAPS, type GltfSurface, type GltfTexture } from '../../content/art/gltf/surfaces.ts';
import { reverseFaces } from '../modelling/shapes.ts';
import { BLENDED, UNLIT } from './imported-shader.ts';

/**
 * A mesh of a glTF file in model space: indexed, with positions, normals, UVs and colours. If the usual surface shader
 * cannot draw its material, it has `IMPORTED_ATTRIBUTES` too.
 */
export interface ImportedMesh {
  readonly geometry: BufferGeometry;
  /** The index of its material in the file. */
  readonly material: number | undefined;
}

/**
 * Parses a glTF file's meshes. three's loader gets only the geometry, with its bytes from memory, and no URL to fetch.
 */
export async function meshesOf({ json, views, surfaces }: Gltf): Promise<ImportedMesh[]> {
  const loader = new GLTFLoader().register(() => ({
    name: 'bytesInMemory',
    loadBufferView: async (index) => new Uint8Array(views[index]).buffer,
  }));
  const materials = json.materials.map((_, index) => ({ extras: { index } }));
  // The loader would build every scene, and only the default one has been checked.
  const scenes = [json.scenes[json.scene]];
  const hidden = new Set(meshNodesOf(json).flatMap(({ index, isCollision }) => (isCollision ? index : [])));
  const nodes = json.nodes.map((node, index) => (hidden.has(index) ? { ...node, mesh: undefined } : node));
  const { scene } = await loader.parseAsync(JSON.stringify({ ...json, nodes, materials, scenes, scene: 0 }), '');
  const meshes: ImportedMesh[] = [];
  scene.updateMatrixWorld(true);
  scene.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const material = (object.material as Material).userData.index as number | undefined;
    meshes.push({ geometry: flatten(object as Mesh, surfaces[material ?? -1] ?? DEFAULT_SURFACE), material });
  });
  return meshes;
}

/**
 * Returns a function that gives a vertex's UV on a texture. `KHR_texture_transform` scales, then rotates, then offsets.
 */
function uvReader({ attributes }: BufferGeometry, texture: GltfTexture | undefined): (vertex: number) => number[] {
  const { [`uv${texture?.uvSet || ''}`]: uv } = attributes;
  const { offset = [0, 0], scale = [1, 1], rotation = 0 } = texture?.transform ?? {};
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return (vertex) => {
    const [u, v] = uv ? [uv.getX(vertex) * scale[0], uv.getY(vertex) * scale[1]] : [0, 0];
    // In glTF, v runs down the image.
    return [cos * u + sin * v + offset[0], 1 - (cos * v - sin * u + offset[1])];
  };
}

const wrapsOf = (texture: GltfTexture | undefined): number[] =>
  texture?.wrap.map((wrap) => WRAPS.indexOf(wrap)) ?? [0, 0];

const isPlain = ({ alphaMode, base, emissive, unlit }: GltfSurface): boolean =>
  alphaMode === 'OPAQUE' && !unlit && [...emissive, ...wrapsOf(base.texture)].every((value) => value === 0);

function flatten(mesh: Mesh, surface: GltfSurface): BufferGeometry {
  const { attributes, index } = mesh.geometry;
  const { position, normal, color } = attributes;
  const { alphaMode, alphaCutoff, base, colour, emissive, emissiveLayer, unlit } = surface;
  const point = new Vector3();
  let geometry = new BufferGeometry();
  const fill = (name: string, size: number, valuesAt: (vertex: number) => number[]): void => {
    const array = new Float32Array(position.count * size);
    for (let vertex = 0; vertex < position.count; vertex++) array.set(valuesAt(vertex), vertex * size);
    geometry.setAttribute(name, new BufferAttribute(array, size));
  };
  const channelAt = (vertex: number, channel: number): number =>
    colour[channel] * (color && channel < color.itemSize ? color.getComponent(vertex, channel) : 1);

  fill('position', 3, (at) => mesh.getVertexPosition(at, point).toArray());
  fill('color', 3, (at) => [channelAt(at, 0), channelAt(at, 1), channelAt(at, 2)]);
  fill('uv', 2, uvReader(mesh.geometry, base.texture));
  if (!isPlain(surface)) {
    const [wraps, emissiveWraps] = [wrapsOf(base.texture), wrapsOf(emissiveLayer?.texture)];
    const cutoff = { OPAQUE: 0, MASK: Math.max(0, alphaCutoff), BLEND: BLENDED }[alphaMode];
    const emissiveUvAt = uvReader(mesh.geometry, emissiveLayer?.texture);
    fill('sampling', 4, (at) => [...wraps, alphaMode === 'OPAQUE' ? 0 : 1 - channelAt(at, 3), cutoff]);
    fill('emissive', 4, () => [...emissive, unlit ? UNLIT : 0]);
    fill('emissiveUv', 4, (at) => [...emissiveUvAt(at), ...emissiveWraps]);
  }
  const corners = index ? Uint32Array.from(index.array) : ascending(position.count);
  // An index that is out of range would refer to a vertex of the model's next part, so its triangle is collapsed.
  corners.forEach((corner, at) => corner >= position.count && corners.fill(0, at - (at % 3), at - (at % 3) + 3));
  geometry.setIndex(new BufferAttribute(corners.subarray(0, corners.length - (corners.length % 3)), 1));

  if (!normal) geometry = geometry.toNonIndexed();
  // A mesh without normals is flat-shaded. The normals of a skinned or morphed mesh are for another pose, so they are
  // recomputed.
  const isPosed = mesh instanceof SkinnedMesh || mesh.morphTargetInfluences?.some((weight) => weight !== 0);
  if (!normal || isPosed) geometry.computeVertexNormals();
  else fill('normal', 3, (at) => point.fromBufferAttribute(normal, at).toArray());
  geometry.applyMatrix4(mesh.matrixWorld);
  if (!geometry.index) geometry.setIndex(new BufferAttribute(ascending(geometry.attributes.position.count), 1));
  return mesh.matrixWorld.determinant() < 0 ? reverseFaces(geometry) : geometry;
}

const ascending = (length: number): Uint32Array => Uint32Array.from({ length }, (_, at) => at);
