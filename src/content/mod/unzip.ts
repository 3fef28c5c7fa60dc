import {
  ERR_UNSUPPORTED_COMPRESSION,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  configure,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { errorMessage } from '../files.ts';
import { withSlashes } from '../paths.ts';
import { MAX_MOD_BYTES, MAX_MOD_FILES, MAX_MOD_MEGABYTES, ModError } from './mod-error.ts';
import { decodeNames } from './zip-names.ts';

// zip.js stops at the first chunk that takes a file past its stated size. Small chunks bound what a zip bomb costs.
configure({ useWebWorkers: false, chunkSize: 16_384 });

/** Matches files that macOS, version control and npm leave in a folder, and any path with `..` in it. */
const IGNORED = /(^|\/)(__MACOSX\/|node_modules\/|\.[^/])|\/$/;
/** Folders and ignored files cost time to list, so they have a limit too. */
const MAX_ENTRIES = 65_535;

/** Reads the central directory and enforces the limits, before anything is unpacked. */
async function listFiles(zip: Uint8Array): Promise<FileEntry[]> {
  // Some writers' local headers disagree with their directory. The checksums still catch damage.
  const reader = new ZipReader(new Uint8ArrayReader(zip), { strictness: 'tolerant' });
  const files: FileEntry[] = [];
  let [entries, bytes] = [0, 0];
  for await (const entry of reader.getEntriesGenerator()) {
    if (++entries > MAX_ENTRIES || files.length > MAX_MOD_FILES) break;
    // After a byte that is not ASCII, a backslash may be half of a character. `unzip` filters again by the decoded name.
    if (entry.directory || IGNORED.test(entry.filename.replaceAll(/(?<![^ -~])\\/g, '/'))) continue;
    if (entry.encrypted) throw new ModError('The zip has a password. Zip it again without one.');
    // Entries may overlap, so what is read counts as well as what is written.
    bytes += Math.max(entry.uncompressedSize, entry.compressedSize);
    if (bytes > MAX_MOD_BYTES) throw new ModError(`It unpacks to more than ${MAX_MOD_MEGABYTES} MB.`);
    files.push(entry);
  }
  if (entries > MAX_ENTRIES || files.length > MAX_MOD_FILES)
    throw new ModError(`It holds over ${MAX_MOD_FILES} files.`);
  return files;
}

const cleanPath = (name: string): string =>
  withSlashes(name)
    .replace(/^(\.?\/)+/, '')
    .normalize();

/** The files of a zip by path, with forward slashes and composed accents. Throws a `ModError`. */
export async function unzip(zip: Uint8Array): Promise<Map<string, Uint8Array>> {
  return new Map((await unzipEntries(zip)).map(({ path, bytes }) => [path, bytes]));
}

/** As `unzip`, with each file's entry in the directory. */
export async function unzipEntries(zip: Uint8Array): Promise<{ path: string; bytes: Uint8Array; entry: FileEntry }[]> {
  const contents = new Map<FileEntry, Uint8Array>();
  try {
    for (const entry of await listFiles(zip))
      contents.set(entry, await entry.getData(new Uint8ArrayWriter(), { checkCrc32: true }));
  } catch (error) {
    if (error instanceof ModError) throw error;
    throw new ModError(
      errorMessage(error) === ERR_UNSUPPORTED_COMPRESSION
        ? 'It is packed by an unusual method. Zip it again with Deflate.'
        : 'The zip is damaged or cut short.',
    );
  }
  const names = decodeNames(contents);
  const files = [...contents].map(([entry, bytes], index) => ({ path: cleanPath(names[index]), bytes, entry }));
  return files.filter(({ path }) => !IGNORED.test(path));
}
