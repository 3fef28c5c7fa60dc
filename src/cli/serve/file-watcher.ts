import { randomUUID } from 'node:crypto';
import { unwatchFile, watchFile, type Stats } from 'node:fs';
import type { ServerResponse } from 'node:http';

const POLL_MS = 50;
/** Beyond this many files, the least recently requested one is no longer watched. */
const MAX_WATCHED = 1000;

/**
 * Tells pages, by server-sent events, when a requested file is changed, created or deleted. It polls by path, which
 * keeps working after a save by rename, after a folder is replaced, and on a network drive.
 */
export class FileWatcher {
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
