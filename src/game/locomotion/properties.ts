import { defineFlavor, defineProperty, field } from '../../ecs/index.ts';
import { Shape } from '../../space/placement.ts';

export const Mantle = defineProperty({
  name: 'Mantle',
  help: 'The ledge that a character is mantling onto.',
  inherited: false,
  fields: {
    x: field.number(0, 'Where the feet will end up, east.', { unit: 'm' }),
    y: field.number(0, 'Up.', { unit: 'm' }),
    z: field.number(0, 'South.', { unit: 'm' }),
  },
});

export const Climbable = defineProperty({
  name: 'Climbable',
  help: 'A ladder or a rope. A character that walks or falls into its body takes hold.',
  require: { report: [Shape] },
  fields: {},
});

export const Clings = defineFlavor({
  name: 'Clings',
  help: 'From a character to the ladder or rope that it is on, or has jumped off and is still within reach of.',
  cardinality: 'many-to-one',
  internal: true,
  fields: { holding: field.flag(true, 'Whether the character is still holding on.') },
});

export const Breath = defineProperty({
  name: 'Breath',
  help: "Air that runs out while the character's eyes are under water. The character then gets `Drowning` each second.",
  fields: {
    seconds: field.amount(20, 's', 'How long the character can hold its breath.'),
    spent: field.amount(0, 's', 'How much of that time is used up.'),
    under: field.flag(false, 'Whether the eyes are under water now.'),
  },
});

export const Tread = defineProperty({
  name: 'Tread',
  help: "How loud a character's steps are on stone, from a metre away. Each step is a `Footstep` stimulus that travels as noise.",
  fields: {
    walk: field.number(11, 'The loudness of a walking step.', { unit: 'dB' }),
    run: field.number(8, 'What running adds.', { unit: 'dB' }),
    creep: field.number(-5, 'What creeping adds.', { unit: 'dB' }),
    crouch: field.number(-3, 'What crouching adds.', { unit: 'dB' }),
    land: field.number(1.5, 'What a landing adds, for each m/s.', { unit: 'dB' }),
  },
});

export const Slick = defineProperty({
  name: 'Slick',
  help: 'Makes the entity slippery: it is hard to start, stop and turn on it.',
  fields: { grip: field.fraction(0.1, 'The traction, as a fraction of that on firm ground.') },
});
