import { basename, resolve } from 'node:path';
import { causeOf } from '../content/files.ts';
import { installPlugin, type Plugin } from '../plugin/install.ts';
import { UsageError } from './usage-error.ts';

/**
 * Makes one module of a file and all that it imports. `lampblack` is handed in, so a plugin gets the copy that is
 * running, wherever it lies and whatever is installed beside it.
 */
async function bundle(file: string): Promise<Plugin> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [resolve(file)],
    bundle: true,
    write: false,
    logLevel: 'silent',
    format: 'cjs',
    external: ['lampblack'],
    banner: { js: 'export default (lampblack) => { const module = { exports: {} }, require = () => lampblack;' },
    footer: { js: `return module.exports; };\n//# sourceURL=${encodeURIComponent(basename(file))}` },
  });
  return outputFiles[0].text;
}

/** Installs each in this process, and gives them as the page needs them. */
export async function loadPlugins(files: readonly string[]): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const file of files) {
    try {
      const plugin = await bundle(file);
      await installPlugin(plugin);
      plugins.push(plugin);
    } catch (error) {
      throw new UsageError(`The plugin ${file} cannot be used. ${causeOf(error)}`);
    }
  }
  return plugins;
}
