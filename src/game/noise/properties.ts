import { defineProperty, field } from '../../ecs/index.ts';

export const Muffling = defineProperty({
  name: 'Muffling',
  help: 'What a `Barrier` takes from a noise that passes it. One that lacks this has the defaults.',
  fields: {
    shut: field.amount(10, 'dB', 'While it is shut.'),
    open: field.amount(1, 'dB', 'While it is open.'),
    listened: field.amount(2, 'dB', 'For an ear that is pressed to it.'),
  },
});
