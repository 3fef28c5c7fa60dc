import { CHANGES_ROUTE, WORKBENCH_ELEMENT, type Workbench } from '../../content/workbench.ts';

function workbenchOf(page: Document): Workbench | undefined {
  const written = page.getElementById(WORKBENCH_ELEMENT)?.textContent;
  return written ? (JSON.parse(written) as Workbench) : undefined;
}

/** None on a static site. */
export const workbench = workbenchOf(document);

/** `play` may have been started again on this port with another mod, which must not pass for an edit of this one. */
async function servesAnotherMod(): Promise<boolean> {
  const page = new DOMParser().parseFromString(await (await fetch('./')).text(), 'text/html');
  return workbenchOf(page)?.source !== workbench?.source;
}

/** Failed connections in a row, half a second apart. One alone may only be the page closing. */
const FAILURES_UNTIL_LOST = 3;

/** Calls `onChange` whenever a file that the server has given out is saved, and `onLost` once each time the server goes. */
export function followChanges({ revision, writable = '' }: Workbench, onChange: () => void, onLost: () => void): void {
  let known = revision;
  let failures = 0;
  let source: EventSource | undefined;
  let isForeign = Promise.resolve(false);
  // A browser gives one server six connections, so tabs that are out of sight must not keep theirs.
  const connect = (): void => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(`./${CHANGES_ROUTE}`);
    source.addEventListener('open', () => {
      if (workbench?.source) isForeign = servesAnotherMod().catch(() => false);
    });
    source.addEventListener('folder', ({ data }: MessageEvent<string>) => {
      if (data === writable) return;
      // Another mod has taken the address. Its files are no edits of this one, and its saves and backups are its own.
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
