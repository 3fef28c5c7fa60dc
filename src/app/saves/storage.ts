import { SHELF_ROUTES } from '../../content/workbench.ts';
import { workbench } from '../mods/workbench.ts';
import { indexedShelf } from './browser.ts';
import { DiskFirstShelf } from './disk-first-shelf.ts';
import { Persistence } from './persistence.ts';
import { ServerShelf } from './server-shelf.ts';
import type { Durability, Shelf } from './shelf.ts';

/** Firefox ends the pointer lock to show a permission prompt, which would pause the game in mid-play. */
function whenPointerIsFree(task: () => void): void {
  if (!document.pointerLockElement) return task();
  document.addEventListener('pointerlockchange', () => whenPointerIsFree(task), { once: true });
}

/** Where this page keeps saves, and records of wins: on disk under `lampblack play`, and otherwise in the browser. */
export function openStorage(): { saves: Shelf; records: Shelf; durability: Durability } {
  const saves = indexedShelf('lampblack', 'saves');
  const records = indexedShelf('lampblack-records', 'records');
  if (!workbench?.keepsSaves)
    return { saves, records, durability: new Persistence(navigator.storage, window.top !== window, whenPointerIsFree) };
  const diskRecords = new ServerShelf(`./${SHELF_ROUTES.records}`);
  const diskFirst = new DiskFirstShelf(new ServerShelf(`./${SHELF_ROUTES.saves}`), saves, diskRecords);
  return { saves: diskFirst, records: new DiskFirstShelf(diskRecords, records, diskRecords), durability: diskFirst };
}
