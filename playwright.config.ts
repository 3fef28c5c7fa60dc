import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/browser/chromium.ts';

const port = Number(process.env.PORT ?? 4183);

export default defineConfig({
  projects: [
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'package', testDir: 'tests/package' },
  ],
  testMatch: '*.spec.ts',
  // With no GPU, one page takes every core.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  use: { baseURL: `http://127.0.0.1:${port}`, viewport: { width: 640, height: 360 }, launchOptions },
  webServer: { command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort`, port },
});
