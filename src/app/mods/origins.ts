import type { Files } from '../../content/files.ts';
import { filesIn, type Bundle } from '../../content/level/bundle.ts';
import { LEVELS_ROUTE, MOD_ROUTE, type Writing } from '../../content/workbench.ts';
import type { Origin } from '../../tools/editor/host.ts';
import { addressOf, servedFiles } from '../bundled-files.ts';
import { workbench } from './workbench.ts';

async function put(path: string, writing: Writing): Promise<boolean> {
  const response = await fetch(addressOf(path), { method: 'PUT', body: JSON.stringify(writing) });
  if (!response.ok && response.status !== 409) throw new Error(`${path} was not saved: ${await response.text()}`);
  return response.ok;
}

/** @param path From the page. */
export function servedOrigin(path: string): Origin {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const isWritable = workbench?.writable !== undefined && path.startsWith(workbench.level ? MOD_ROUTE : LEVELS_ROUTE);
  return {
    key: `${isWritable ? workbench?.writable : location.pathname} ${path}`,
    main: path.slice(folder.length),
    files: servedFiles(folder),
    write: isWritable ? (file, writing) => put(folder + file, writing) : undefined,
  };
}

/** For a level that was dropped on the page, or came in a save. */
export function heldOrigin(bundle: Bundle, name: string, stock: Files['stock']): Origin {
  return { key: `held ${bundle.main} ${name}`, main: bundle.main, files: filesIn(bundle, stock) };
}
