import { dataViewOf } from './flaw.ts';

function crc8(bytes: Uint8Array): number {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x80 ? 0x07 : 0)) & 0xff;
  }
  return crc;
}

/**
 * The frame's number, or its first sample's number in a stream with variable block sizes. Undefined if there is no
 * frame header at this offset.
 */
function frameNumberAt(bytes: Uint8Array, at: number): number | undefined {
  // The number is coded as a UTF-8 character is.
  const length = Math.clz32(~(bytes[at + 4] << 24));
  let number = bytes[at + 4] & (0x7f >> length);
  for (let next = 1; next < length; next++) number = number * 64 + (bytes[at + 4 + next] & 0x3f);
  const [block, rate] = [bytes[at + 2] >> 4, bytes[at + 2] & 15];
  const extra = (block === 6 ? 1 : block === 7 ? 2 : 0) + (rate === 12 ? 1 : rate === 13 || rate === 14 ? 2 : 0);
  const end = at + 4 + Math.max(1, length) + extra;
  return crc8(bytes.subarray(at, end)) === bytes[end] ? number : undefined;
}

/**
 * Counts the samples per channel in a FLAC file, rounded up to a block. The length in the header is unreliable: it is
 * wrong if the file is truncated, and absent if it was written to a pipe.
 */
export function flacSamples(bytes: Uint8Array): number {
  const view = dataViewOf(bytes);
  // An ID3 tag may come first.
  const start = bytes.findIndex((_, at) => at + 12 <= bytes.length && view.getUint32(at) === 0x664c6143);
  let first = start + 4;
  for (let isLast = false; !isLast; first += 4 + (view.getUint32(first) & 0xffffff)) {
    if (first + 4 > bytes.length) return 0;
    isLast = bytes[first] >= 0x80;
  }
  const blockSize = view.getUint16(start + 10);
  for (let at = bytes.length - 6; at >= first; at--) {
    // Every frame has the first one's sync code, sample rate and depth.
    if (((view.getUint32(at) ^ view.getUint32(first)) & 0xffff0f0f) !== 0) continue;
    const number = frameNumberAt(bytes, at);
    if (number !== undefined) return (bytes[at + 1] & 1 ? number : number * blockSize) + blockSize;
  }
  return 0;
}
