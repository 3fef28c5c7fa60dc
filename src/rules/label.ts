import { defineProperty, field } from '../ecs/index.ts';

export const Label = defineProperty({
  name: 'Label',
  help: 'The name by which the player knows the entity.',
  fields: { text: field.text('', 'The name to show.') },
});
