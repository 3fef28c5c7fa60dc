import { defineProperty, field } from '../../ecs/index.ts';

export const Front = defineProperty({
  name: 'Front',
  help: 'On a metaproperty: when its `stimulus` gives it to a pool or a cloud, it starts where that landed, and spreads from there.',
  fields: {
    stimulus: field.name(
      'types',
      'The stimulus that starts it, and that the front gives to other pools that it meets.',
    ),
    radius: field.amount(0.6, 'm', 'How far round that point it takes hold at once.'),
    speed: field.amount(1, 'm/s', 'How fast it spreads through the connected fluid.'),
    seconds: field.amount(0, 's', 'How long it goes on spreading. 0 is for ever.'),
    maxDepth: field.amount(0, 'm', 'It does not take liquid that is deeper than this. 0 is no limit.'),
    patch: field.amount(
      0,
      'm',
      'Cuts a pool that has it into squares of this size, each with its own light and sound.',
    ),
  },
});

export const GasColour = defineProperty({
  name: 'GasColour',
  help: 'How a gas looks. `Fluid.opacity` says how thick it is, and one with no opacity is not drawn.',
  fields: {
    red: field.fraction(0.6, 'The red part of its colour, in sRGB.'),
    green: field.fraction(0.6, 'The green part of its colour.'),
    blue: field.fraction(0.6, 'The blue part of its colour.'),
    glow: field.fraction(0, 'How much it shines by itself. At 1 it is a flame. It lights nothing else.'),
  },
});

export const Lifetime = defineProperty({
  name: 'Lifetime',
  help: 'Destroys the entity when it reaches a given age. A pool or a cloud dwindles over the last quarter of that time.',
  storage: 'packed',
  fields: {
    seconds: field.amount(10, 's', 'How long it lasts.'),
    age: field.amount(0, 's', 'How long it has lasted.'),
  },
});

export const Trail = defineProperty({
  name: 'Trail',
  help: "Spawns an entity, such as a footprint, at each of a walker's footsteps.",
  fields: {
    type: field.name('types', 'The type to spawn.'),
    left: field.amount(0, '', 'How many more steps leave one.'),
  },
});
