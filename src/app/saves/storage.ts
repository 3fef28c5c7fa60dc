import { SHELF_ROUTES } from '../../content/local-server-protocol.ts';
import { localServer } from '../mods/local-server.ts';
import { indexedDbStore } from './browser.ts';
import type { ByteStore, Durability } from './byte-store.ts';
import { DiskFirstStore } from './disk-first-store.ts';
import { Persistence } from './persistence.ts';
import { ServerStore } from './server-store.ts';

/** Firefox ends the pointer lock to show a permission prompt, which would pause the game in mid-play. */
function whenPointerIsFree(task: () => void): void {
  if (!document.pointerLockElement) return task();
  document.addEventListener('pointerlockchange', () => whenPointerIsFree(task), { once: true });
}

/** Opens the stores of saves and wins: on disk under `lampblack play`, and otherwise in the browser. */
export function openStorage(): { saves: ByteStore; records: ByteStore; durability: Durability } {
  const saves = indexedDbStore('lampblack', 'saves');
  const records = indexedDbStore('lampblack-records', 'records');
  if (!localServer?.keepsSaves)
    return { saves, records, durability: new Persistence(navigator.storage, window.top !== window, whenPointerIsFree) };
  const diskRecords = new ServerStore(`./${SHELF_ROUTES.records}`);
  const diskFirst = new DiskFirstStore(new ServerStore(`./${SHELF_ROUTES.saves}`), saves, diskRecords);
  return { saves: diskFirst, records: new DiskFirstStore(diskRecords, records, diskRecords), durability: diskFirst };
}
