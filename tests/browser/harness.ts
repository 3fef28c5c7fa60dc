import type { Page } from '@playwright/test';
import { build, type Rolldown } from 'vite';

const PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><canvas></canvas>
<script type="module">import * as harness from './page.js'; window.harness = harness;</script>`;

/**
 * Bundles a module in memory, with the game's real sources, and opens a page that has its exports as `window.harness`.
 * The level is served beside it as `trial.json`. So a test reaches what the shipped game does not expose.
 */
export async function openHarness(
  page: Page,
  module: string,
  level: object,
  files: Record<string, Buffer> = {},
): Promise<void> {
  const { output } = (await build({
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      rolldownOptions: { input: module, preserveEntrySignatures: 'strict', output: { entryFileNames: 'page.js' } },
    },
  })) as Rolldown.RolldownOutput;
  const styles = output
    .filter(({ fileName }) => fileName.endsWith('.css'))
    .map(({ fileName }) => `<link rel="stylesheet" href="${fileName}">`);
  await page.context().route('**/harness/**', (route) => {
    const name = new URL(route.request().url()).pathname.slice('/harness/'.length);
    if (name === '') return route.fulfill({ contentType: 'text/html', body: PAGE + styles.join('') });
    if (name === 'trial.json') return route.fulfill({ json: { format: 1, ...level } });
    if (Object.hasOwn(files, name)) return route.fulfill({ body: files[name] });
    const file = output.find(({ fileName }) => fileName === name);
    if (!file) return route.fulfill({ status: 404 });
    const contentType = name.endsWith('.js')
      ? 'text/javascript'
      : name.endsWith('.css')
        ? 'text/css'
        : 'application/json';
    return route.fulfill({ contentType, body: Buffer.from(file.type === 'chunk' ? file.code : file.source) });
  });
  await page.goto('/harness/');
  await page.waitForFunction(() => 'harness' in window);
}
