import { NoSuchFileError, type Files } from '../../content/files.ts';
import { filesFrom } from '../../content/level/bundle.ts';

const texts = import.meta.glob<string>('/assets/**/*.json', { eager: true, query: '?raw', import: 'default' });
const stock = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path.slice(1), text]));

/** The relative URL of a path. The leading dot keeps even a path that starts with slashes on the page's own server. */
export const urlOf = (path: string): string => `./${path.split('/').map(encodeURIComponent).join('/')}`;

async function fetchFile(path: string): Promise<Uint8Array> {
  const response = await fetch(urlOf(path), { cache: 'no-cache' });
  const type = response.headers.get('content-type') ?? '';
  // Some servers answer for any missing file with the game's own page.
  if (response.status === 404 || (response.ok && type.startsWith('text/html'))) throw new NoSuchFileError();
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  const reason = type.startsWith('text/plain') ? (await response.text()).slice(0, 200) : '';
  throw new Error(`the server answered ${response.status}${reason ? `: ${reason}` : '.'}`);
}

/** Reads the stock library from the script's own bundle, and fetches any other file from a folder beside the page. */
export function servedFiles(folder: string): Files {
  return filesFrom(stock, (path) => fetchFile(folder + path));
}

export const bundledFiles = servedFiles('');
