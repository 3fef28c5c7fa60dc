import { defineProperty, field } from '../../ecs/index.ts';
import { Liquid } from '../../space/fields/properties.ts';

export const Underfoot = defineProperty({
  name: 'Underfoot',
  help: 'What the entity is like to walk on. An entity that is not solid, such as a rug, covers the floor under it.',
  fields: { material: field.name('materials', 'The material that sets the sound of footsteps.') },
});

export const OpenSea = defineProperty({
  name: 'OpenSea',
  help: "Draws a liquid as a sea, with surf, which goes on to the horizon. Only a level's first one is drawn so.",
  require: { report: [Liquid] },
  fields: { swell: field.number(0.5, 'How high the waves look, from 0 for a calm to 1.', { min: 0, max: 1 }) },
});
