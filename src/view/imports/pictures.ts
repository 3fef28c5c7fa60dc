import { TEXTURE_SIZE, type Picture } from '../materials/textures.ts';

export async function decodePicture(bytes: Uint8Array): Promise<Picture> {
  const full = await createImageBitmap(new Blob([bytes.slice()]), { premultiplyAlpha: 'none' });
  const aspect = full.width / full.height;
  const bitmap = await createImageBitmap(full, {
    resizeWidth: TEXTURE_SIZE,
    resizeHeight: TEXTURE_SIZE,
    resizeQuality: 'high',
    imageOrientation: 'flipY',
    premultiplyAlpha: 'none',
  });
  full.close();
  return { bitmap, aspect };
}
