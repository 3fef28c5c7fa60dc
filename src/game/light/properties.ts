import { defineProperty, field } from '../../ecs/index.ts';

export const Light = defineProperty({
  name: 'Light',
  help: "Shines from the thing's middle while it is on. The thing's own body casts no shadow in it.",
  storage: 'packed',
  fields: {
    on: field.flag(false, 'Whether it shines now.'),
    radius: field.number(7, 'Where its light ends.', { unit: 'm', min: 0.1, max: 30 }),
    brightness: field.number(1, 'A torch is 1.', { min: 0, max: 10 }),
    up: field.number(0, "Where it shines from, above the body's middle.", { unit: 'm' }),
    right: field.number(0, 'And to its right.', { unit: 'm' }),
    ahead: field.number(0, 'And in front of it.', { unit: 'm' }),
    red: field.fraction(1, 'Its colour, in sRGB. Guards do not care.'),
    green: field.fraction(0.69, 'Its colour.'),
    blue: field.fraction(0.41, 'Its colour.'),
    flicker: field.fraction(1, 'How much it wavers to the eye. Guards see the mean.'),
  },
});
