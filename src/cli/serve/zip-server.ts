import type { RequestListener } from 'node:http';
import { errorMessage } from '../../content/files.ts';
import { filesIn, type Bundle } from '../../content/level/bundle.ts';
import { MOD_ROUTE } from '../../content/local-server-protocol.ts';
import { DATA_HEADERS, sendText } from './level-server.ts';

/** Serves an unpacked zip from memory, read-only, where the page looks for a mod's folder. */
export function serveBundle(bundle: Bundle, next: RequestListener): RequestListener {
  const files = filesIn(bundle, {});
  const read = async (encoded: string): Promise<Uint8Array> => files.read(decodeURIComponent(encoded));
  return (request, response) => {
    const path = (request.url ?? '/').split('?')[0].slice(1);
    if (!path.startsWith(MOD_ROUTE)) return next(request, response);
    if (request.method !== 'GET') return sendText(response, 405, 'the files of a zip can only be read.');
    read(path.slice(MOD_ROUTE.length)).then(
      (bytes) => response.writeHead(200, DATA_HEADERS).end(bytes),
      (error: unknown) => sendText(response, 404, errorMessage(error)),
    );
  };
}
