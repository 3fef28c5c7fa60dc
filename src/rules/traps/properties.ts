import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';

export const Controls = defineFlavor({
  name: 'Controls',
  help: 'Carries what its source sends to its destination, as `TurnOn` or `TurnOff`.',
  indexes: ['pair'],
  fields: { on: field.flag(false, 'What was last sent along it.') },
});

export const Pending = defineFlavor({
  name: 'Pending',
  help: 'From an entity to itself, for each signal that it will send later.',
  repeats: true,
  internal: true,
  fields: {
    state: field.flag(false, 'What it will send.'),
    due: field.amount(0, 'ticks', 'When.'),
    cause: field.amount(0, '', 'The number of its first cause.'),
    happening: field.amount(0, '', "The number of the chronicle's entry that led to it."),
  },
});

export const Trap = defineProperty({
  name: 'Trap',
  help: 'Filters all that an entity sends: it drops first, and then inverts.',
  fields: {
    dropOn: field.flag(false, 'Never sends on.'),
    dropOff: field.flag(false, 'Never sends off.'),
    invert: field.flag(false, 'Sends the other state.'),
    once: field.flag(false, 'Sends only the first signal that gets through.'),
    spent: field.flag(false, 'That one signal has been sent.'),
  },
});

export const Gate = defineProperty({
  name: 'Gate',
  help: 'Judges its incoming `Controls` links, and sends the result when it changes.',
  fields: {
    rule: field.choice(['and', 'or', 'xor', 'not'], 'On when all, any, an odd number or none of them are.'),
    on: field.flag(false, 'Its last result.'),
  },
});

export const Switch = defineProperty({
  name: 'Switch',
  help: 'The state of a lever, a button or a toggle.',
  fields: { on: field.flag(false, 'Whether it is on.') },
});

export const Delay = defineProperty({
  name: 'Delay',
  help: 'How long a `Delay` holds each signal.',
  fields: { seconds: field.amount(1, 's', 'The time.') },
});

export const Counter = defineProperty({
  name: 'Counter',
  help: 'How a `Counter` counts.',
  fields: {
    count: field.number(2, 'It sends on at every so many `TurnOn`s.', { min: 1 }),
    seen: field.amount(0, '', 'How many it has had since it last sent.'),
  },
});
