import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Matrix3,
  Mesh,
  SkinnedMesh,
  Vector2,
  Vector3,
  type Material,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { GltfMaterial } from '../../content/art/gltf/outline.ts';
import type { Gltf } from '../../content/art/gltf/read-gltf.ts';
import { reverseFaces } from '../things/modelling/shapes.ts';

/** A mesh of a glTF file, in the model's frame: indexed, with positions, normals, UVs and colours. */
export interface ImportedMesh {
  readonly geometry: BufferGeometry;
  /** Its place among the file's materials. */
  readonly material: number | undefined;
}

/** three's loader is given the shapes alone, and their bytes from memory. It is given no address to fetch. */
export async function meshesOf({ outline, views }: Gltf): Promise<ImportedMesh[]> {
  const loader = new GLTFLoader().register(() => ({
    name: 'bytesInMemory',
    loadBufferView: async (index) => Uint8Array.from(views[index]).buffer,
  }));
  const materials = outline.materials.map((_, index) => ({ extras: { index } }));
  const { scene } = await loader.parseAsync(JSON.stringify({ ...outline, materials }), '');
  const meshes: ImportedMesh[] = [];
  scene.updateMatrixWorld(true);
  scene.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const material = (object.material as Material).userData.index as number | undefined;
    meshes.push({
      geometry: flatten(object as Mesh, material === undefined ? undefined : outline.materials[material]),
      material,
    });
  });
  return meshes;
}

function flatten(mesh: Mesh, material: GltfMaterial | undefined): BufferGeometry {
  const { baseColorFactor = [1, 1, 1], baseColorTexture } = material?.pbrMetallicRoughness ?? {};
  const { offset = [0, 0], scale = [1, 1], rotation = 0 } = baseColorTexture?.extensions?.KHR_texture_transform ?? {};
  const mapping = new Matrix3().setUvTransform(offset[0], offset[1], scale[0], scale[1], rotation, 0, 0);
  const { attributes, index } = mesh.geometry;
  const { position, normal, color, [`uv${baseColorTexture?.texCoord || ''}`]: uv } = attributes;
  const vertices = Array.from({ length: position.count }, (_, at) => at);
  const column = (size: number, of: (vertex: number) => Iterable<number>): Float32BufferAttribute =>
    new Float32BufferAttribute(
      vertices.flatMap((vertex) => [...of(vertex)]),
      size,
    );
  const base = new Color().fromArray(baseColorFactor);
  const placeOf = (at: number): Vector3 => mesh.getVertexPosition(at, new Vector3());
  const colourOf = (at: number): Color => (color ? new Color().fromBufferAttribute(color, at).multiply(base) : base);
  const uvOf = (at: number): number[] => {
    const { x, y } = uv ? new Vector2(uv.getX(at), uv.getY(at)).applyMatrix3(mapping) : new Vector2();
    // In glTF, v runs down the picture.
    return [x, 1 - y];
  };
  let geometry = new BufferGeometry()
    .setAttribute('position', column(3, placeOf))
    .setAttribute('color', column(3, colourOf))
    .setAttribute('uv', column(2, uvOf))
    .setIndex(index ? Array.from(index.array) : vertices);

  if (!normal) geometry = geometry.toNonIndexed();
  // Without normals it is faceted, and a skin's own are those of another pose.
  if (!normal || mesh instanceof SkinnedMesh) geometry.computeVertexNormals();
  else
    geometry.setAttribute(
      'normal',
      column(3, (at) => new Vector3().fromBufferAttribute(normal, at)),
    );
  geometry.applyMatrix4(mesh.matrixWorld);
  if (!geometry.index) geometry.setIndex(Array.from({ length: geometry.attributes.position.count }, (_, at) => at));
  return mesh.matrixWorld.determinant() < 0 ? reverseFaces(geometry) : geometry;
}
