import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { LEVELS_ROUTE } from '../../content/local-server-protocol.ts';
import { LevelServer } from './level-server.ts';

/** Serves a folder of levels with hot reload under `npm start`, and copies it into the build. */
export function levelsPlugin(folder: string): Plugin[] {
  const server = new LevelServer(folder, LEVELS_ROUTE, true);
  return [
    {
      name: 'serve-levels',
      apply: 'serve',
      configureServer: ({ middlewares }) => void middlewares.use(server.middleware),
      transformIndexHtml: { order: 'post', handler: (html) => server.injectWorkbench(html, { plugins: [] }) },
    },
    {
      name: 'copy-levels',
      generateBundle() {
        for (const inner of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
          const file = join(folder, inner);
          const fileName = LEVELS_ROUTE + inner.replaceAll('\\', '/');
          if (statSync(file).isFile()) this.emitFile({ type: 'asset', fileName, source: readFileSync(file) });
        }
      },
    },
  ];
}
