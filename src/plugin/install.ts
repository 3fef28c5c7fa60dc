import { extendVocabulary } from '../game/vocabulary.ts';
import { isRecord, quote } from '../rules/language/source-context.ts';
import * as api from './api.ts';

const LISTS = ['properties', 'effects', 'propagators'];

/** A bundled plugin: the source of a module whose default export takes the API and returns the modder's exports. */
export type Plugin = string;

interface Wrapper {
  readonly default: (lampblack: typeof api) => { readonly default?: unknown };
}

/**
 * Runs a plugin, and adds its declarations to the vocabulary. Node, the page and the prediction worker each do so once.
 */
export async function installPlugin(plugin: Plugin): Promise<void> {
  const wrapper = (await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(plugin)}`)) as Wrapper;
  const additions = wrapper.default(api).default;
  if (!isRecord(additions))
    throw new Error('Its default export must be an object that lists what it adds, such as { effects: [warm] }.');
  for (const [key, list] of Object.entries(additions)) {
    if (!LISTS.includes(key)) throw new Error(`It exports ${quote(key)}, but can add only ${LISTS.join(', ')}.`);
    if (
      !Array.isArray(list) ||
      !list.every((declaration) => isRecord(declaration) && typeof declaration.name === 'string')
    )
      throw new Error(
        `Its ${quote(key)} must be a list of what defineProperty, defineEffect or definePropagator gives.`,
      );
  }
  extendVocabulary(additions);
}
