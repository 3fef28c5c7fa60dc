import { defineFlavor, field } from '../../ecs/index.ts';

export const Chronicle = defineFlavor({
  name: 'Chronicle',
  help: 'From the globals to the type of its subject, for each happening that is still remembered, oldest first.',
  repeats: true,
  internal: true,
  fields: {
    number: field.amount(0, '', 'Counts every happening of the mission, from 1.'),
    cause: field.amount(0, '', 'The number of the one that led to it, or 0.'),
    tick: field.amount(0, 'ticks', 'When.'),
    kind: field.name('happenings', 'What happened.'),
    told: field.text('', "The words that follow the subject's name."),
    weight: field.amount(0, '', 'How remarkable it is.'),
    serial: field.amount(0, '', "The subject's serial number."),
    subject: field.text('', "The subject's id, if it had one."),
    label: field.text('', 'What the player calls the subject.'),
    byPlayer: field.flag(false, 'Whether the player set its chain of causes off.'),
    x: field.number(0, 'Where.', { unit: 'm' }),
    y: field.number(0, 'Where.', { unit: 'm' }),
    z: field.number(0, 'Where.', { unit: 'm' }),
  },
});

export const Tally = defineFlavor({
  name: 'Tally',
  help: 'From the globals to a type, for each kind of happening that its entities have had. Nothing here is forgotten.',
  repeats: true,
  internal: true,
  fields: {
    kind: field.name('happenings', 'What happened.'),
    byPlayer: field.flag(false, 'Whether the player set these off.'),
    count: field.amount(0, '', 'How often.'),
    tick: field.amount(0, 'ticks', 'When it last did.'),
  },
});
