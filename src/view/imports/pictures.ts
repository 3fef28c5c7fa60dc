import { TEXTURE_SIZE, type Picture } from '../materials/textures.ts';

/** A level's image, stretched to fill a layer. */
export const decodePicture = (bytes: Uint8Array): Promise<Picture> => decode(bytes, 'default', () => TEXTURE_SIZE);

/** A glTF image, whose colour profile is ignored, as the format demands. A small one is left for its sampler to magnify. */
export const decodeTexture = (bytes: Uint8Array): Promise<Picture> =>
  decode(bytes, 'none', (side) => Math.min(side, TEXTURE_SIZE));

async function decode(
  bytes: Uint8Array,
  colorSpaceConversion: ColorSpaceConversion,
  resize: (side: number) => number,
): Promise<Picture> {
  const options = { premultiplyAlpha: 'none', colorSpaceConversion } as const;
  const full = await createImageBitmap(new Blob([bytes.slice()]), options);
  const aspect = full.width / full.height;
  const bitmap = await createImageBitmap(full, {
    ...options,
    resizeWidth: resize(full.width),
    resizeHeight: resize(full.height),
    resizeQuality: 'high',
    imageOrientation: 'flipY',
  });
  full.close();
  return { bitmap, aspect };
}
