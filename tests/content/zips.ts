import CRC32 from 'crc-32';
import { deflateSync } from 'fflate';

/** Little-endian fields, each as [bytes, value]. */
const fields = (...list) =>
  Buffer.concat(
    list.map(([size, value]) => {
      const bytes = Buffer.alloc(8);
      bytes.writeBigUInt64LE(BigInt(value));
      return bytes.subarray(0, size);
    }),
  );

/**
 * Writes a zip field by field, to reach the forms that fflate does not write. Names are raw bytes, with no UTF-8 flag.
 * A `streamed` zip has its sizes after the data, and a `zip64` one has them in extra fields.
 */
// prettier-ignore
export function rawZip(entries, { streamed = false, zip64 = false, method = 0, flags = 0 } = {}) {
  const locals = [];
  const directory = [];
  for (const [rawName, content] of entries) {
    const [name, plain] = [Buffer.from(rawName), Buffer.from(content)];
    const data = method === 8 ? deflateSync(plain) : plain;
    const crc = CRC32.buf(plain) >>> 0;
    const sizes = fields([4, crc], [4, zip64 ? 0xffffffff : data.length], [4, zip64 ? 0xffffffff : plain.length]);
    const extra = zip64 ? fields([2, 1], [2, 16], [8, plain.length], [8, data.length]) : Buffer.alloc(0);
    const head = fields([2, zip64 ? 45 : 20], [2, flags | (streamed ? 8 : 0)], [2, method], [4, 0x210000]);
    const lengths = fields([2, name.length], [2, extra.length]);
    const offset = Buffer.concat(locals).length;
    locals.push(fields([4, 0x04034b50]), head, streamed ? Buffer.alloc(12) : sizes, lengths, name, extra, data);
    if (streamed) locals.push(fields([4, 0x08074b50]), sizes);
    directory.push(fields([4, 0x02014b50], [2, 20]), head, sizes, lengths, Buffer.alloc(10), fields([4, offset]), name, extra);
  }
  const [body, index, count] = [Buffer.concat(locals), Buffer.concat(directory), entries.length];
  const end = zip64
    ? [
        fields([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0], [8, count], [8, count], [8, index.length], [8, body.length]),
        fields([4, 0x07064b50], [4, 0], [8, body.length + index.length], [4, 1]),
        fields([4, 0x06054b50], [4, 0], [4, 0xffffffff], [4, 0xffffffff], [4, 0xffffffff], [2, 0]),
      ]
    : [fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, index.length], [4, body.length], [2, 0])];
  return Buffer.concat([body, index, ...end]);
}
