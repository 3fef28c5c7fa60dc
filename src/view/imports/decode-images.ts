import { TEXTURE_SIZE, type DecodedImage } from '../materials/textures.ts';

/** Decodes a level's image, stretched to fill a texture layer. */
export const decodeLevelImage = (bytes: Uint8Array): Promise<DecodedImage> =>
  decode(bytes, 'default', () => TEXTURE_SIZE);

/**
 * Decodes a glTF image, ignoring its colour profile as the format demands. A small image is left for its sampler to
 * magnify.
 */
export const decodeGltfImage = (bytes: Uint8Array): Promise<DecodedImage> =>
  decode(bytes, 'none', (side) => Math.min(side, TEXTURE_SIZE));

async function decode(
  bytes: Uint8Array,
  colorSpaceConversion: ColorSpaceConversion,
  resize: (side: number) => number,
): Promise<DecodedImage> {
  const file = new Blob([bytes.slice()]);
  const straight = { premultiplyAlpha: 'none', colorSpaceConversion } as const;
  const full = await createImageBitmap(file, { ...straight, imageOrientation: 'flipY' });
  const aspect = full.width / full.height;
  const size = { resizeWidth: resize(full.width), resizeHeight: resize(full.height), resizeQuality: 'high' } as const;
  if (size.resizeWidth === full.width && size.resizeHeight === full.height) return { bitmap: full, aspect };
  const bitmap = await createImageBitmap(full, { ...straight, ...size });
  full.close();
  const isJpeg = bytes[0] === 0xff;
  const alpha = isJpeg ? undefined : await createImageBitmap(file, { ...size, imageOrientation: 'flipY' });
  return { bitmap, alpha, aspect };
}
