import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';
import { Shape } from '../../space/placement.ts';

export const Mantle = defineProperty({
  name: 'Mantle',
  help: 'The ledge that someone is pulling himself onto.',
  inherited: false,
  fields: {
    x: field.number(0, 'Where his feet will be, east.', { unit: 'm' }),
    y: field.number(0, 'Up.', { unit: 'm' }),
    z: field.number(0, 'South.', { unit: 'm' }),
  },
});

export const Climbable = defineProperty({
  name: 'Climbable',
  help: 'A ladder or a rope. Someone who walks or falls into its body takes hold.',
  require: { report: [Shape] },
  fields: {},
});

export const Clings = defineFlavor({
  name: 'Clings',
  help: 'From someone to the ladder or rope that he is on, or has jumped off and not yet left.',
  cardinality: 'many-to-one',
  internal: true,
  fields: { holding: field.flag(true, 'He has not let go.') },
});

export const Breath = defineProperty({
  name: 'Breath',
  help: 'Runs out while his eyes are under water. He then gets `Drowning` each second.',
  fields: {
    seconds: field.amount(20, 's', 'How long he can hold it.'),
    spent: field.amount(0, 's', 'How much of that is gone.'),
    under: field.flag(false, 'His eyes are under water now.'),
  },
});

export const Tread = defineProperty({
  name: 'Tread',
  help: "How loud someone's steps are on stone, a metre away. Each is a `Footstep` that travels as noise.",
  fields: {
    walk: field.number(11, 'Walking.', { unit: 'dB' }),
    run: field.number(8, 'What running adds.', { unit: 'dB' }),
    creep: field.number(-5, 'What creeping adds.', { unit: 'dB' }),
    crouch: field.number(-3, 'What crouching adds.', { unit: 'dB' }),
    land: field.number(1.5, 'What a landing adds, for each m/s.', { unit: 'dB' }),
  },
});

export const Slick = defineProperty({
  name: 'Slick',
  help: 'Makes a thing hard to start, stop and turn on.',
  fields: { grip: field.fraction(0.1, 'Against firm ground.') },
});
