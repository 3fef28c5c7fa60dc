import type { FieldSpecs } from '../../ecs/index.ts';
import { Light } from '../../game/light/properties.ts';
import { VOCABULARY } from '../../game/vocabulary.ts';
import { isValue } from '../../rules/language/expressions.ts';
import { either, type Form } from '../../rules/language/form.ts';
import {
  TEXT_FORM,
  VALUE_FORM,
  keysOfFields,
  listForm,
  objectForm,
  requiredKey,
  tableForm,
} from '../level/key-builders.ts';
import {
  definitionRef,
  suggesting,
  withDescription,
  type JsonSchema,
  type SchemaBuilder,
  type SchemaSuggestion,
} from './schema-builder.ts';
import type { StockIndex } from './stock-index.ts';
import { ifThen } from './tagged-definitions.ts';

type Declaration = SchemaSuggestion & { readonly specs: FieldSpecs };

/** The properties or flavors that are declared in code or in the stock library. */
function declarations(stock: StockIndex, set: 'properties' | 'flavors'): Declaration[] {
  const inData = stock.entries(set).map(({ name, file, written }): Declaration => {
    const help = `Declared in ${file}.`;
    const fields = Object.entries(written).flatMap(([field, initial]) =>
      isValue(initial) ? [[field, { initial, help }] as const] : [],
    );
    return { name, help, specs: Object.fromEntries(fields) };
  });
  return [...VOCABULARY[set].values(), ...inData];
}

const NULL: Form = { is: 'choice', choices: [null] };

/**
 * The schema definitions built from properties and flavors. `props` and `links` accept any name;
 * `stockFieldConstraints` narrows them.
 */
export function propertyDefinitions(to: SchemaBuilder): Record<string, JsonSchema> {
  const byName = (all: readonly Declaration[], schemaOf: (specs: FieldSpecs) => JsonSchema): JsonSchema => ({
    properties: Object.fromEntries(all.map(({ name, help, specs }) => [name, withDescription(schemaOf(specs), help)])),
  });
  const properties = declarations(to.stock, 'properties');
  const flavors = declarations(to.stock, 'flavors').filter(({ name }) => !VOCABULARY.flavors.get(name)?.internal);
  const end = requiredKey(TEXT_FORM, 'Where the link leads.');
  const fields = properties.flatMap(({ name, specs }) =>
    Object.entries(keysOfFields(specs)).map(([field, { help = '' }]) => ({ name: `${name}.${field}`, help })),
  );
  return {
    props: to.form(tableForm(either(tableForm(VALUE_FORM), NULL))),
    links: to.form(tableForm(listForm(either(TEXT_FORM, tableForm(VALUE_FORM))))),
    light: to.object(keysOfFields(Light.specs)),
    field: { ...suggesting(fields), pattern: '\\.', patternErrorMessage: 'Write a field as "Property.field".' },
    stockTraits: {
      properties: {
        props: byName(properties, (specs) => ({ ...to.object(keysOfFields(specs)), type: ['object', 'null'] })),
        links: byName(flavors, (specs) =>
          to.form(listForm(either(TEXT_FORM, objectForm({ to: end, ...keysOfFields(specs) })))),
        ),
      },
    },
  };
}

/** Restricts stock properties and flavors to their declared fields, unless the level shadows one with its own (F3). */
export function stockFieldConstraints(stock: StockIndex): JsonSchema {
  const hidesNone = (set: 'properties' | 'flavors'): JsonSchema => ({
    not: { anyOf: declarations(stock, set).map(({ name }) => ({ required: [name] })) },
  });
  const holders = { additionalProperties: definitionRef('stockTraits') };
  const contents = { entities: holders, places: { additionalProperties: { properties: { changes: holders } } } };
  return ifThen(
    { properties: { properties: hidesNone('properties'), flavors: hidesNone('flavors') } },
    {
      properties: {
        ...contents,
        types: holders,
        patches: holders,
        groups: { additionalProperties: { properties: contents } },
      },
    },
  );
}
