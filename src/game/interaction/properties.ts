import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';
import { Grip } from '../weapons/properties.ts';

export const Hands = defineProperty({
  name: 'Hands',
  help: 'Lets someone use, carry and throw things, and wield tools.',
  require: { add: [Grip] },
  fields: {
    reach: field.amount(2, 'm', 'How far from his eyes he can use a thing.'),
    strength: field.amount(40, 'kg', 'The heaviest prop that he can carry.'),
    throwSpeed: field.amount(9, 'm/s', 'How fast he throws a light thing. A heavy one goes slower.'),
  },
});

export const Focus = defineFlavor({
  name: 'Focus',
  help: 'From the player to what `use` would act on now.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const Writing = defineProperty({
  name: 'Writing',
  help: 'What `read` shows of a thing.',
  fields: { text: field.text('', 'The words.') },
});

export const Reads = defineFlavor({
  name: 'Reads',
  help: 'From the player to the page that he has open. Using again, or walking off, puts it down.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const Picks = defineFlavor({
  name: 'Picks',
  help: 'From the player to the lock that he is picking.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {
    set: field.amount(0, '', 'How many pins are set.'),
    began: field.amount(0, 'ticks', 'When he began on this pin.'),
    pick: field.fraction(0, 'Where the pick is in its travel.'),
    pin: field.fraction(0, 'Where in it the pin gives.'),
    ready: field.flag(false, 'Using now would set the pin.'),
  },
});
