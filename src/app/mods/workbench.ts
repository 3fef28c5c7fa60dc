import { CHANGES_ROUTE, WORKBENCH_ELEMENT, type Workbench } from '../../content/workbench.ts';

const written = document.getElementById(WORKBENCH_ELEMENT)?.textContent;

/** None on a static site. */
export const workbench = written ? (JSON.parse(written) as Workbench) : undefined;

/** Calls back whenever a file that the server has given out is saved. */
export function followChanges({ revision }: Workbench, onChange: () => void): void {
  let known = revision;
  let source: EventSource | undefined;
  // A browser gives one server six connections, so tabs that are out of sight must not keep theirs.
  const connect = (): void => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(`./${CHANGES_ROUTE}`);
    source.addEventListener('message', ({ data }: MessageEvent<string>) => {
      if (data !== known) onChange();
      known = data;
    });
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}
