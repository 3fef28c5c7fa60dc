import { randomUUID } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { access, chmod, lstat, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UsageError, ignoreMissing } from './usage-error.ts';

/** The mode is tested too, because `access` lets root write anything. */
function isWritable(file: string, { mode }: Stats): Promise<boolean> {
  return access(file, constants.W_OK).then(
    () => (mode & 0o222) !== 0,
    () => false,
  );
}

/**
 * Writes a temporary file and renames it, so that a full disk cannot leave half a level. An existing file keeps its
 * permissions.
 * @param real A path whose last part is not a symbolic link.
 */
export async function writeAtomically(real: string, content: string | Uint8Array): Promise<void> {
  const before = await lstat(real).catch(ignoreMissing);
  // A rename would put a plain file in the place of a device, a pipe or a link.
  if (before && !before.isFile()) throw new UsageError('it is not a regular file.');
  // A rename needs only the folder's permission, so it would replace a read-only file.
  if (before && !(await isWritable(real, before))) throw new UsageError('it is read-only.');
  const temporary = join(dirname(real), `.${randomUUID()}.tmp`);
  try {
    await writeFile(temporary, content, { flag: 'wx', flush: true });
    if (before) await chmod(temporary, before.mode);
    await rename(temporary, real);
  } finally {
    await rm(temporary, { force: true });
  }
}
