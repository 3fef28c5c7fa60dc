import type { Keys } from '../../rules/language/form.ts';
import type { Files } from '../files.ts';
import { declared, stockFields } from './declared.ts';
import { expressions } from './expressions.ts';
import { LEVEL_KEYS } from './level-keys.ts';
import { phrases } from './phrases.ts';
import { recipes } from './recipes.ts';
import { SCENARIO_KEYS } from './scenario-keys.ts';
import { StockIndex } from './stock-index.ts';
import { Translator, type Schema } from './translate.ts';

function fileSchema(title: string, keys: Keys, stock: StockIndex, further: Schema): object {
  const to = new Translator(stock);
  const body = to.object(keys);
  const definitions = { ...phrases(to), ...expressions(to), ...declared(to), ...recipes(to), ...to.definitions };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title,
    allowComments: true,
    allowTrailingCommas: true,
    ...body,
    allOf: [further],
    definitions,
  };
}

/** The JSON Schema of a level or a library. It offers stock names, and allows any other, since a level has its own. */
export function levelSchema(stock: Files['stock']): object {
  const index = new StockIndex(stock);
  return fileSchema('A Lampblack level or library', LEVEL_KEYS, index, stockFields(index));
}

export function scenarioSchema(stock: Files['stock']): object {
  const index = new StockIndex(stock);
  return fileSchema('A Lampblack scenario', SCENARIO_KEYS, index, { properties: { level: stockFields(index) } });
}
