import { createStore, del, entries, promisifyRequest } from 'idb-keyval';
import type { BackupStorage } from './backup-store.ts';

const store = createStore('lampblack editor', 'unsaved');

/** Web Locks need a secure context. Without them every backup looks orphaned, so a second tab also opens it. */
const locks = (): LockManager | undefined => navigator.locks;

export const browserStorage: BackupStorage = {
  entries: async () => entries(store),
  set: async (id, backup) =>
    store('readwrite', async (backups) => {
      const request = backups.put(backup, id);
      // An explicit commit needs no further turn of the event loop, which a closing page does not get.
      backups.transaction.commit();
      await Promise.all([promisifyRequest(request), promisifyRequest(backups.transaction)]);
    }),
  del: async (id) => del(id, store),
  lock: (id) =>
    new Promise((onLocked) => {
      const unlocked = (): void => onLocked(async () => undefined);
      const hold = (): Promise<void> => new Promise((release) => onLocked(async () => (release(), held)));
      const held: Promise<void> | undefined = locks()?.request(id, hold).then(unlocked, unlocked);
      if (!held) unlocked();
    }),
  async lockedIds() {
    const snapshot = await locks()
      ?.query()
      .catch(() => undefined);
    return snapshot?.held?.flatMap(({ name }) => name ?? []) ?? [];
  },
};
