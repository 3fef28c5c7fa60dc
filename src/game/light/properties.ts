import { defineProperty, field } from '../../ecs/index.ts';

export const Light = defineProperty({
  name: 'Light',
  help: "Shines from the entity's middle while it is on. The entity's own body casts no shadow from it.",
  storage: 'packed',
  fields: {
    on: field.flag(false, 'Whether it shines now.'),
    radius: field.number(7, 'The distance at which the light fades to nothing.', { unit: 'm', min: 0.1, max: 200 }),
    brightness: field.number(1, 'How bright it is. A torch is 1.', { min: 0, max: 10 }),
    cone: field.number(
      360,
      'The full angle of its beam, along the way that it faces. A narrower beam carries further.',
      { unit: '°', min: 1, max: 360 },
    ),
    pitch: field.number(0, "The tilt of the beam above the body's own facing.", { unit: '°', min: -90, max: 90 }),
    up: field.number(0, "The offset of the light above the body's middle.", { unit: 'm' }),
    right: field.number(0, "The offset of the light to the body's right.", { unit: 'm' }),
    ahead: field.number(0, 'The offset of the light in front of the body.', { unit: 'm' }),
    red: field.fraction(1, 'The red part of its colour, in sRGB. Colour does not affect guards.'),
    green: field.fraction(0.69, 'The green part of its colour.'),
    blue: field.fraction(0.41, 'The blue part of its colour.'),
    flicker: field.fraction(1, 'How much it flickers on screen. Guards see its mean brightness.'),
    merges: field.number(0, 'Lights that have this, in one cube of this size, are drawn as one. Fires use it.', {
      unit: 'm',
      min: 0,
      max: 20,
    }),
  },
});
