import { z } from 'zod';

const MAX_ACCESSOR_COUNT = 10_000_000;

const whole = z.int().min(0);
const numbers = (count: number) => z.array(z.number()).length(count).optional();
const listOf = <T extends z.ZodType>(item: T) => z.array(item).default([]);

const texturing = z.object({
  index: whole,
  texCoord: whole.default(0),
  extensions: z
    .object({
      KHR_texture_transform: z.object({
        offset: numbers(2),
        scale: numbers(2),
        rotation: z.number().optional(),
        texCoord: whole.optional(),
      }),
    })
    .partial()
    .optional(),
});

const material = z.object({
  doubleSided: z.boolean().default(false),
  alphaMode: z.enum(['OPAQUE', 'MASK', 'BLEND']).catch('OPAQUE'),
  alphaCutoff: z.number().catch(0.5),
  extensions: z
    .object({
      KHR_materials_unlit: z.object({}),
      KHR_materials_emissive_strength: z.object({ emissiveStrength: z.number().catch(1) }),
    })
    .partial()
    .optional(),
  emissiveFactor: numbers(3),
  emissiveTexture: texturing.optional(),
  pbrMetallicRoughness: z
    .object({
      baseColorFactor: numbers(4),
      baseColorTexture: texturing.optional(),
      metallicFactor: z.number().min(0).max(1).default(1),
      roughnessFactor: z.number().min(0).max(1).default(1),
      metallicRoughnessTexture: texturing.optional(),
    })
    .prefault({}),
});

const accessor = z.object({
  bufferView: whole.optional(),
  byteOffset: whole.default(0),
  componentType: z.literal([5120, 5121, 5122, 5123, 5125, 5126]),
  normalized: z.boolean().optional(),
  count: whole.max(MAX_ACCESSOR_COUNT),
  type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  min: z.array(z.number()).optional(),
  max: z.array(z.number()).optional(),
  sparse: z.looseObject({}).optional(),
});

const node = z.object({
  name: z.string().optional().catch(undefined),
  children: listOf(whole),
  mesh: whole.optional(),
  skin: whole.optional(),
  weights: z.array(z.number()).optional(),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
});

const primitive = z.object({
  attributes: z.object({ POSITION: whole }).catchall(whole),
  indices: whole.optional(),
  targets: z.array(z.object({ POSITION: whole.optional() })).optional(),
  material: whole.optional(),
  mode: whole.max(6).optional(),
});

/** The keys of a glTF file that are read. All others are dropped. */
export const gltfJsonSchema = z.object({
  asset: z.object({ version: z.string().startsWith('2.', 'only version 2 is read') }),
  extensionsRequired: listOf(z.string()),
  scene: whole.default(0),
  scenes: listOf(z.object({ nodes: listOf(whole) })),
  nodes: listOf(node),
  meshes: listOf(z.object({ primitives: z.array(primitive), weights: z.array(z.number()).optional() })),
  skins: listOf(z.object({ joints: z.array(whole), inverseBindMatrices: whole.optional() })),
  materials: listOf(material),
  textures: listOf(
    z.object({
      source: whole.optional(),
      sampler: whole.optional(),
      extensions: z.object({ EXT_texture_webp: z.object({ source: whole }).optional() }).optional(),
    }),
  ),
  samplers: listOf(z.object({ wrapS: whole, wrapT: whole, magFilter: whole }).partial()),
  images: listOf(z.object({ uri: z.string().optional(), bufferView: whole.optional() })),
  accessors: listOf(accessor),
  bufferViews: listOf(
    z.object({ buffer: whole, byteOffset: whole.default(0), byteLength: whole, byteStride: whole.optional() }),
  ),
  buffers: listOf(z.object({ uri: z.string().optional() })),
});

export type GltfJson = z.output<typeof gltfJsonSchema>;
export type GltfScene = Omit<GltfJson, 'buffers' | 'images' | 'textures' | 'samplers' | 'extensionsRequired'>;
export type GltfTextureInfo = z.output<typeof texturing>;
export type GltfMaterial = GltfJson['materials'][number];

/** Follows an index into one of the file's lists. Throws if there is no such entry. */
export function gltfEntry<T>(list: readonly T[], index: number | undefined, noun: string): T {
  const found = index === undefined ? undefined : list.at(index);
  if (found === undefined) throw new Error(`it needs ${noun} ${index ?? 0}, which it does not have.`);
  return found;
}
