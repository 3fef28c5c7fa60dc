import { randomUUID } from 'node:crypto';
import { chmod, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { noneIfMissing } from './refusal.ts';

/**
 * By way of a second file, so that a full disk cannot leave half a level. A file that is there keeps its rights.
 * @param real A path with no symbolic link at its end, which would be replaced.
 */
export async function writeWhole(real: string, text: string): Promise<void> {
  const before = await stat(real).catch(noneIfMissing);
  const draft = join(dirname(real), `.${randomUUID()}.tmp`);
  try {
    await writeFile(draft, text, { flag: 'wx', flush: true });
    if (before) await chmod(draft, before.mode);
    await rename(draft, real);
  } finally {
    await rm(draft, { force: true });
  }
}
