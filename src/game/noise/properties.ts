import { defineProperty, field } from '../../ecs/index.ts';

export const Muffling = defineProperty({
  name: 'Muffling',
  help: 'How much a `Barrier` reduces a noise that passes through it. A barrier without this property uses the defaults.',
  fields: {
    shut: field.amount(10, 'dB', 'The loss while it is shut.'),
    open: field.amount(1, 'dB', 'The loss while it is open.'),
    listened: field.amount(2, 'dB', 'The loss for a listener whose ear is against it.'),
  },
});
