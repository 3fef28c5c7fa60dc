import type { Files } from '../content/files.ts';

const stock = import.meta.glob<string>('/assets/**/*.json', { eager: true, query: '?raw', import: 'default' });
const levels = import.meta.glob<string>('/levels/**/*.json', {
  eager: true,
  query: '?url&no-inline',
  import: 'default',
});

/** The leading dot keeps any path, even one that starts with slashes, on the page's own server. */
function besidePage(path: string): string {
  return `./${path.split('/').map(encodeURIComponent).join('/')}`;
}

/** The stock library is part of the script. A level is fetched when it is played. */
export const bundledFiles: Files = {
  stock: Object.fromEntries(Object.entries(stock).map(([path, text]) => [path.slice(1), text])),
  resolve: (from, relative) => decodeURIComponent(new URL(relative, `file:///${from}`).pathname.slice(1)),
  async read(path) {
    // A level that the build never saw may still have been put beside it.
    const bundled = Object.hasOwn(levels, `/${path}`);
    const response = await fetch(bundled ? levels[`/${path}`] : besidePage(path));
    // Some servers answer for any missing file with the game's own page.
    const isPage = response.headers.get('content-type')?.startsWith('text/html');
    if (response.status === 404 || (response.ok && isPage)) throw new Error('there is no such file.');
    if (!response.ok) throw new Error(`the server answered ${response.status}.`);
    return new Uint8Array(await response.arrayBuffer());
  },
};
