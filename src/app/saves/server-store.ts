import type { ShelfListing } from '../../content/local-server-protocol.ts';
import { StorageError, type ByteStore } from './byte-store.ts';

/** A server that is suspended with Ctrl+Z accepts a connection and never answers. */
const TIMEOUT_MS = 10_000;

/** A folder on disk, reached through the server of `lampblack play`. Every failure is a `StorageError`. */
export class ServerStore implements ByteStore {
  /** With this cache, a listing fetches only the files that have changed. */
  private readonly cache = new Map<string, { readonly stamp: string; readonly bytes: Uint8Array }>();

  constructor(private readonly address: string) {}

  async entries(): Promise<[string, Uint8Array][]> {
    const body = await this.request('GET');
    if (!body) throw new StorageError('Another program answers in place of lampblack play.');
    const entries: [string, Uint8Array][] = [];
    for (const [key, stamp] of JSON.parse(new TextDecoder().decode(body)) as ShelfListing) {
      const known = this.cache.get(key);
      const bytes = known?.stamp === stamp ? known.bytes : await this.get(key);
      if (!bytes) continue;
      this.cache.set(key, { stamp, bytes });
      entries.push([key, bytes]);
    }
    return entries;
  }

  get(key: string): Promise<Uint8Array | undefined> {
    return this.request('GET', key);
  }

  async set(key: string, bytes: Uint8Array): Promise<void> {
    this.cache.delete(key);
    if (!(await this.request('PUT', key, bytes))) throw new StorageError('The folder of saves cannot be made.');
  }

  async del(key: string): Promise<void> {
    this.cache.delete(key);
    await this.request('DELETE', key);
  }

  /** Resolves to `undefined` for a 404. */
  private async request(method: string, key?: string, bytes?: Uint8Array): Promise<Uint8Array | undefined> {
    const address = key === undefined ? this.address : `${this.address}?${new URLSearchParams({ key })}`;
    try {
      const response = await fetch(address, { method, body: bytes?.slice(), signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (response.ok) return new Uint8Array(await response.arrayBuffer());
      if (response.status === 404) return undefined;
      throw new StorageError(`lampblack play cannot use its folder of saves: ${await response.text()}`);
    } catch (cause) {
      throw cause instanceof StorageError ? cause : new StorageError('lampblack play does not answer.', { cause });
    }
  }
}
