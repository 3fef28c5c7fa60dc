import { defineProperty, field } from '../../ecs/index.ts';
import type { Words } from '../../rules/language/vocabulary.ts';

const speed = { unit: 'm/s', min: -1000, max: 1000 };

/** A link goes with its destination, so this mark is what shows that a thing has lost its bearer. */
export const Borne = defineProperty({
  name: 'Borne',
  help: 'Marks a `Loose` thing that another entity holds up.',
  inherited: false,
  fields: {},
});

export const Falling = defineProperty({
  name: 'Falling',
  help: 'The velocity of a `Loose` thing that has lost its support. The thing gets `Landed` when it comes to rest.',
  inherited: false,
  fields: {
    x: field.number(0, 'East.', speed),
    y: field.number(0, 'Up.', speed),
    z: field.number(0, 'South.', speed),
    slid: field.amount(0, 'ticks', 'How long it has slid down slopes.'),
  },
});

export const Adrift = defineProperty({
  name: 'Adrift',
  help: 'Marks a `Loose` thing that floats on a pool.',
  inherited: false,
  fields: {},
});

export const supportVocabulary: Words = { properties: [Falling], privateProperties: [Borne, Adrift] };
