import { strFromU8 } from 'fflate';
import { createScanner } from 'jsonc-parser';
import type { Bundle } from '../level/bundle.ts';
import { ModError, MAX_MOD_BYTES, MAX_MOD_FILES, MAX_MOD_MEGABYTES } from './mod-error.ts';
import { isZip, unzip } from './unzip.ts';

const JSON_FILE = /\.jsonc?$/i;
const USUAL_NAME = /(^|\/)level\.json$/i;
/** A library and a scenario have none of these. */
const LEVEL_KEYS = ['rooms', 'solids', 'entities', 'places'];

/** By tokens, so that a slip in the syntax does not hide a level: loading it will say where the slip is. */
function hasTopKey(bytes: Uint8Array, keys: readonly string[]): boolean {
  const text = strFromU8(bytes);
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length) {
    const before = scanner.getTokenValue();
    scanner.scan();
    const mark = text[scanner.getTokenOffset()];
    if (mark === '{' || mark === '[') depth++;
    else if (mark === '}' || mark === ']') depth--;
    else if (mark === ':' && depth === 1 && keys.includes(before)) return true;
  }
  return false;
}

/** Of the levels nearest the top, the only one, or `level.json`. */
function findLevel(files: ReadonlyMap<string, Uint8Array>): string {
  const texts = [...files].filter(([path]) => JSON_FILE.test(path));
  const levels = texts
    .filter(([path, bytes]) => USUAL_NAME.test(path) || hasTopKey(bytes, LEVEL_KEYS))
    .map(([path]) => path);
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
  if (texts.length === 1 && !hasTopKey(texts[0][1], ['steps'])) return texts[0][0];
  throw new ModError('It holds no level. Drop a .json file that has rooms, or a .zip of its folder.');
}

async function bytesOf(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new ModError(`The browser could not read ${file.name}. If it is a folder, zip it first.`);
  }
}

/** The mod in what was dropped: a zip, a level, or a level together with the files beside it. Throws a `ModError`. */
export async function droppedMod(dropped: readonly File[]): Promise<Bundle> {
  if (dropped.length > MAX_MOD_FILES) throw new ModError(`That is over ${MAX_MOD_FILES} files.`);
  if (dropped.reduce((sum, { size }) => sum + size, 0) > MAX_MOD_BYTES)
    throw new ModError(`It is larger than ${MAX_MOD_MEGABYTES} MB.`);
  const read = await Promise.all(dropped.map(async (file) => [file.name.normalize(), await bytesOf(file)] as const));
  const files = read.length === 1 && isZip(read[0][1]) ? unzip(read[0][1]) : new Map(read);
  const level = findLevel(files);
  const folder = level.slice(0, level.lastIndexOf('/') + 1);
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  return {
    main: level.slice(folder.length),
    files: new Map(inside.map(([path, bytes]) => [path.slice(folder.length), bytes])),
  };
}
