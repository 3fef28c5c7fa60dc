import { defineProperty, field } from '../../ecs/index.ts';

export const Model = defineProperty({
  name: 'Model',
  help: "The model that the entity is drawn with. The model's origin is at the entity's position.",
  storage: 'packed',
  watched: true,
  fields: { asset: field.name('models', 'The name of the model.') },
});

export const Tint = defineProperty({
  name: 'Tint',
  help: "Changes a model's colour, as soot or water would.",
  fields: {
    shade: field.fraction(1, 'Darkens the model: 1 leaves it unchanged, and 0 makes it black.'),
    glow: field.fraction(0, 'Makes the model glow like embers.'),
    char: field.fraction(
      0,
      'How much of the surface has turned to cracked charcoal. Any glow then comes from its edge and cracks.',
    ),
  },
});

export const Emitter = defineProperty({
  name: 'Emitter',
  help: 'Gives off particles while it is on.',
  fields: {
    on: field.flag(false, 'Whether it is emitting now.'),
    particles: field.name('particles', 'The particle effect to emit.'),
    up: field.number(0, "The height of the emitter above the body's middle.", { unit: 'm' }),
    spread: field.fraction(
      0,
      "How much of the body the particles come from: 0 is one point, and 1 is the body's whole bounds.",
    ),
  },
});

export const Hum = defineProperty({
  name: 'Hum',
  help: 'Plays a sound in a loop while it is on.',
  fields: {
    on: field.flag(false, 'Whether it plays now.'),
    sound: field.name('sounds', 'The sound to loop.'),
    volume: field.fraction(1, 'The volume of the loop.'),
  },
});

export const FlowSounds = defineProperty({
  name: 'FlowSounds',
  help: 'The loops that a pool plays while its liquid runs. They follow the flow, and guards do not hear them.',
  fields: {
    trickle: field.name('sounds', 'For a little that falls.'),
    pour: field.name('sounds', 'For a steady stream that falls.'),
    fall: field.name('sounds', 'For a waterfall.'),
    rush: field.name('sounds', 'For a fast current.'),
    volume: field.fraction(1, 'The volume of them all.'),
  },
});

export const Pose = defineProperty({
  name: 'Pose',
  help: "Which of its model's animations the entity plays. An animation that the model lacks is ignored.",
  fields: {
    stance: field.text('calm', 'The animation that is held or looped while no action plays.'),
    action: field.text('', 'An animation that plays once, over the stance.'),
    began: field.amount(0, 'ticks', 'When the action began.'),
  },
});
