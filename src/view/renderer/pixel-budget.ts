/** A higher ratio of device pixels to CSS pixels costs much, and shows little. */
const MAX_PIXEL_RATIO = 1.5;
/** The most pixels at a sharpness of 1. A sharpness of 1.5 makes this 3,840 × 2,160. */
export const MAX_PIXELS = 2560 * 1440;
/** No sharpness gives fewer pixels than this, since a guard could not be made out. */
export const MIN_PIXELS = 256 * 144;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/**
 * The size of the drawing buffer for a canvas.
 * @param canvas In CSS pixels.
 * @param sharpness Multiplies the pixels along each side.
 * @param maxSide The GPU's limit on the width and height of a texture.
 */
export function drawingBufferSize(canvas: Size, devicePixelRatio: number, sharpness: number, maxSide: number): Size {
  const { width, height } = canvas;
  const ratioFor = (pixels: number): number => Math.sqrt(pixels / (width * height));
  const full = Math.min(devicePixelRatio, MAX_PIXEL_RATIO, ratioFor(MAX_PIXELS));
  const least = Math.min(full, ratioFor(MIN_PIXELS));
  const ratio = Math.min(Math.max(full * sharpness, least), maxSide / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * ratio)), height: Math.max(1, Math.round(height * ratio)) };
}
