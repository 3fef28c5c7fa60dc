import { field } from './fields.ts';
import { defineFlavor } from './flavor.ts';
import { defineProperty } from './property.ts';

export const Id = defineProperty({
  name: 'Id',
  help: 'The id that a level gave an entity, or the name of a type.',
  storage: 'packed',
  inherited: false,
  fields: { text: field.text('', 'The id.') },
});

export const IsA = defineFlavor({
  name: 'IsA',
  help: 'From an entity to its type, and from a type to its parent.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const HasMeta = defineFlavor({
  name: 'HasMeta',
  help: 'From an entity or a type to each metaproperty that was added to it or removed from it, oldest first.',
  repeats: true,
  internal: true,
  fields: {
    shed: field.flag(false, 'Removes the metaproperty, whether it was inherited or added by an earlier link.'),
  },
});
