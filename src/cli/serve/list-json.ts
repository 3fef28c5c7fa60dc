import { readFile, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LEVEL_LIMITS } from '../../content/limits.ts';
import { UsageError } from '../usage-error.ts';
import { hasFormatKey } from './write-level.ts';

/** A limit on the directory entries visited, because a level may lie in a large folder such as the user's home. */
const MAX_ENTRIES = 10_000;

/** The levels, libraries and scenarios under a folder. It skips links, hidden names and `node_modules`. */
export async function listJson(root: string): Promise<string[]> {
  const candidates: string[] = [];
  const folders = [''];
  let entries = 0;
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
      if (++entries > MAX_ENTRIES) throw new UsageError(`the level's folder holds over ${MAX_ENTRIES} files.`);
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else if (entry.isFile() && /(?<!\.schema)\.jsonc?$/i.test(entry.name)) candidates.push(folder + entry.name);
    }
  }
  const found: string[] = [];
  for (const path of candidates) if (await isListed(join(root, path)).catch(() => false)) found.push(path);
  return found;
}

/** Only ASCII is matched, so a file in a wrong encoding is listed too, and the editor reports it. */
async function isListed(file: string): Promise<boolean> {
  return (
    (await stat(file)).size <= LEVEL_LIMITS.json && hasFormatKey((await readFile(file, 'latin1')).replaceAll('\0', ''))
  );
}
