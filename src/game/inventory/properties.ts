import { defineProperty, field } from '../../ecs/index.ts';

export const Stack = defineProperty({
  name: 'Stack',
  help: 'Makes one entity stand for several identical items. In an inventory, stacks of one type merge.',
  fields: { count: field.number(1, 'How many items the stack holds.', { min: 1, max: 1_000_000 }) },
});
