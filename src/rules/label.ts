import { defineProperty, field } from '../ecs/index.ts';

export const Label = defineProperty({
  name: 'Label',
  help: 'What the player is told that a thing is.',
  fields: { text: field.text('', 'Its name.') },
});
