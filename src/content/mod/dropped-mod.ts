import { identifyFile } from '../identify.ts';
import type { Bundle } from '../level/bundle.ts';
import { isJsonPath } from '../paths.ts';
import { MAX_MOD_BYTES, MAX_MOD_FILES, MAX_MOD_MEGABYTES, ModError } from './mod-error.ts';

const USUAL_NAME = /(^|\/)level\.json$/i;

/**
 * A mod that the player opened: the level's bundle, plus all other files that came with it, which the editor includes
 * in a download.
 */
export interface DroppedMod extends Bundle {
  /** The level's folder in `allFiles`: empty, or ending in a slash. */
  readonly folder: string;
  readonly allFiles: ReadonlyMap<string, Uint8Array>;
  readonly zip?: { readonly name: string; readonly bytes: Uint8Array };
}

const isZip = (bytes: Uint8Array): boolean => new TextDecoder().decode(bytes.subarray(0, 2)) === 'PK';

/** The zip library is loaded on demand, since most players never open a mod. */
async function unzip(zip: Uint8Array): Promise<Map<string, Uint8Array>> {
  return (await import('./unzip.ts')).unzip(zip);
}

/** Picks the level to play. Among the least deeply nested levels, it is the only one, or else `level.json`. */
function findLevel(files: ReadonlyMap<string, Uint8Array>): string {
  const texts = [...files]
    .filter(([path]) => isJsonPath(path))
    .map(([path, bytes]) => ({ path, kind: identifyFile(path, bytes) }));
  const levels = texts.filter(({ kind }) => kind === 'level').map(({ path }) => path);
  const depthOf = (path: string): number => path.split('/').length;
  const top = Math.min(...levels.map(depthOf));
  const nearest = levels.filter((path) => depthOf(path) === top);
  const usual = nearest.filter((path) => USUAL_NAME.test(path));
  if (nearest.length === 1) return nearest[0];
  if (usual.length === 1) return usual[0];
  if (nearest.length > 1)
    throw new ModError(
      `It holds several levels: ${nearest.slice(0, 5).join(', ')}. Call only the one to play level.json.`,
    );
  // A lone file is taken as the level, so that loading can report what is wrong with it.
  if (texts.length === 1 && texts[0].kind !== 'scenario') return texts[0].path;
  throw new ModError('It holds no level. A mod is a .json file that has rooms, or a .zip of its folder.');
}

/** Finds the level among these files, and bundles it with everything in its folder. */
function bundleOf(files: ReadonlyMap<string, Uint8Array>): DroppedMod {
  const level = findLevel(files);
  const folder = level.slice(0, level.lastIndexOf('/') + 1);
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  return {
    folder,
    allFiles: files,
    main: level.slice(folder.length),
    files: new Map(inside.map(([path, bytes]) => [path.slice(folder.length), bytes])),
  };
}

async function bytesOf(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new ModError(`The browser could not read ${file.name}. If it is a folder, zip it first.`);
  }
}

/** Refuses a mod by its size, before it is read into memory. */
export function checkModSize(bytes: number): void {
  if (bytes > MAX_MOD_BYTES) throw new ModError(`It is larger than ${MAX_MOD_MEGABYTES} MB.`);
}

/** Opens the mod in a zip. Throws a `ModError`. */
export async function zippedMod(zip: Uint8Array): Promise<DroppedMod> {
  if (!isZip(zip)) throw new ModError('It is not a zip file.');
  return bundleOf(await unzip(zip));
}

/** Opens dropped files as a mod: a zip, a level, or a level with the files beside it. Throws a `ModError`. */
export async function droppedMod(dropped: readonly File[]): Promise<DroppedMod> {
  if (dropped.length > MAX_MOD_FILES) throw new ModError(`That is over ${MAX_MOD_FILES} files.`);
  checkModSize(dropped.reduce((sum, { size }) => sum + size, 0));
  const read = await Promise.all(dropped.map(async (file) => [file.name.normalize(), await bytesOf(file)] as const));
  if (read.length !== 1 || !isZip(read[0][1])) return bundleOf(new Map(read));
  const [[name, bytes]] = read;
  return { ...(await zippedMod(bytes)), zip: { name, bytes } };
}
