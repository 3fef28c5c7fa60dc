import { defineProperty, field } from '../../ecs/index.ts';

export const Medium = defineProperty({
  name: 'Medium',
  help: 'Makes a thing part of a spill, a pool or a cloud. Those of one kind that touch are connected.',
  fields: { kind: field.text('', 'Any word. With none, it is no medium.') },
});
