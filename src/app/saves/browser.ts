import { base64 } from '@scure/base';
import { createStore, del, entries, get, promisifyRequest } from 'idb-keyval';
import type { ByteStore } from './byte-store.ts';

/** The size of a save's picture, in pixels. */
const THUMBNAIL = { width: 256, height: 144 };
/** A download's URL is kept alive, because the browser may read it some time after the click. */
const KEEP_DOWNLOAD_MS = 60_000;

/** idb-keyval's `set` rejects with null if the request fails, as a full disk makes it do in some browsers. */
async function put(saves: IDBObjectStore, key: string, bytes: Uint8Array): Promise<void> {
  await Promise.all([promisifyRequest(saves.put(bytes, key)), promisifyRequest(saves.transaction)]);
}

/** A store in IndexedDB. Each needs its own database, because idb-keyval allows a database only one object store. */
export function indexedDbStore(database: string, name: string): ByteStore {
  const store = createStore(database, name);
  return {
    entries: async () => entries<string, unknown>(store),
    get: async (key) => get<unknown>(key, store),
    set: async (key, bytes) => store('readwrite', (saves) => put(saves, key, bytes)),
    del: async (key) => del(key, store),
  };
}

/** The middle of the last frame, as a small JPEG. */
export function thumbnailOf(picture: HTMLCanvasElement): Uint8Array {
  const small = Object.assign(document.createElement('canvas'), THUMBNAIL);
  const scale = Math.max(small.width / picture.width, small.height / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  small.getContext('2d')?.drawImage(picture, (small.width - width) / 2, (small.height - height) / 2, width, height);
  return base64.decode(small.toDataURL('image/jpeg', 0.8).split(',')[1]);
}

/** Offers a file for download. The browser replaces any characters that the system forbids in its name. */
export function download(name: string, content: Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([content.slice()], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}
