import CRC32 from 'crc-32';
import { IMAGE_KINDS, isImage } from '../images.ts';
import { gltfEntry, type GltfJson, type GltfMaterial, type GltfTextureInfo } from './gltf-json.ts';

export const WRAPS = ['repeat', 'clamp', 'mirror'] as const;
export type Wrap = (typeof WRAPS)[number];

const WRAP_BY_CODE: Partial<Record<number, Wrap>> = { 33071: 'clamp', 33648: 'mirror' };
const NEAREST = 9728;

/** An image with its sampler and its UV mapping. */
export interface GltfTexture {
  readonly image: Uint8Array;
  /** The image's index in the file. */
  readonly index: number | undefined;
  /** A hash of the image's bytes. */
  readonly digest: string;
  readonly wrap: readonly [Wrap, Wrap];
  /** Whether it is magnified with nearest-neighbour filtering. */
  readonly nearest: boolean;
  readonly uvSet: number;
  /** The values of `KHR_texture_transform`. The rotation is in radians. */
  readonly transform: { readonly offset: number[]; readonly scale: number[]; readonly rotation: number };
}

/** The contents of one layer of the material texture arrays. Layers with equal keys are shared. */
export interface SurfaceLayer {
  readonly key: string;
  readonly texture: GltfTexture | undefined;
  /** Whether the layer stores alpha in place of height. */
  readonly seeThrough: boolean;
  readonly gloss: number;
  readonly metal: number;
}

/** A glTF material with its defaults filled in and its references followed. Colours are linear. */
export interface GltfSurface extends Pick<GltfMaterial, 'alphaMode' | 'alphaCutoff' | 'doubleSided'> {
  /** Red, green, blue and alpha. */
  readonly colour: readonly number[];
  readonly base: SurfaceLayer;
  readonly emissive: readonly number[];
  readonly emissiveLayer: SurfaceLayer | undefined;
  readonly unlit: boolean;
}

const digests = new WeakMap<Uint8Array, string>();

/** A cached hash of some bytes: their length and CRC-32. */
export function digestOf(bytes: Uint8Array): string {
  const digest = digests.get(bytes) ?? `${bytes.length}:${CRC32.buf(bytes)}`;
  digests.set(bytes, digest);
  return digest;
}

function layerOf(texture: GltfTexture | undefined, seeThrough = false, gloss = 0.25, metal = 0): SurfaceLayer {
  const key = JSON.stringify([texture?.digest, texture?.wrap, texture?.nearest, seeThrough, gloss, metal]);
  return { key, texture, seeThrough, gloss, metal };
}

/** The surface of a mesh that has no material. */
export const DEFAULT_SURFACE: GltfSurface = {
  alphaMode: 'OPAQUE',
  alphaCutoff: 0.5,
  doubleSided: false,
  colour: [1, 1, 1, 1],
  base: layerOf(undefined),
  emissive: [0, 0, 0],
  emissiveLayer: undefined,
  unlit: false,
};

export const textureLayersOf = ({ base, emissiveLayer }: GltfSurface): SurfaceLayer[] =>
  emissiveLayer ? [base, emissiveLayer] : [base];

/** Resolves a file's materials. Throws if one refers to a texture or an image that the file lacks. */
export function readSurfaces(
  { materials, textures, samplers }: Pick<GltfJson, 'materials' | 'textures' | 'samplers'>,
  imageAt: (index: number | undefined) => Uint8Array,
): GltfSurface[] {
  const textureOf = ({ index, texCoord, extensions }: GltfTextureInfo): GltfTexture => {
    const texture = gltfEntry(textures, index, 'texture');
    const source = texture.extensions?.EXT_texture_webp?.source ?? texture.source;
    const image = imageAt(source);
    if (!isImage(image)) throw new Error(`its image ${source} is not ${IMAGE_KINDS}.`);
    const { wrapS = 0, wrapT = 0, magFilter } = samplers[texture.sampler ?? -1] ?? {};
    const { offset = [0, 0], scale = [1, 1], rotation = 0, ...moved } = extensions?.KHR_texture_transform ?? {};
    return {
      image,
      index: source,
      digest: digestOf(image),
      wrap: [WRAP_BY_CODE[wrapS] ?? 'repeat', WRAP_BY_CODE[wrapT] ?? 'repeat'],
      nearest: magFilter === NEAREST,
      uvSet: moved.texCoord ?? texCoord,
      transform: { offset, scale, rotation },
    };
  };

  return materials.map((material) => {
    const { alphaMode, alphaCutoff, doubleSided, extensions, emissiveTexture, emissiveFactor = [0, 0, 0] } = material;
    const { baseColorFactor = [1, 1, 1, 1], baseColorTexture, ...sheen } = material.pbrMetallicRoughness;
    const unlit = extensions?.KHR_materials_unlit !== undefined;
    const strength = unlit ? 0 : (extensions?.KHR_materials_emissive_strength?.emissiveStrength ?? 1);
    const emissive = emissiveFactor.map((channel) => channel * strength);
    const texture = baseColorTexture && textureOf(baseColorTexture);
    const seeThrough = alphaMode !== 'OPAQUE';
    // Gloss and metal are quantised, since each distinct value takes a layer. Factors that scale a texture mean nothing
    // alone, so they are ignored.
    const base = sheen.metallicRoughnessTexture
      ? layerOf(texture, seeThrough)
      : layerOf(texture, seeThrough, Math.round((1 - sheen.roughnessFactor) * 4) / 4, Math.round(sheen.metallicFactor));
    const glows = emissiveTexture && emissive.some((channel) => channel > 0);
    const emissiveLayer = glows ? layerOf(textureOf(emissiveTexture)) : undefined;
    return { alphaMode, alphaCutoff, doubleSided, colour: baseColorFactor, base, emissive, emissiveLayer, unlit };
  });
}
