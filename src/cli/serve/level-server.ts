import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { errorMessage } from '../../content/files.ts';
import {
  CHANGES_ROUTE,
  FOLDER_HEADER,
  LIST_QUERY,
  SERVER_INFO_ELEMENT,
  type LocalServerInfo,
} from '../../content/local-server-protocol.ts';
import { assertInside, realFileIn } from '../inside-folder.ts';
import { pathOnDisk } from '../stored-path.ts';
import { UsageError, ignoreMissing, isMissing } from '../usage-error.ts';
import { FileWatcher } from './file-watcher.ts';
import { listJson } from './list-json.ts';
import { readWriteRequest, writeLevel } from './write-level.ts';

/** Response headers that keep a mod's files from running as a page or a script, here or on another site. */
export const DATA_HEADERS = {
  'content-type': 'application/octet-stream',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
};

export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { ...DATA_HEADERS, 'content-type': 'text/plain; charset=utf-8' }).end(text);
}

/** Serves one folder of levels, says when they change, and saves what the editor sends. `lampblack play` and `npm start` both use it. */
export class LevelServer {
  private readonly changes = new FileWatcher();
  private lastWrite: Promise<unknown> = Promise.resolve();

  /** @param route Where the page finds the folder. */
  constructor(
    private readonly folder: string,
    private readonly route: string,
    private readonly isWritable: boolean,
  ) {}

  /** See `Workbench.writable`. */
  private get folderId(): string | undefined {
    return this.isWritable ? createHash('sha256').update(this.folder).digest('hex').slice(0, 16) : undefined;
  }

  /** Adds to the game's HTML the `Workbench` element that describes this server. */
  injectWorkbench(html: string, workbench: Omit<LocalServerInfo, 'writable' | 'revision'>): string {
    const writable = this.folderId;
    const json = JSON.stringify({ ...workbench, writable, revision: this.changes.revision }).replaceAll('<', '\\u003c');
    const element = `<script id="${SERVER_INFO_ELEMENT}" type="application/json">${json}</script>`;
    return html.replace('</head>', (end) => element + end);
  }

  readonly middleware = (request: IncomingMessage, response: ServerResponse, next: () => void): void => {
    const [path, query] = (request.url ?? '/').slice(1).split('?');
    if (path !== CHANGES_ROUTE && !path.startsWith(this.route)) return next();
    const writes = request.method === 'PUT' && this.isWritable && path !== CHANGES_ROUTE;
    if (request.method !== 'GET' && !writes) return sendText(response, 405, 'files can only be read.');
    if (path === CHANGES_ROUTE) return this.changes.subscribe(response, this.folderId ?? '');
    const encoded = path.slice(this.route.length);
    const lists = query === LIST_QUERY && this.isWritable;
    const read = (): Promise<void> => (lists ? this.list(encoded, response) : this.send(encoded, response));
    (writes ? this.receive(encoded, request, response) : read()).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else if (isMissing(error)) sendText(response, 404, 'there is no such file.');
      else sendText(response, error instanceof UsageError ? 403 : 400, errorMessage(error));
    });
  };

  private locate(encoded: string): string {
    const inner = decodeURIComponent(encoded);
    const file = join(this.folder, inner);
    assertInside(this.folder, file);
    if (/(^|[/\\])\./.test(inner)) throw new UsageError('names that start with a dot are not served.');
    return file;
  }

  private async receive(encoded: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const write = await readWriteRequest(request);
    if ((request.headers[FOLDER_HEADER] ?? this.folderId) !== this.folderId)
      throw new UsageError('the server now has another folder. Start it again with this one.');
    const file = this.locate(encoded);
    // Writes are serialised, or two pages could both find the file unchanged.
    const written = this.lastWrite.then(() => writeLevel(this.folder, file, write));
    this.lastWrite = written.catch(() => undefined);
    if (await written) sendText(response, 200, 'saved.');
    else sendText(response, 409, 'it has changed on disk.');
  }

  private async list(encoded: string, response: ServerResponse): Promise<void> {
    const folder = await realFileIn(this.folder, this.locate(encoded)).catch(ignoreMissing);
    sendText(response, 200, JSON.stringify(folder ? await listJson(folder) : []));
  }

  private async send(encoded: string, response: ServerResponse): Promise<void> {
    const file = this.locate(encoded);
    this.changes.watch(pathOnDisk(file));
    const real = await realFileIn(this.folder, file);
    if (!(await stat(real)).isFile()) throw new UsageError('it is not a file.');
    const content = (await open(real)).createReadStream();
    await pipeline(content, response.writeHead(200, DATA_HEADERS));
  }
}
