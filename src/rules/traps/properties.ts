import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';

export const Controls = defineFlavor({
  name: 'Controls',
  help: 'Carries the signals that its source sends to its destination, as `TurnOn` or `TurnOff`.',
  indexes: ['pair'],
  fields: { on: field.flag(false, 'The state that was last sent along the link.') },
});

export const Pending = defineFlavor({
  name: 'Pending',
  help: 'From an entity to itself, for each signal that it will send later.',
  repeats: true,
  internal: true,
  fields: {
    state: field.flag(false, 'The state that it will send.'),
    due: field.amount(0, 'ticks', 'When it will be sent.'),
    cause: field.amount(0, '', 'The number of its first cause.'),
    happening: field.amount(0, '', "The number of the chronicle's entry that led to it."),
  },
});

export const Trap = defineProperty({
  name: 'Trap',
  help: 'Filters every signal that the entity sends. Signals are dropped first, and then inverted.',
  fields: {
    dropOn: field.flag(false, 'Drops every on signal.'),
    dropOff: field.flag(false, 'Drops every off signal.'),
    invert: field.flag(false, 'Swaps on and off.'),
    once: field.flag(false, 'Sends only the first signal that gets through.'),
    spent: field.flag(false, 'Whether the one signal that `once` allows has been sent.'),
  },
});

export const Gate = defineProperty({
  name: 'Gate',
  help: 'A logic gate. It evaluates its incoming `Controls` links, and sends the result when it changes.',
  fields: {
    rule: field.choice(
      ['and', 'or', 'xor', 'not'],
      'The gate is on when all (`and`), any (`or`), an odd number (`xor`) or none (`not`) of its inputs are on.',
    ),
    on: field.flag(false, "The gate's last result."),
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
  fields: { seconds: field.amount(1, 's', 'The length of the delay.') },
});

export const Counter = defineProperty({
  name: 'Counter',
  help: 'How a `Counter` counts.',
  fields: {
    count: field.number(2, 'The counter sends on each time that it has received this many `TurnOn`s.', { min: 1 }),
    seen: field.amount(0, '', 'How many it has received since it last sent.'),
  },
});
