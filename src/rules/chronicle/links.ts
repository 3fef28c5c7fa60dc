import { defineFlavor, field } from '../../ecs/index.ts';

export const Chronicle = defineFlavor({
  name: 'Chronicle',
  help: "From the globals entity to the subject's type, for each happening that the chronicle still holds, oldest first.",
  repeats: true,
  internal: true,
  fields: {
    number: field.amount(0, '', 'The serial number of the happening in this mission, from 1.'),
    cause: field.amount(0, '', 'The number of the happening that led to this one, or 0.'),
    tick: field.amount(0, 'ticks', 'When it happened.'),
    kind: field.name('happenings', 'What happened.'),
    told: field.text('', "The words that follow the subject's name."),
    weight: field.amount(0, '', 'How important the happening is.'),
    serial: field.amount(0, '', "The subject's serial number."),
    subject: field.text('', "The subject's id, if it had one."),
    label: field.text('', 'What the player calls the subject.'),
    byPlayer: field.flag(false, 'Whether the player started its chain of causes.'),
    x: field.number(0, 'Where it happened, east.', { unit: 'm' }),
    y: field.number(0, 'Where it happened, up.', { unit: 'm' }),
    z: field.number(0, 'Where it happened, south.', { unit: 'm' }),
  },
});

export const Tally = defineFlavor({
  name: 'Tally',
  help: 'From the globals entity to a type, for each kind of happening that entities of that type have had. Unlike chronicle entries, tallies are never dropped.',
  repeats: true,
  internal: true,
  fields: {
    kind: field.name('happenings', 'What happened.'),
    byPlayer: field.flag(false, 'Whether the player caused these happenings.'),
    count: field.amount(0, '', 'How many times it happened.'),
    tick: field.amount(0, 'ticks', 'When it last happened.'),
  },
});
