import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { unzipEntries } from './unzip.ts';

const readerOf = (content: Uint8Array | string): Uint8ArrayReader =>
  new Uint8ArrayReader(typeof content === 'string' ? new TextEncoder().encode(content) : content);

export async function zipFiles(files: ReadonlyMap<string, Uint8Array | string>): Promise<Uint8Array> {
  const writer = new ZipWriter(new Uint8ArrayWriter());
  for (const [path, content] of files) await writer.add(path, readerOf(content));
  return writer.close();
}

/**
 * A copy of a zip with some files replaced or added. Every other entry is copied still compressed, so those that
 * `unzip` ignores, such as a `.git` folder, are kept too.
 */
export async function rezip(zip: Uint8Array, texts: ReadonlyMap<string, string>): Promise<Uint8Array> {
  const paths = new Map((await unzipEntries(zip)).map(({ entry, path }) => [entry.offset, path]));
  const entries = await new ZipReader(new Uint8ArrayReader(zip), { strictness: 'tolerant' }).getEntries();
  // Of two entries with one name, the later counts, as in `unzip`.
  const byPath = new Map(entries.map((entry) => [paths.get(entry.offset) ?? entry.filename, entry]));
  const writer = new ZipWriter(new Uint8ArrayWriter());
  for (const [path, entry] of byPath) {
    if (entry.directory) await writer.add(path, undefined, { entry });
    else if (!texts.has(path)) {
      const compressed = await entry.getData(new Uint8ArrayWriter(), { passThrough: true });
      await writer.add(path, readerOf(compressed), { entry, passThrough: true });
    }
  }
  for (const [path, text] of texts) await writer.add(path, readerOf(text));
  return writer.close();
}
