import { defineProperty, field } from '../../ecs/index.ts';
import { Shape } from '../../space/placement.ts';

export const Spreads = defineProperty({
  name: 'Spreads',
  help: 'Makes more of its type beside itself, on the floor, until it has none left to make. Walls and shut doors hold it.',
  require: { report: [Shape] },
  fields: {
    left: field.number(0, 'How many more it will make, with those that they make.', { min: 0, max: 200 }),
    seeps: field.flag(false, 'Even with none left, it leaks a little way through any opening beside it.'),
    spacing: field.number(0.8, 'How far apart they lie.', { unit: 'm', min: 0.2, max: 10 }),
    period: field.number(0.2, 'The time between two.', { unit: 's', min: 0.05 }),
  },
});

export const Lifetime = defineProperty({
  name: 'Lifetime',
  help: 'Destroys a thing when it is old enough. What spreads from it is as old as it is.',
  storage: 'packed',
  fields: {
    seconds: field.amount(10, 's', 'How long it lasts.'),
    age: field.amount(0, 's', 'How long it has lasted.'),
  },
});

export const Trail = defineProperty({
  name: 'Trail',
  help: 'Leaves something at each footfall.',
  fields: { type: field.name('types', 'What.'), left: field.amount(0, '', 'For how many more steps.') },
});
