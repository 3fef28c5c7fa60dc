import { vi } from 'vitest';
import { disk } from '../../src/cli/disk.ts';
import { NoSuchFileError } from '../../src/content/files.ts';
import { filesFrom } from '../../src/content/level/bundle.ts';
import { BackupStore } from '../../src/tools/editor/project/backup-store.ts';
import { Project } from '../../src/tools/editor/project/project.ts';

/**
 * A fake served folder, backed by an object of texts or bytes by path. Like the server, it writes only if `before`
 * matches.
 */
export const folderOrigin = (files, main = 'level.json') => ({
  kind: 'served',
  key: `folder ${main}`,
  main,
  folder: 'mod/',
  files: filesFrom(disk.stock, async (path) => {
    if (files[path] === undefined) throw new NoSuchFileError();
    return new Uint8Array(Buffer.from(files[path]));
  }),
  listJson: async () => Object.keys(files).filter((path) => path.endsWith('.json')),
  write: async (path, { before, text }) => {
    if (files[path]?.toString() !== before) return false;
    files[path] = text;
    return true;
  },
});

/** A fake of the storage and locks that the tabs of one site share. */
export function browserStorage(stored = new Map()) {
  const locked = new Set();
  return {
    stored,
    entries: async () => structuredClone([...stored]),
    set: async (id, backup) => void stored.set(id, structuredClone(backup)),
    del: async (id) => void stored.delete(id),
    lock: async (id) => (locked.add(id), async () => void locked.delete(id)),
    lockedIds: async () => [...locked],
  };
}

/** Opens an editor's project without its panels. */
export async function openTab(origin, storage = browserStorage(), backups = new BackupStore(storage)) {
  const downloads = [];
  const host = { origin, plugins: [], download: (name, content) => downloads.push({ name, content }) };
  // The design checker's worker is not under test, and Node has no `Worker`.
  vi.stubGlobal(
    'Worker',
    class {
      addEventListener() {}
      postMessage() {}
      terminate() {}
    },
  );
  const project = new Project(host, backups, () => {});
  vi.unstubAllGlobals();
  await project.open();
  return {
    project,
    downloads,
    text: (file = origin.main) => project.workingCopy.draft.texts.get(file),
    set: (key, value, file = origin.main) => project.edit('Set', () => [{ file, path: [key], value }]),
    rename: (set, key, name) => project.rename({ set, key }, name, () => {}),
  };
}

export const levelOf = (keys) => JSON.stringify({ format: 1, ...keys });
