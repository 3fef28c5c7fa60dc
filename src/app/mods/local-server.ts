import { CHANGES_ROUTE, SERVER_INFO_ELEMENT, type LocalServerInfo } from '../../content/local-server-protocol.ts';

function localServerOf(page: Document): LocalServerInfo | undefined {
  const written = page.getElementById(SERVER_INFO_ELEMENT)?.textContent;
  return written ? (JSON.parse(written) as LocalServerInfo) : undefined;
}

/** What the development server or `lampblack play` has written into the page about itself. A static site has none. */
export const localServer = localServerOf(document);

/** `lampblack play` may have been restarted on this port with another mod, which must not be taken for an edit. */
async function servesAnotherMod(): Promise<boolean> {
  const page = new DOMParser().parseFromString(await (await fetch('./')).text(), 'text/html');
  return localServerOf(page)?.source !== localServer?.source;
}

/** Failed connections in a row, half a second apart, that mean the server is gone. One may only be the page closing. */
const FAILURES_UNTIL_LOST = 3;

/** Listens for hot reloads. `onChange` is called when a served file changes, and `onLost` each time the server stops. */
export function watchServedFiles(
  { revision, writable = '' }: LocalServerInfo,
  onChange: () => void,
  onLost: () => void,
): void {
  let known = revision;
  let failures = 0;
  let source: EventSource | undefined;
  let isForeign = Promise.resolve(false);
  // A browser allows six connections to one server, so a hidden tab must not keep its own.
  const connect = (): void => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(`./${CHANGES_ROUTE}`);
    source.addEventListener('open', () => {
      if (localServer?.source) isForeign = servesAnotherMod().catch(() => false);
    });
    source.addEventListener('folder', ({ data }: MessageEvent<string>) => {
      if (data === writable) return;
      // Another mod is now served at this address. It has its own files, saves and backups, so the page starts again.
      source?.close();
      location.reload();
    });
    source.addEventListener('message', ({ data }: MessageEvent<string>) => {
      failures = 0;
      if (data !== known) void isForeign.then((foreign) => (foreign ? location.reload() : onChange()));
      known = data;
    });
    source.addEventListener('error', () => {
      if (++failures === FAILURES_UNTIL_LOST) onLost();
    });
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}
