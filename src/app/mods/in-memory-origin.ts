import { NoSuchFileError, type Files } from '../../content/files.ts';
import { filesIn } from '../../content/level/bundle.ts';
import { pathWithin } from '../../content/level/folder.ts';
import type { Mission } from '../../content/level/load-level.ts';
import type { DroppedMod } from '../../content/mod/dropped-mod.ts';
import { isJsonPath } from '../../content/paths.ts';
import { IN_MEMORY_KEY_PREFIX, type Download, type LevelOrigin } from '../../tools/editor/host.ts';

/**
 * The editor's access to a mod that exists only in memory, because it was dropped on the page or came from a save.
 * @param name The level's name when it arrived. The origin's key must not change with later edits.
 */
export function inMemoryOrigin(
  kind: 'dropped' | 'save',
  mod: DroppedMod,
  name: string,
  stock: Files['stock'],
): LevelOrigin {
  const { main, folder, allFiles, zip } = mod;
  const whole = filesIn({ main: folder + main, files: allFiles }, stock);
  const locate = (file: string): string => {
    const path = pathWithin(folder + main, file);
    if (path === undefined) throw new NoSuchFileError();
    return whole.storedPath?.(path) ?? path;
  };
  const fromLevel = (path: string): string =>
    path.startsWith(folder) ? path.slice(folder.length) : folder.replaceAll(/[^/]+/g, '..') + path;
  const pack = async (texts: ReadonlyMap<string, string>): Promise<Download> => {
    const { rezip, zipFiles } = await import('../../content/mod/write-zip.ts');
    const changed = new Map([...texts].map(([file, text]) => [locate(file), text]));
    if (zip) return { name: zip.name, content: await rezip(zip.bytes, changed) };
    return {
      name: `${name || 'mod'}.zip`,
      content: await zipFiles(new Map<string, Uint8Array | string>([...allFiles, ...changed])),
    };
  };
  return {
    kind,
    key: `${IN_MEMORY_KEY_PREFIX}${main} ${name}`,
    main,
    folder,
    files: { ...whole, read: async (file) => whole.read(locate(file)) },
    listJson: async () => [...allFiles.keys()].filter(isJsonPath).map(fromLevel),
    pack: zip || allFiles.size > 1 ? pack : undefined,
  };
}

/** The editor's access to the level inside a saved game. */
export function saveOrigin({ bundle, name }: Mission, stock: Files['stock']): LevelOrigin {
  return inMemoryOrigin('save', { ...bundle, folder: '', allFiles: bundle.files }, name, stock);
}
