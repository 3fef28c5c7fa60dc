import type { FieldSpecs } from '../../ecs/index.ts';
import { Light } from '../../game/light/properties.ts';
import { VOCABULARY } from '../../game/vocabulary.ts';
import { isValue } from '../../rules/language/expressions.ts';
import { either, type Form } from '../../rules/language/form.ts';
import { TEXT, VALUE, keysOfFields, listOf, needs, objectOf, tableOf } from './keys.ts';
import { when } from './phrases.ts';
import type { StockIndex } from './stock-index.ts';
import { described, offering, ref, type Offer, type Schema, type Translator } from './translate.ts';

type Declaration = Offer & { readonly specs: FieldSpecs };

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
export function declared(to: Translator): Record<string, Schema> {
  const byName = (all: readonly Declaration[], schemaOf: (specs: FieldSpecs) => Schema): Schema => ({
    properties: Object.fromEntries(all.map(({ name, help, specs }) => [name, described(schemaOf(specs), help)])),
  });
  const properties = declarations(to.stock, 'properties');
  const flavors = declarations(to.stock, 'flavors').filter(({ name }) => !VOCABULARY.flavors.get(name)?.internal);
  const end = needs(TEXT, 'Where the link leads.');
  const fields = properties.flatMap(({ name, specs }) =>
    Object.entries(keysOfFields(specs)).map(([field, { help = '' }]) => ({ name: `${name}.${field}`, help })),
  );
  return {
    props: to.form(tableOf(either(tableOf(VALUE), NULL))),
    links: to.form(tableOf(listOf(either(TEXT, tableOf(VALUE))))),
    light: to.object(keysOfFields(Light.specs)),
    field: { ...offering(fields), pattern: '\\.', patternErrorMessage: 'Write a field as "Property.field".' },
    stockTraits: {
      properties: {
        props: byName(properties, (specs) => ({ ...to.object(keysOfFields(specs)), type: ['object', 'null'] })),
        links: byName(flavors, (specs) => to.form(listOf(either(TEXT, objectOf({ to: end, ...keysOfFields(specs) }))))),
      },
    },
  };
}

/** Restricts stock properties and flavors to their declared fields, unless the level shadows one with its own (F3). */
export function stockFields(stock: StockIndex): Schema {
  const hidesNone = (set: 'properties' | 'flavors'): Schema => ({
    not: { anyOf: declarations(stock, set).map(({ name }) => ({ required: [name] })) },
  });
  const holders = { additionalProperties: ref('stockTraits') };
  const contents = { entities: holders, places: { additionalProperties: { properties: { changes: holders } } } };
  return when(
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
