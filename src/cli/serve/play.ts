import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, resolve } from 'node:path';
import sirv from 'sirv';
import { errorMessage } from '../../content/files.ts';
import type { Bundle } from '../../content/level/bundle.ts';
import { LEVELS_ROUTE, MOD_ROUTE } from '../../content/local-server-protocol.ts';
import type { Plugin } from '../../plugin/install.ts';
import { isFolder } from '../select-files.ts';
import { pathOnDisk } from '../stored-path.ts';
import { UsageError, errorCodeOf } from '../usage-error.ts';
import { isZipPath, readZippedMod } from '../zip.ts';
import { LevelServer, sendText } from './level-server.ts';
import { dataFolder, modSourceId, saveServer } from './save-server.ts';
import { OWN_HOST } from './write-level.ts';
import { serveBundle } from './zip-server.ts';

const LOOPBACK = '127.0.0.1';
/** The browser stores settings for each port, so `play` prefers the same port every time. */
const DEFAULT_PORT = 4747;

/** Resolves the argument of `play` to a file. A folder stands for its `level.json`. */
export function findLevel(path: string): string {
  const file = pathOnDisk(isFolder(path) ? join(path, 'level.json') : path);
  if (existsSync(file) && statSync(file).isFile()) return file;
  throw new UsageError(`There is no file ${file}. "lampblack new FOLDER" starts a mod.`);
}

/** What `play` serves: the path of a level on disk, or the contents of a zip. */
export async function openLevel(path: string): Promise<string | Bundle> {
  const file = findLevel(path);
  if (!isZipPath(file)) return file;
  return readZippedMod(file).catch((error: unknown) => {
    throw new UsageError(`${file} cannot be played. ${errorMessage(error)}`);
  });
}

/**
 * Creates the request handler of `lampblack play`.
 * @param site The folder of the built game.
 */
export function gameServer(
  site: string,
  level: string | Bundle | undefined,
  plugins: readonly Plugin[],
): RequestListener {
  const page = readFileSync(join(site, 'index.html'), 'utf8');
  const built = sirv(site, { dev: true, etag: true });
  const rest: RequestListener = typeof level === 'object' ? serveBundle(level, built) : built;
  const main = typeof level === 'string' ? basename(level) : level?.main;
  const levels =
    typeof level === 'string'
      ? new LevelServer(dirname(resolve(level)), MOD_ROUTE, true)
      : new LevelServer(join(site, LEVELS_ROUTE), LEVELS_ROUTE, false);
  const saves = saveServer(dataFolder());
  const source = level && modSourceId(level);
  return (request, response) => {
    if (!OWN_HOST.test(request.headers.host ?? '')) return sendText(response, 403, 'Ask for localhost or 127.0.0.1.');
    if (!/^\/(index\.html)?(\?|$)/.test(request.url ?? ''))
      return levels.middleware(request, response, () => saves(request, response, () => rest(request, response)));
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' });
    response.end(levels.injectWorkbench(page, { level: main, source, keepsSaves: true, plugins }));
  };
}

/** Starts a server and returns its URL. If no port is given and the default one is taken, it uses any free port. */
export async function listen(listener: RequestListener, port?: number): Promise<string> {
  const server = createServer(listener).listen(port ?? DEFAULT_PORT, LOOPBACK);
  try {
    await once(server, 'listening');
  } catch (error) {
    if (port === undefined) return listen(listener, 0);
    const cause = errorCodeOf(error) === 'EADDRINUSE' ? 'another program has it' : errorMessage(error);
    throw new UsageError(`Port ${port} cannot be used: ${cause}. Give another with --port.`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
