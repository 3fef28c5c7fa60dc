import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Relative addresses let the build be served from any folder.
  base: './',
  build: { chunkSizeWarningLimit: 2000 },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 180_000, maxWorkers: '100%' },
});
