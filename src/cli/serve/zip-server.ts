import type { RequestListener } from 'node:http';
import { causeOf } from '../../content/files.ts';
import { filesIn, type Bundle } from '../../content/level/bundle.ts';
import { MOD_ROUTE } from '../../content/workbench.ts';
import { AS_DATA, answer } from './level-server.ts';

/** Serves an unpacked zip from memory, read-only, where the page looks for a mod's folder. */
export function serveBundle(bundle: Bundle, next: RequestListener): RequestListener {
  const files = filesIn(bundle, {});
  const read = async (encoded: string): Promise<Uint8Array> => files.read(decodeURIComponent(encoded));
  return (request, response) => {
    const path = (request.url ?? '/').split('?')[0].slice(1);
    if (!path.startsWith(MOD_ROUTE)) return next(request, response);
    if (request.method !== 'GET') return answer(response, 405, 'the files of a zip can only be read.');
    read(path.slice(MOD_ROUTE.length)).then(
      (bytes) => response.writeHead(200, AS_DATA).end(bytes),
      (error: unknown) => answer(response, 404, causeOf(error)),
    );
  };
}
