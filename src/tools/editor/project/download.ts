import type { Download, LevelOrigin } from '../host.ts';
import type { UnsavedFiles } from './working-copy.ts';

/** Packs the work as one file, because browsers block a second download and drop the folders from a file name. */
export async function buildDownload(origin: LevelOrigin, unsaved: UnsavedFiles): Promise<Download> {
  const texts = new Map([...unsaved].map(([file, { text }]) => [file, text]));
  if (origin.pack) return origin.pack(texts);
  const [[file, text] = [origin.main, undefined]] = texts;
  if (texts.size > 1 || file.includes('/')) {
    const { zipFiles } = await import('../../../content/mod/write-zip.ts');
    return { name: `${origin.main.replace(/\.\w+$/, '')} changes.zip`, content: await zipFiles(texts) };
  }
  return { name: file, content: text ?? (await origin.files.read(file)) };
}
