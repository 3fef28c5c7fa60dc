import type { Files } from '../content/files.ts';

const stock = import.meta.glob<string>('/assets/**/*.json', { eager: true, query: '?raw', import: 'default' });
const levels = import.meta.glob<string>('/levels/**/*.json', { eager: true, query: '?url&no-inline', import: 'default' });

/** The stock library is part of the script. A level is fetched when it is played. */
export const bundledFiles: Files = {
  stock: Object.fromEntries(Object.entries(stock).map(([path, text]) => [path.slice(1), text])),
  resolve: (from, relative) => decodeURIComponent(new URL(relative, `file:///${from}`).pathname.slice(1)),
  async read(path) {
    if (!Object.hasOwn(levels, `/${path}`)) throw new Error('there is no such file.');
    const response = await fetch(levels[`/${path}`]);
    if (!response.ok) throw new Error(`the server answered ${response.status}.`);
    return new Uint8Array(await response.arrayBuffer());
  },
};
