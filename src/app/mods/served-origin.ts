import {
  FOLDER_HEADER,
  LEVELS_ROUTE,
  LIST_QUERY,
  MOD_ROUTE,
  type FileWriteRequest,
} from '../../content/local-server-protocol.ts';
import type { LevelOrigin } from '../../tools/editor/host.ts';
import { servedFiles, urlOf } from './bundled-files.ts';
import { localServer } from './local-server.ts';

/** `fetch` rejects with a `TypeError`, worded differently in each browser, when no server answers. */
function rethrowPlainly(error: unknown): never {
  throw error instanceof TypeError ? new Error('the server does not answer. Start it again.') : error;
}

async function put(path: string, writing: FileWriteRequest): Promise<boolean> {
  const headers = { [FOLDER_HEADER]: localServer?.writable ?? '' };
  const response = await fetch(urlOf(path), { method: 'PUT', headers, body: JSON.stringify(writing) }).catch(
    rethrowPlainly,
  );
  if (!response.ok && response.status !== 409) throw new Error(`${path}: ${await response.text()}`);
  return response.ok;
}

async function list(folder: string): Promise<string[]> {
  const response = await fetch(`${urlOf(folder)}?${LIST_QUERY}`).catch(rethrowPlainly);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as string[];
}

/**
 * The editor's access to a level on the page's server. It can write only if the server allows that.
 * @param path The level's file, relative to the page.
 */
export function servedOrigin(path: string): LevelOrigin {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const isWritable =
    localServer?.writable !== undefined && path.startsWith(localServer.level ? MOD_ROUTE : LEVELS_ROUTE);
  const files = servedFiles(folder);
  return {
    kind: 'served',
    key: `${isWritable ? localServer?.writable : location.pathname} ${path}`,
    main: path.slice(folder.length),
    folder,
    files: { ...files, read: (file) => files.read(file).catch(rethrowPlainly) },
    ...(isWritable && { listJson: () => list(folder), write: (file, writing) => put(folder + file, writing) }),
  };
}
