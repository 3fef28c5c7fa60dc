import CRC32 from 'crc-32';
import envPaths from 'env-paths';
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { lstat, mkdir, readFile, readdir, rm } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { buffer } from 'node:stream/consumers';
import { errorMessage } from '../../content/files.ts';
import type { Bundle } from '../../content/level/bundle.ts';
import { LEVEL_LIMITS, formatMegabytes } from '../../content/limits.ts';
import { SHELF_ROUTES, type ShelfListing } from '../../content/local-server-protocol.ts';
import { realFileIn } from '../inside-folder.ts';
import { UsageError, ignoreMissing, isMissing } from '../usage-error.ts';
import { writeAtomically } from '../write-atomically.ts';
import { DATA_HEADERS, sendText } from './level-server.ts';
import { assertSameOrigin } from './write-level.ts';

/** A save contains its whole level as well as the game state. */
const MAX_SAVE_BYTES = 2 * LEVEL_LIMITS.folder;
const MAX_NAME_BYTES = 255;
/** The characters that some file system forbids or treats specially, and the escape character itself. */
const UNSAFE = /[\p{Cc}<>:"/\\|?*.%]/gu;

/** The folder for saves. All mods and all ports share it. */
export const dataFolder = (): string => process.env.LAMPBLACK_DATA || envPaths('lampblack', { suffix: '' }).data;

/** Identifies a mod whatever its name and port: a level on disk by its real path, and a zip by its contents. */
export function modSourceId(level: string | Bundle): string {
  const hash = createHash('sha256');
  if (typeof level === 'string') hash.update(realpathSync.native(level));
  else for (const [path, bytes] of level.files) hash.update(path).update(bytes);
  return hash.digest('hex').slice(0, 16);
}

/** A key-value store with one file for each key. */
class FolderStore {
  constructor(
    private readonly folder: string,
    private readonly extension: string,
  ) {}

  /** Lists each key with a version stamp. Files that this class did not name are left out. */
  async list(): Promise<ShelfListing> {
    const listing: [string, string][] = [];
    for (const name of (await readdir(this.folder).catch(ignoreMissing)) ?? []) {
      const key = unescape(name.slice(0, name.lastIndexOf(' ')));
      const stats = name === this.nameOf(key) ? await lstat(join(this.folder, name)).catch(ignoreMissing) : undefined;
      if (stats?.isFile()) listing.push([key, `${stats.ino} ${stats.size} ${stats.mtimeMs}`]);
    }
    return listing;
  }

  async read(key: string): Promise<Uint8Array> {
    return readFile(await realFileIn(this.folder, this.fileOf(key)));
  }

  async write(key: string, bytes: Uint8Array): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeAtomically(this.fileOf(key), bytes);
  }

  remove(key: string): Promise<void> {
    return rm(this.fileOf(key), { force: true });
  }

  /** The checksum keeps "Yard" and "yard" apart on a file system that ignores letter case. */
  private nameOf(key: string): string {
    const escaped = key.replace(UNSAFE, (mark) => Buffer.from(mark).toString('hex').replace(/../g, '%$&'));
    return `${escaped} ${(CRC32.str(key.normalize()) >>> 0).toString(16)}${this.extension}`;
  }

  private fileOf(key: string): string {
    const name = this.nameOf(key);
    if (Buffer.byteLength(name) > MAX_NAME_BYTES) throw new UsageError('the name is too long.');
    return join(this.folder, name);
  }
}

async function serve(store: FolderStore, key: string | null, request: IncomingMessage): Promise<Uint8Array | string> {
  const { method, headers } = request;
  if (method === 'GET') return key === null ? JSON.stringify(await store.list()) : store.read(key);
  assertSameOrigin(request);
  if (!key || (method !== 'PUT' && method !== 'DELETE')) throw new Error('send GET, or PUT or DELETE with a key.');
  if (method === 'DELETE') await store.remove(key);
  else if (Number(headers['content-length']) <= MAX_SAVE_BYTES) await store.write(key, await buffer(request));
  else throw new UsageError(`a save may have ${formatMegabytes(MAX_SAVE_BYTES)}.`);
  return '';
}

/** Keeps the page's saves, and its records of wins, in a folder. The caller has checked the Host header. */
export function saveServer(
  folder: string,
): (request: IncomingMessage, response: ServerResponse, next: () => void) => void {
  const stores = new Map([
    [`/${SHELF_ROUTES.saves}`, new FolderStore(join(folder, 'saves'), '.lampsave')],
    [`/${SHELF_ROUTES.records}`, new FolderStore(join(folder, 'records'), '.record')],
  ]);
  return (request, response, next) => {
    const [path, query] = (request.url ?? '').split('?');
    const store = stores.get(path);
    if (!store) return next();
    serve(store, new URLSearchParams(query).get('key'), request).then(
      (body) => response.writeHead(200, DATA_HEADERS).end(body),
      (error: unknown) => {
        if (request.method === 'GET' && isMissing(error)) sendText(response, 404, 'there is no such save.');
        else sendText(response, error instanceof UsageError ? 403 : 400, errorMessage(error));
      },
    );
  };
}
