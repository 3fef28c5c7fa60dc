import { strFromU8, strToU8, Unzip, UnzipInflate, unzipSync } from 'fflate';
import { ModError, MAX_MOD_BYTES, MAX_MOD_FILES, MAX_MOD_MEGABYTES } from './mod-error.ts';

/** Deflate packs about a thousand to one at best, so one piece cannot carry it far past the limit. */
const PIECE_BYTES = 8192;
const STORED = 0;
const DEFLATED = 8;
/** What macOS and version control leave in a folder. */
const LITTER = /(^|\/)(__MACOSX\/|\.[^./])|\/$/;

const tooBig = (): ModError => new ModError(`It unpacks to more than ${MAX_MOD_MEGABYTES} MB.`);

/** macOS writes names in UTF-8 without saying so, and parts accents from their letters. Old Windows tools write `\`. */
function pathOf(name: string): string {
  const asUtf8 = strFromU8(strToU8(name, true));
  const isUnmarked = !/[\u0100-\uffff]/.test(name) && !asUtf8.includes('\ufffd');
  return (isUnmarked ? asUtf8 : name).replaceAll('\\', '/').replace(/^\.\//, '').normalize();
}

/** What the archive's directory says that each file unpacks to. Nothing is unpacked. */
function readDirectory(zip: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  let total = 0;
  unzipSync(zip, {
    filter({ name, originalSize, compression }) {
      if (LITTER.test(pathOf(name))) return false;
      if (compression !== STORED && compression !== DEFLATED)
        throw new ModError('It is packed by an unusual method. Zip it again with Deflate, and with no password.');
      if ((total += originalSize) > MAX_MOD_BYTES) throw tooBig();
      if (sizes.set(name, originalSize).size > MAX_MOD_FILES)
        throw new ModError(`It holds over ${MAX_MOD_FILES} files.`);
      return false;
    },
  });
  return sizes;
}

/** A piece at a time, because the directory may lie: a file that outgrows its stated size ends the work. */
function unpack(zip: Uint8Array, sizes: Map<string, number>): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const stream = new Unzip((file) => {
    const size = sizes.get(file.name);
    if (size === undefined) return;
    sizes.delete(file.name);
    const bytes = new Uint8Array(size);
    let filled = 0;
    file.ondata = (error, piece, last) => {
      if (error) throw error;
      bytes.set(piece, filled);
      filled += piece.length;
      if (last && filled === size) files.set(pathOf(file.name), bytes);
    };
    file.start();
  });
  stream.register(UnzipInflate);
  for (let at = 0; at < zip.length; at += PIECE_BYTES)
    stream.push(zip.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= zip.length);
  return files;
}

export function isZip(bytes: Uint8Array): boolean {
  return strFromU8(bytes.subarray(0, 2), true) === 'PK';
}

/** The files by path, without folders and litter. */
export function unzip(zip: Uint8Array): Map<string, Uint8Array> {
  try {
    const sizes = readDirectory(zip);
    const expected = new Set([...sizes.keys()].map(pathOf)).size;
    const files = unpack(zip, sizes);
    if (files.size === expected) return files;
  } catch (error) {
    if (error instanceof ModError) throw error;
  }
  throw new ModError('The zip is damaged, cut short, or has a password.');
}
