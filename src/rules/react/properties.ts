import { defineProperty, field } from '../../ecs/index.ts';

export const Medium = defineProperty({
  name: 'Medium',
  help: 'Makes an entity part of a spill, a pool or a cloud. Entities of the same kind that touch are connected.',
  fields: { kind: field.text('', 'Any word that names the kind. If it is empty, the entity is not a medium.') },
});
