import { extendVocabulary } from '../game/vocabulary.ts';
import { isRecord, quote } from '../rules/language/source-context.ts';
import * as api from './api.ts';

const LISTS = ['properties', 'effects', 'propagators'];

/** The text of a module whose default export takes the API, and gives the exports of the modder's own. */
export type Plugin = string;

interface Wrapper {
  readonly default: (lampblack: typeof api) => { readonly default?: unknown };
}

/** Runs a plugin, and adds its words to the language. Node, the page and the glass's worker each do so once. */
export async function installPlugin(plugin: Plugin): Promise<void> {
  const wrapper = (await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(plugin)}`)) as Wrapper;
  const words = wrapper.default(api).default;
  if (!isRecord(words)) throw new Error('Its default export must be its words, such as { effects: [warm] }.');
  for (const [key, list] of Object.entries(words)) {
    if (!LISTS.includes(key)) throw new Error(`It exports ${quote(key)}, but can add only ${LISTS.join(', ')}.`);
    if (!Array.isArray(list) || !list.every((word) => isRecord(word) && typeof word.name === 'string'))
      throw new Error(
        `Its ${quote(key)} must be a list of what defineProperty, defineEffect or definePropagator gives.`,
      );
  }
  extendVocabulary(words);
}
