import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';

export const Contains = defineFlavor({
  name: 'Contains',
  help: 'From a holder to each item in its inventory. Those of a `PlayerStart` go to the player.',
  cardinality: 'one-to-many',
  onDestroy: 'destroyDestination',
  fields: {},
});

export const Stack = defineProperty({
  name: 'Stack',
  help: 'Makes one entity stand for several alike. In an inventory, stacks of one type merge.',
  fields: { count: field.number(1, 'How many.', { min: 1, max: 1_000_000 }) },
});

export const Wears = defineFlavor({
  name: 'Wears',
  help: 'From someone to an item on his belt, where it can be seen and taken.',
  cardinality: 'one-to-many',
  onDestroy: 'destroyDestination',
  fields: {
    right: field.number(0.2, 'Where it hangs, to his right.', { unit: 'm' }),
    back: field.number(0.2, 'Behind him.', { unit: 'm' }),
    up: field.fraction(0.5, 'As a share of his height.'),
  },
});
