// The command in a checkout, where it runs from the sources.
import { ownFile } from './own-files.ts';
import { runCommandLine } from './program.ts';

// `npm run` starts in the checkout; paths are meant from where the user stands.
if (process.env.npm_lifecycle_event === 'lampblack' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

await runCommandLine(async () => {
  const { build } = await import('vite');
  // Another `play` may still be serving the last build's files.
  await build({ root: ownFile(''), logLevel: 'warn', build: { emptyOutDir: false } });
});
