import { z } from 'zod';
import { filePath } from './names.ts';

export const imageSchema = () => z.strictObject({ file: filePath('png', 'jpg', 'jpeg', 'webp') });

export type ImageSpec = z.output<ReturnType<typeof imageSchema>>;

export const IMAGE_KINDS = 'a PNG, JPEG or WebP image';

/** Recognises an image by its magic number. Only a browser can tell whether the rest is valid. */
export function isImage(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return start.startsWith('\x89PNG\r\n') || start.startsWith('\xff\xd8\xff') || /^RIFF.{4}WEBP/s.test(start);
}
