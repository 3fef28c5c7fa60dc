import { defineProperty, field } from '../../ecs/index.ts';

export const Model = defineProperty({
  name: 'Model',
  help: "What a thing looks like. The model's origin is the thing's position.",
  storage: 'packed',
  fields: { asset: field.name('models', 'The model.') },
});

export const Tint = defineProperty({
  name: 'Tint',
  help: "Changes a model's colour, as soot or water would.",
  fields: {
    shade: field.fraction(1, 'Darkens it: 1 leaves it be, and 0 is black.'),
    glow: field.fraction(0, 'Makes it smoulder like embers.'),
  },
});

export const Emitter = defineProperty({
  name: 'Emitter',
  help: 'Gives off particles while it is on.',
  fields: {
    on: field.flag(false, 'Whether it does so now.'),
    particles: field.name('particles', 'What it gives off.'),
    up: field.number(0, "Where, above the body's middle.", { unit: 'm' }),
    spread: field.fraction(0, "How much of the body they come from: 0 is one point, and 1 the body's whole bounds."),
  },
});

export const Hum = defineProperty({
  name: 'Hum',
  help: 'Plays a sound in a loop while it is on.',
  fields: {
    on: field.flag(false, 'Whether it plays now.'),
    sound: field.name('sounds', 'What it plays.'),
    volume: field.fraction(1, 'How loudly.'),
  },
});

export const Pose = defineProperty({
  name: 'Pose',
  help: "Which of its model's animations a figure plays. One that the model lacks is passed over.",
  fields: {
    stance: field.text('calm', 'The animation that it holds, or loops, while it does nothing else.'),
    action: field.text('', 'An animation that plays once, over the stance.'),
    began: field.amount(0, 'ticks', 'When the action began.'),
  },
});
