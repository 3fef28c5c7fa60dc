import { fileURLToPath } from 'node:url';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { levelsPlugin } from './src/cli/serve/vite-plugin.ts';

/** Vitest starts with the largest files, but the longest plays are in small ones. Left to the end, they would run alone. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number => Number(/(routes|scenarios|bot)\.test/.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}

/** These change at other times than the game's code, and so are cached apart. What only the tools need stays with them. */
const CHUNKS = Object.entries({
  three: /node_modules[/\\]three[/\\]/,
  libraries: /node_modules/,
  stock: /\.json\?raw$/,
}).map(([name, test]) => ({ name, test, tags: ['$initial' as const] }));

const site: ViteUserConfig = {
  // Relative addresses let the build be served from any folder.
  base: './',
  plugins: [levelsPlugin(fileURLToPath(new URL('levels', import.meta.url)))],
  // Module workers can leave out what they seldom import, such as the readers of sound files.
  worker: { format: 'es' },
  build: {
    // three alone is past Vite's 500 kB.
    chunkSizeWarningLimit: 700,
    license: { fileName: 'licences.md' },
    rolldownOptions: { output: { codeSplitting: { groups: CHUNKS } } },
  },
  // Files that share a worker share its compiled code and its parsed stock library.
  test: {
    include: ['tests/**/*.test.ts'],
    testTimeout: 180_000,
    maxWorkers: '100%',
    isolate: false,
    restoreMocks: true,
    sequence: { sequencer: LongestFirst },
  },
};

/** The command and the plugin API. Their libraries are built in, but for esbuild, which is a native program. */
const node: ViteUserConfig = {
  ssr: { noExternal: true, external: ['esbuild'] },
  // Its other build loads its parts in a way that no bundler can follow.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  build: {
    outDir: 'lib/node',
    target: 'node20',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: { lampblack: 'src/cli/installed.ts', api: 'src/plugin/api.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? node : site));
