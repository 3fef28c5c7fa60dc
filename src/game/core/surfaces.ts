import { defineProperty, field } from '../../ecs/index.ts';
import { Shape } from '../../space/placement.ts';

export const Underfoot = defineProperty({
  name: 'Underfoot',
  help: 'What a thing is like to walk on. One that is not solid, such as a rug, covers the floor under it.',
  fields: { material: field.name('materials', 'Its material, which gives the sound of a step.') },
});

export const Liquid = defineProperty({
  name: 'Liquid',
  help: "Makes a thing's bounds deep water, to wade and swim in.",
  require: { report: [Shape] },
  fields: {},
});
