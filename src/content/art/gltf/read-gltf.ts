import { base64nopad } from '@scure/base';
import { checkScene, type SceneSize } from './check-scene.ts';
import { gltfEntry, gltfJsonSchema, type GltfJson, type GltfScene } from './gltf-json.ts';
import { readSurfaces, type GltfSurface } from './surfaces.ts';

/** A parsed glTF file with all the data that it refers to. It has no URIs left, so using it fetches nothing. */
export interface Gltf {
  readonly json: GltfScene;
  /** The bytes of each buffer view. */
  readonly views: readonly Uint8Array[];
  /** One for each of its materials. */
  readonly surfaces: readonly GltfSurface[];
  readonly size: SceneSize;
}

/** The extensions that a file may require. Blender requires the last for any light, and lights are ignored. */
const EXTENSIONS = [
  'KHR_mesh_quantization',
  'KHR_texture_transform',
  'EXT_texture_webp',
  'KHR_materials_unlit',
  'KHR_materials_emissive_strength',
  'KHR_lights_punctual',
];
/** The magic number of a `.glb`, and the sizes in bytes of its file header and of each chunk header. */
const GLB = { mark: 'glTF', header: 12, chunkHeader: 8 };

/**
 * Parses and validates a `.gltf` or `.glb` file. Error messages are worded as the end of a sentence about the file.
 * @param readBeside Reads a file by its path from the glTF file.
 */
export async function readGltf(bytes: Uint8Array, readBeside: (path: string) => Promise<Uint8Array>): Promise<Gltf> {
  const [jsonChunk, binary] = chunksOf(bytes);
  const { buffers, images, textures, samplers, extensionsRequired, ...json } = parseJsonChunk(jsonChunk);
  const lacking = extensionsRequired.find((name) => !EXTENSIONS.includes(name));
  if (lacking) throw new Error(`it needs the extension ${lacking}. Export it without that, and uncompressed.`);

  // Every URI is read, used or not, so that the level's bundle has the whole model.
  const read = new Map<string | undefined, Uint8Array>();
  for (const { uri } of [...buffers, ...images])
    if (uri !== undefined && !read.has(uri)) read.set(uri, embedded(uri) ?? (await readBeside(unescaped(uri))));

  const views = json.bufferViews.map(({ buffer, byteOffset, byteLength }) => {
    const data = read.get(gltfEntry(buffers, buffer, 'buffer').uri) ?? binary;
    if (!data || byteOffset + byteLength > data.length) throw new Error(`its buffer ${buffer} is cut short.`);
    return data.subarray(byteOffset, byteOffset + byteLength);
  });
  const imageAt = (index: number | undefined): Uint8Array => {
    const { uri, bufferView } = gltfEntry(images, index, 'image');
    return read.get(uri) ?? gltfEntry(views, bufferView, 'buffer view');
  };
  const surfaces = readSurfaces({ materials: json.materials, textures, samplers }, imageAt);
  return { json, views, surfaces, size: checkScene(json) };
}

/** The JSON, and then the binary data of a `.glb`. */
function chunksOf(bytes: Uint8Array): [Uint8Array, Uint8Array?] {
  if (String.fromCharCode(...bytes.subarray(0, GLB.mark.length)) !== GLB.mark) return [bytes];
  const numbers = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunkAt = (at: number): Uint8Array => {
    const start = at + GLB.chunkHeader;
    const end = start <= bytes.length ? start + numbers.getUint32(at, true) : Infinity;
    if (end > bytes.length) throw new Error('it is cut short.');
    return bytes.subarray(start, end);
  };
  const jsonChunk = chunkAt(GLB.header);
  const next = GLB.header + GLB.chunkHeader + jsonChunk.length;
  return next < bytes.length ? [jsonChunk, chunkAt(next)] : [jsonChunk];
}

function parseJsonChunk(jsonChunk: Uint8Array): GltfJson {
  let written: unknown;
  try {
    written = JSON.parse(new TextDecoder().decode(jsonChunk));
  } catch {
    throw new Error('it is not glTF: it holds neither JSON nor the binary form.');
  }
  const { data, error } = gltfJsonSchema.safeParse(written);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new Error(`it is not glTF 2: at ${path.join('.') || 'its top'}, ${message.toLowerCase()}.`);
}

function embedded(uri: string): Uint8Array | undefined {
  if (!uri.startsWith('data:')) return undefined;
  try {
    return base64nopad.decode(uri.slice(uri.indexOf(',') + 1).replace(/={1,2}$/, ''));
  } catch {
    throw new Error('the data that is embedded in it is not base64.');
  }
}

/** Exporters differ on whether they escape a file's name, so a stray "%" stands for itself. */
function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
