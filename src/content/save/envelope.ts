import { decode, encode } from '@msgpack/msgpack';
import CRC32 from 'crc-32';
import { deflateSync, inflateSync } from 'fflate';
import { SaveError } from './save-error.ts';

const SAVE_FORMAT = 1;

const MAGIC = new TextEncoder().encode('LAMPSAVE');
/** Byte offsets. The magic is followed by three big-endian 32-bit numbers, and then by deflated MessagePack. */
const [FORMAT_AT, LENGTH_AT, CHECKSUM_AT, BODY_AT] = [8, 12, 16, 20];
const MAX_INFLATED_BYTES = 256 * 1024 * 1024;

export const DAMAGED_SAVE_MESSAGE = 'This save is damaged or cut short, and cannot be opened.';

/** Packs a value into the binary format of a save file. */
export function encodeSave(contents: unknown): Uint8Array {
  const plain = encode(contents, { ignoreUndefined: true });
  const body = deflateSync(plain, { level: 3 });
  const bytes = new Uint8Array(BODY_AT + body.length);
  const header = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  header.setUint32(FORMAT_AT, SAVE_FORMAT);
  header.setUint32(LENGTH_AT, plain.length);
  header.setInt32(CHECKSUM_AT, CRC32.buf(body));
  bytes.set(body, BODY_AT);
  return bytes;
}

/** Unpacks the bytes of a save file. Throws a `SaveError` if they are damaged or in a newer format. */
export function decodeSave(bytes: Uint8Array): unknown {
  if (!MAGIC.every((byte, index) => bytes[index] === byte)) throw new SaveError('This is not a Lampblack save.');
  if (bytes.length < BODY_AT) throw new SaveError(DAMAGED_SAVE_MESSAGE);
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [format, length] = [header.getUint32(FORMAT_AT), header.getUint32(LENGTH_AT)];
  if (format > SAVE_FORMAT) {
    throw new SaveError(
      `This save is in format ${format}, from a newer Lampblack. This one reads format ${SAVE_FORMAT}.`,
    );
  }
  const body = bytes.subarray(BODY_AT);
  if (format === 0 || length > MAX_INFLATED_BYTES || header.getInt32(CHECKSUM_AT) !== CRC32.buf(body))
    throw new SaveError(DAMAGED_SAVE_MESSAGE);
  try {
    return decode(inflateSync(body, { out: new Uint8Array(length) }), { maxArrayLength: length, maxMapLength: length });
  } catch {
    throw new SaveError(DAMAGED_SAVE_MESSAGE);
  }
}
