import { basename, resolve } from 'node:path';
import { errorMessage } from '../content/files.ts';
import { installPlugin, type Plugin } from '../plugin/install.ts';
import { UsageError } from './usage-error.ts';

/**
 * Bundles a plugin and its imports into one module. The `lampblack` API is passed in as an argument, so the plugin gets
 * the running copy, wherever its file lies and whatever is installed beside it.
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

/** Bundles each plugin and installs it in this process. Returns the bundles, for the page to install too. */
export async function loadPlugins(files: readonly string[]): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const file of files) {
    try {
      const plugin = await bundle(file);
      await installPlugin(plugin);
      plugins.push(plugin);
    } catch (error) {
      throw new UsageError(`The plugin ${file} cannot be used. ${errorMessage(error)}`);
    }
  }
  return plugins;
}
