import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';
import { Grip } from '../weapons/properties.ts';

export const Hands = defineProperty({
  name: 'Hands',
  help: 'Lets a character use, carry and throw things, and wield tools.',
  require: { add: [Grip] },
  fields: {
    reach: field.amount(2, 'm', 'How far from the eyes an entity can be used.'),
    strength: field.amount(40, 'kg', 'The heaviest prop that the character can carry.'),
    throwSpeed: field.amount(9, 'm/s', 'The speed at which a light prop is thrown. A heavy one goes slower.'),
  },
});

export const Focus = defineFlavor({
  name: 'Focus',
  help: 'From the player to what `use` would act on now.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const Grasps = defineFlavor({
  name: 'Grasps',
  help: 'From the player to a `Portable` thing on which `use` is down. A tap uses the thing, and a hold lifts it.',
  cardinality: 'many-to-one',
  internal: true,
  fields: { began: field.amount(0, 'ticks', 'When `use` was pressed.') },
});

export const Writing = defineProperty({
  name: 'Writing',
  help: 'The text that the `read` effect shows.',
  fields: { text: field.text('', 'The text to show.') },
});

export const Reads = defineFlavor({
  name: 'Reads',
  help: 'From the player to the page that is open. Pressing `use` again, or walking away, closes it.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const Picks = defineFlavor({
  name: 'Picks',
  help: 'From the player to the lock that is being picked.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {
    set: field.amount(0, '', 'How many pins are set.'),
    began: field.amount(0, 'ticks', 'When work on this pin began.'),
    pick: field.fraction(0, 'Where the pick is in its travel.'),
    pin: field.fraction(0, "Where in the pick's travel the pin sets."),
    ready: field.flag(false, 'Whether pressing `use` now would set the pin.'),
  },
});
