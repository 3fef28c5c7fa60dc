import CRC32 from 'crc-32';
import { imageMeta } from 'image-meta';
import { ART_LIMITS, formatCount } from '../limits.ts';
import { asciiAt, dataViewOf, undecodable, type MediaFlaw } from './flaw.ts';

export interface ImageInfo {
  readonly pixels: number;
  readonly flaw: MediaFlaw | undefined;
}

const CUT_SHORT = undecodable('it is cut short. Export or copy it again.');
const DAMAGED = undecodable('it is damaged. Export or copy it again.');

/** Reads the size of a PNG, JPEG or WebP file, and checks its container structure. Throws if the image is too large. */
export function inspectImage(bytes: Uint8Array): ImageInfo {
  const framing = bytes[0] === 0x89 ? pngFlaw(bytes) : bytes[0] === 0xff ? jpegFlaw(bytes) : webpFlaw(bytes);
  const { width = 0, height = 0 } = sizeOf(bytes);
  const { imagePixels, imageSide } = ART_LIMITS;
  if (width * height > imagePixels || Math.max(width, height) > imageSide)
    throw new Error(
      `it is ${width} by ${height} pixels. An image may have ${formatCount(imagePixels)}, and ${formatCount(imageSide)} along a side. Scale it down: it is drawn at 512 by 512.`,
    );
  return { pixels: width * height, flaw: framing ?? (width * height > 0 ? undefined : DAMAGED) };
}

function sizeOf(bytes: Uint8Array): { width?: number | undefined; height?: number | undefined } {
  try {
    return imageMeta(bytes);
  } catch {
    return {};
  }
}

/** Browsers need the header, the palette and the pixel data intact, and ignore errors after those. */
function pngFlaw(bytes: Uint8Array): MediaFlaw | undefined {
  const view = dataViewOf(bytes);
  let hasPixels = false;
  for (let at = 8; at + 8 <= bytes.length;) {
    const kind = asciiAt(bytes, at + 4, 4);
    const end = at + 8 + view.getUint32(at);
    if (hasPixels && kind !== 'IDAT') break;
    if (end + 4 > bytes.length) return CUT_SHORT;
    const isCritical = kind === 'IHDR' || kind === 'PLTE' || kind === 'IDAT';
    if (isCritical && CRC32.buf(bytes.subarray(at + 4, end)) !== view.getInt32(end)) return DAMAGED;
    hasPixels ||= kind === 'IDAT';
    at = end + 4;
  }
  return hasPixels ? undefined : CUT_SHORT;
}

const JPEG = { startOfScan: 0xda, endOfImage: 0xd9 };
/** The frame headers of lossless, hierarchical and arithmetic coding, which browsers leave out. */
const RARE_JPEG_FRAMES = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];

/** Segments are skipped by their length up to the first scan, since a thumbnail in one has an end marker of its own. */
function jpegFlaw(bytes: Uint8Array): MediaFlaw | undefined {
  let scanning = false;
  for (let at = 2; (at = bytes.indexOf(0xff, at) + 1) > 0;) {
    const marker = bytes[at];
    if (scanning && marker === JPEG.endOfImage) return undefined;
    if (scanning || marker === 0xff || marker === 0) continue;
    if (RARE_JPEG_FRAMES.includes(marker))
      return undecodable('it is a lossless or arithmetic JPEG. Export it as a baseline or progressive one.');
    if (at + 3 > bytes.length) break;
    scanning = marker === JPEG.startOfScan;
    at += 1 + dataViewOf(bytes).getUint16(at + 1);
  }
  return CUT_SHORT;
}

function webpFlaw(bytes: Uint8Array): MediaFlaw | undefined {
  return dataViewOf(bytes).getUint32(4, true) + 8 > bytes.length ? CUT_SHORT : undefined;
}
