import { defineProperty, field } from '../../ecs/index.ts';

export const Waypoint = defineProperty({
  name: 'Waypoint',
  help: 'What a guard or a platform does at a waypoint. The waypoint also gets `Arrived` from it.',
  fields: {
    wait: field.amount(0, 's', 'How long the guard or the platform stays.'),
    face: field.flag(false, 'Whether the guard turns to face as the waypoint does.'),
  },
});
