import { randomUUID } from 'node:crypto';
import { unwatchFile, watchFile, type Stats } from 'node:fs';
import type { ServerResponse } from 'node:http';

const POLL_MS = 50;
/** Past this many, the file that was asked for longest ago is let go. */
const MAX_WATCHED = 1000;

/**
 * Tells pages when a file that one of them asked for has changed, come or gone. It polls by path, which a save by
 * rename, a folder that is replaced and a network drive all leave working.
 */
export class Changes {
  revision = randomUUID();
  private readonly watched = new Set<string>();
  private readonly pages = new Set<ServerResponse>();

  watch(file: string): void {
    if (!this.watched.delete(file)) watchFile(file, { interval: POLL_MS, persistent: false }, this.onPoll);
    this.watched.add(file);
    if (this.watched.size <= MAX_WATCHED) return;
    const [oldest] = this.watched;
    this.watched.delete(oldest);
    unwatchFile(oldest, this.onPoll);
  }

  /** @param folderId Sent first, so that a page that reconnects can tell whether this is still its folder. */
  subscribe(page: ServerResponse, folderId: string): void {
    page.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    page.write(`retry: 500\nevent: folder\ndata: ${folderId}\n\ndata: ${this.revision}\n\n`);
    this.pages.add(page);
    page.on('close', () => this.pages.delete(page));
  }

  private readonly onPoll = (now: Stats, before: Stats): void => {
    // A file that is missing from the start is reported once, with no time on either side.
    if (now.ctimeMs === 0 && before.ctimeMs === 0) return;
    this.revision = randomUUID();
    for (const page of this.pages) page.write(`data: ${this.revision}\n\n`);
  };
}
