import CRC32 from 'crc-32';
import type { Bundle } from '../../content/level/bundle.ts';
import { LEVELS_ROUTE } from '../../content/local-server-protocol.ts';
import type { Save } from '../../content/save/save-file.ts';
import offered from '../page/missions.json' with { type: 'json' };

const hex = (sum: number): string => (sum >>> 0).toString(16).padStart(8, '0');
const bundleIds = new WeakMap<Bundle, string>();

/** Identifies a served level by where it is, so that its id survives edits and renaming. */
export function servedLevelId(folder: string, path: string): string {
  return `s${hex(CRC32.str(folder))}${hex(CRC32.str(path))}`;
}

/** Identifies one version of a level by its files. A dropped mod has no location, so this is its level id too. */
export function bundleId(bundle: Bundle): string {
  let id = bundleIds.get(bundle);
  if (id === undefined) {
    const files = [...bundle.files].map(([path, bytes]) => `${path} ${bytes.length} ${CRC32.buf(bytes)}`).toSorted();
    id = `b${hex(CRC32.str(files.join('\n'), CRC32.str(bundle.main)))}`;
    bundleIds.set(bundle, id);
  }
  return id;
}

/**
 * The level id of a save. A save that records none gets the id of the campaign mission with the same file and name,
 * or else the id of its bundle.
 * @param site The folder of the page.
 */
export function savedLevelId({ note, bundle, levelName }: Save, site: string): string {
  const isOffered = offered.missions.some(({ level, name }) => bundle.main === `${level}.json` && name === levelName);
  return note.levelId ?? (isOffered ? servedLevelId(site, LEVELS_ROUTE + bundle.main) : bundleId(bundle));
}
