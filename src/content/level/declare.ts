import { MAX_FIELDS, NOBODY, World, levelFlavor, levelProperty, type FieldSpecs, type Value } from '../../ecs/index.ts';
import { VOCABULARY } from '../../game/vocabulary.ts';
import { Globals, variableSlot } from '../../rules/globals.ts';
import { isValue } from '../../rules/language/expressions.ts';
import { wrongKind, type SourceContext } from '../../rules/language/source-context.ts';
import { GLOBALS_ID } from '../../rules/names.ts';
import type { Catalogue, Definition } from './catalogue.ts';
import { entriesOf } from './read-keys.ts';

/** A variable's or field's initial value. An invalid one is reported and becomes 0, so that checking can continue. */
function initialValue(written: unknown, site: SourceContext): Value {
  if (isValue(written)) return written;
  site.reportError(wrongKind('a number, true, false or text', written));
  return 0;
}

function fieldSpecs({ written, site }: Definition): FieldSpecs {
  const fields = entriesOf(site.attempt(() => site.record(written, 'fields with their defaults')));
  if (fields.length > MAX_FIELDS)
    site.reportError(`This has ${fields.length} fields, and ${MAX_FIELDS} is the most. Split it in two.`);
  for (const [name] of fields)
    if (name.includes('.')) site.at(name).reportError("A field's name cannot have a dot in it.", true);
  return Object.fromEntries(
    fields
      .slice(0, MAX_FIELDS)
      .map(([name, initial]) => [name, { initial: initialValue(initial, site.at(name)), help: '' }]),
  );
}

/** Declares the level's own properties and flavors, and creates a World with them and the level's variables. */
export function declareWorld(catalogue: Catalogue): World {
  catalogue.definitions('properties').forEach((definition, ordinal) => {
    catalogue.properties.set(
      definition.key,
      levelProperty(ordinal, definition.name, fieldSpecs(definition), definition.key),
    );
  });
  catalogue.definitions('flavors').forEach((definition, ordinal) => {
    catalogue.flavors.set(
      definition.key,
      levelFlavor(ordinal, definition.name, fieldSpecs(definition), definition.key),
    );
  });
  const variables = [...catalogue.definitions('vars'), ...catalogue.definitions('eventVars')];
  const ofEach = variables
    .filter((variable) => variable.perEntity)
    .map(({ name, key, written }, index) => {
      const initial = typeof written === 'string' ? '' : typeof written === 'boolean' ? false : 0;
      const ordinal = catalogue.definitions('properties').length + index;
      const property = levelProperty(ordinal, `var ${name}`, { value: { initial, help: '' } }, `$var:${key}`);
      catalogue.variables.set(key, { id: undefined, field: property.fields[0] });
      return property;
    });
  const world = new World({
    properties: [...VOCABULARY.privateProperties.values(), ...catalogue.properties.values(), ...ofEach],
    flavors: [...catalogue.flavors.values()],
  });
  world.add(world.create(NOBODY, GLOBALS_ID), Globals);
  for (const { key, written, site } of variables.filter((variable) => !variable.perEntity)) {
    const initial = initialValue(written, site);
    const slot = variableSlot(key, initial);
    catalogue.variables.set(key, slot);
    world.set(world.create(NOBODY, slot.id), slot.field, initial);
  }
  return world;
}
