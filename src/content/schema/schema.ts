import type { Keys } from '../../rules/language/form.ts';
import type { Files } from '../files.ts';
import { LEVEL_KEYS } from '../level/level-keys.ts';
import { SCENARIO_KEYS } from '../scenario/scenario-keys.ts';
import { expressionDefinitions } from './expressions.ts';
import { propertyDefinitions, stockFieldConstraints } from './property-definitions.ts';
import { recipeDefinitions } from './recipes.ts';
import { SchemaBuilder, type JsonSchema } from './schema-builder.ts';
import { StockIndex } from './stock-index.ts';
import { taggedDefinitions } from './tagged-definitions.ts';

function fileSchema(title: string, keys: Keys, stock: StockIndex, further: JsonSchema): object {
  const to = new SchemaBuilder(stock);
  const body = to.object(keys);
  const definitions = {
    ...taggedDefinitions(to),
    ...expressionDefinitions(to),
    ...propertyDefinitions(to),
    ...recipeDefinitions(to),
    ...to.definitions,
  };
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
  return fileSchema('A Lampblack level or library', LEVEL_KEYS, index, stockFieldConstraints(index));
}

export function scenarioSchema(stock: Files['stock']): object {
  const index = new StockIndex(stock);
  return fileSchema('A Lampblack scenario', SCENARIO_KEYS, index, {
    properties: { level: stockFieldConstraints(index) },
  });
}
