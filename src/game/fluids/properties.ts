import { defineProperty, field } from '../../ecs/index.ts';
import { Shape } from '../../space/placement.ts';

export const Spreads = defineProperty({
  name: 'Spreads',
  help: 'Spawns more entities of its type beside itself on the floor, until `left` is used up. Walls and shut doors stop it.',
  require: { report: [Shape] },
  fields: {
    left: field.number(0, 'How many more entities it will spawn, including those that they spawn.', {
      min: 0,
      max: 200,
    }),
    seeps: field.flag(false, 'Whether it leaks a little way through any opening beside it, even when `left` is 0.'),
    spacing: field.number(0.8, 'The distance between the entities.', { unit: 'm', min: 0.2, max: 10 }),
    period: field.number(0.2, 'The time between two spawns.', { unit: 's', min: 0.05 }),
  },
});

export const Lifetime = defineProperty({
  name: 'Lifetime',
  help: 'Destroys the entity when it reaches a given age. Entities that spread from it inherit its age.',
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
