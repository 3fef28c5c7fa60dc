// The entry point in a checkout, which runs from the sources.
import { packagePath } from './package-path.ts';
import { runCommandLine } from './program.ts';

// `npm run` changes to the checkout's root, but paths are relative to the user's working directory.
if (process.env.npm_lifecycle_event === 'lampblack' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

await runCommandLine(async () => {
  const { build } = await import('vite');
  // Another `play` may still be serving the last build's files.
  await build({ root: packagePath(''), logLevel: 'warn', build: { emptyOutDir: false } });
});
